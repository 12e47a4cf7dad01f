"""The tune: a dance in D minor, in 2/4.

A line is a bar: its chord, or one for each beat, and then the melody's eight sixteenths. A dash
holds a note and a dot is a rest.
"""

from typing import NamedTuple

STEPS, BEAT = 8, 4  # Sixteenths in a bar and in a beat.
PHRASE = 4  # Bars.

_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11, "#": 1, "b": -1}
_INTERVALS = {"": (0, 4, 7), "m": (0, 3, 7), "7": (0, 4, 7, 10)}

Chord = tuple[int, ...]  # Its notes in semitones above C: the root, the third, the fifth…


class Tone(NamedTuple):
    """A note of the melody. Pitches are MIDI's: middle C is 60."""

    step: int
    steps: int
    pitch: int


class Bar(NamedTuple):
    chords: tuple[Chord, Chord]  # One for each beat.
    melody: tuple[Tone, ...]

    def chord_at(self, step: int) -> Chord:
        return self.chords[step // BEAT]


def chord_of(name: str) -> Chord:
    root = name.rstrip("m7")
    return tuple((_semitones(root) + up) % 12 for up in _INTERVALS[name.removeprefix(root)])


def chord_pitches(chord: Chord, lowest: int, count: int) -> list[int]:
    """So many of a chord's notes, going up from `lowest`."""
    return [pitch for pitch in range(lowest, 128) if pitch % 12 in chord][:count]


def read_bars(text: str) -> tuple[Bar, ...]:
    return tuple(_read_bar(*line.split("|")) for line in text.strip().splitlines())


def _read_bar(harmony: str, melody: str) -> Bar:
    chords, signs = [chord_of(name) for name in harmony.split()], melody.split()
    starts = [step for step, sign in zip(range(STEPS), signs, strict=True) if sign != "-"]
    tones = (
        Tone(step, end - step, _semitones(signs[step][:-1]) + 12 * (int(signs[step][-1]) + 1))
        for step, end in zip(starts, [*starts[1:], STEPS], strict=True)
        if signs[step] != "."
    )
    return Bar((chords[0], chords[-1]), tuple(tones))


def _semitones(name: str) -> int:
    return sum(_SEMITONES[sign] for sign in name)


# A stamping call and its answer.
STRAIN_A = read_bars("""
    Dm     |  D5  -   A5  -    A5  G#5 A5  -
    Dm     |  F5  G5  A5  F5   D5  -   A4  -
    Gm     |  Bb4 -   G5  -    G5  F#5 G5  -
    A7     |  E5  F5  G5  E5   C#5 -   A4  -
    Dm     |  D5  -   A5  -    A5  G#5 A5  -
    Bb F   |  D6  -   C6  Bb5  A5  -   F5  -
    Gm A7  |  G5  Bb5 A5  G5   E5  -   C#5 E5
    Dm     |  D5  -   A4  -    D5  -   .   .
""")

# Broader and off the beat, starting in the major.
STRAIN_B = read_bars("""
    F      |  A5  -   C6  -    -   -   A5  -
    C      |  G5  A5  G5  F5   E5  -   C5  -
    Dm     |  F5  -   A5  -    -   -   F5  -
    A7     |  E5  F5  E5  D5   C#5 -   A4  -
    Bb     |  D5  -   F5  -    Bb5 -   -   A5
    Gm     |  G5  -   Bb5 -    D6  -   -   Bb5
    Dm A7  |  A5  F5  D5  F5   E5  G5  C#5 E5
    Dm     |  D5  -   F5  -    D5  -   .   .
""")

# The whirl. It ends on the dominant, which leads back to the start or on to the finale.
STRAIN_C = read_bars("""
    Gm     |  G5  A5  Bb5 G5   D6  -   Bb5 -
    Dm     |  F5  G5  A5  F5   D6  -   A5  -
    A7     |  E5  F5  G5  E5   C#6 -   A5  G5
    Dm     |  F5  E5  F5  G5   A5  -   D5  -
    Gm     |  G5  A5  Bb5 G5   D6  -   Bb5 -
    Dm     |  F5  G5  A5  F5   D6  -   A5  -
    E7     |  G#5 A5  B5  G#5  E5  -   D5  -
    A7     |  C#5 D5  E5  G5   A5  B5  C#6 -
""")

DANCE = STRAIN_A + STRAIN_B + STRAIN_A + STRAIN_C

# For the slow motion.
INTERLUDE = read_bars("""
    Dm     |  A5  -   -   -    F5  -   -   -
    C      |  G5  -   -   -    E5  -   -   -
    Bb     |  F5  -   -   -    Bb5 -   -   -
    Gm A7  |  G5  -   -   -    E5  -   -   -
""")

# In D major. The long note comes as the picture stands large.
FINALE = read_bars("""
    D      |  D6  -   -   -    A5  F#5 A5  D6
    G  A7  |  B5  -   G5  B5   C#6 -   A5  C#6
    D      |  D6  -   -   -    -   -   -   -
    Gm D   |  Bb5 -   D6  Bb5  A5  -   F#5 -
    A7     |  E5  -   G5  -    A5  B5  C#6 -
    D      |  D6  -   -   -    -   -   -   -
""")
