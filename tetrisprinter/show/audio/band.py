"""A bar of the tune → the notes of all the players. Times here are in sixteenths of the bar."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tetrisprinter.show.audio.tune import BEAT, STEPS, Bar, chord_pitches
from tetrisprinter.show.audio.voices import Note, Voice, noise, pulse, triangle

_REED = Voice(pulse(0.25), 0.12, 0.6, vibrato=0.008)
_FLUTE = Voice(pulse(0.5), 0.12, 0.65, vibrato=0.008)
_BALALAIKA = Voice(pulse(0.25), 0.5, 0.6, tremolo=0.65)
_LAST_STRUM = _BALALAIKA._replace(decay=0.55, sustain=0.02)
_PLUCK = Voice(pulse(0.875), 0.07, 0.1)  # The reed's wave upside down, so their peaks cancel.
_BASS = Voice(triangle, 0.3, 0.1)

_LOWEST_BASS = 50  # D3, at 147 Hz. A phone plays nothing lower.
_LOWEST_CHORD = 62
_SWEETEST = (3, 4, 8, 9, 5, 7)  # Semitones under the melody: thirds, sixths, a fourth, a fifth.

# Each drum's length in sixteenths, voice, pitch and volume, by its letter in a pattern.
_DRUMS = {
    "k": (1, Voice(triangle, 0.025, drop=1.5), 52, 0.2),  # Kick.
    "s": (1, Voice(noise, 0.04), -3, 0.09),  # Snare.
    "h": (1, Voice(noise, 0.012), 16, 0.05),  # Hi-hat.
    "c": (STEPS, Voice(noise, 0.3), 10, 0.055),  # Cymbal.
}

Musician = Callable[[Bar], Iterator[Note]]


class Lineup(NamedTuple):
    """Who plays, and the drums of an ordinary bar and of a phrase's last."""

    players: tuple[Musician, ...]
    drums: str = ""
    fill: str = ""

    def play(self, bar: Bar, ends_phrase: bool = False) -> Iterator[Note]:
        for player in self.players:
            yield from player(bar)
        for step, letter in enumerate(self.fill if ends_phrase else self.drums):
            if letter in _DRUMS:
                yield Note(step, *_DRUMS[letter])


def _melody(voice: Voice, volume: float, semitones_up: int = 0) -> Musician:
    def play(bar: Bar) -> Iterator[Note]:
        for step, steps, pitch in bar.melody:
            yield Note(step, steps - 0.15, voice, pitch + semitones_up, volume)

    return play


def _second(voice: Voice, volume: float) -> Musician:
    """A note of the chord under each of the melody's, but for those that pass between eighths."""

    def play(bar: Bar) -> Iterator[Note]:
        for step, steps, pitch in bar.melody:
            under = [pitch - gap for gap in _SWEETEST if (pitch - gap) % 12 in bar.chord_at(step)]
            if under and step % 2 == 0:
                yield Note(step, max(steps, 1.5) - 0.15, voice, under[0], volume)

    return play


def _oom(bar: Bar) -> Iterator[Note]:
    """The root on the first beat. On the second the fifth, or the root of a new chord."""
    first, second = bar.chords
    yield Note(0, 2, _BASS, _in_bass(first[0]), 0.21)
    yield Note(BEAT, 2, _BASS, _in_bass(second[2 if second == first else 0]), 0.21)


def _pah(bar: Bar) -> Iterator[Note]:
    for step in (2, 6):
        for pitch in chord_pitches(bar.chord_at(step), _LOWEST_CHORD, 3):
            yield Note(step, 1.3, _PLUCK, pitch, 0.075)


def _held_bass(bar: Bar) -> Iterator[Note]:
    steps = STEPS if bar.chords[0] == bar.chords[1] else BEAT
    for step in range(0, STEPS, steps):
        yield Note(step, steps, _BASS, _in_bass(bar.chord_at(step)[0]), 0.2)


def _ripple(bar: Bar) -> Iterator[Note]:
    for step in range(STEPS):
        pitches = chord_pitches(bar.chord_at(step), _LOWEST_CHORD, BEAT)
        yield Note(step, 1, _PLUCK, pitches[step % BEAT], 0.06)


def _in_bass(semitones: int) -> int:
    return _LOWEST_BASS + (semitones - _LOWEST_BASS) % 12


_DUET = (_melody(_REED, 0.17), _second(_FLUTE, 0.075))
_TUTTI = (*_DUET, _melody(_PLUCK, 0.06, 12), _oom, _pah)

# The dance builds through these.
BUILD = (
    Lineup((_melody(_FLUTE, 0.14), _oom, _pah), "..h...h.", "..h.h.hh"),
    Lineup((_melody(_REED, 0.17), _oom, _pah), "k.h.k.s.", "k.s.k.ss"),
    Lineup((*_DUET, _oom, _pah), "k.s.k.sh", "k.sks.ss"),
    Lineup(_TUTTI, "khshkhsh", "ksksssss"),
)
HUSHED = Lineup((_melody(_BALALAIKA, 0.18), _second(_BALALAIKA, 0.12), _held_bass, _ripple))
RINGING = Lineup((_melody(_LAST_STRUM, 0.22), _second(_LAST_STRUM, 0.15), _held_bass, _ripple), "c")
FESTIVE = Lineup(_TUTTI, "c.s.k.ss")
