"""Sounds made from the NES's three voices: pulse, triangle and noise."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.show.timeline import Timeline
from tetrisprinter.show.timeline.scene import Cue

RATE = 48_000
BLOCK = 1024  # Samples in a frame of AAC.

Wave = NDArray[np.float64]
Samples = NDArray[np.int16]

# Pitches are MIDI notes. Locks take theirs from a pentatonic scale, left to right across the
# well, so that a rain of them makes a tune and never a drone.
_LOCK_NOTES = (48, 50, 52, 55, 57, 60, 62, 64, 67, 69)
# The least seconds between two sounds of a kind. The ear hears about 20 a second as a buzz.
_GAPS = {"rotate": 0.06, "shift": 0.055, "lock": 0.115, "clear": 0.45, "tetris": 0.9, "finish": 1}


class Thinner:
    """Drops a cue that comes too soon after the last of its kind."""

    def __init__(self) -> None:
        self._last: dict[str, float] = {}

    def admits(self, sound: str, now: float) -> bool:
        if now - self._last.get(sound, -np.inf) < _GAPS[sound]:
            return False
        self._last[sound] = now
        return True


def voice_of(cue: Cue) -> tuple[str, int]:
    """The arguments of `synthesize` for a cue."""
    return cue.sound, _LOCK_NOTES[int(cue.note * len(_LOCK_NOTES))] if cue.sound == "lock" else 0


@cache
def synthesize(sound: str, note: int) -> Samples:
    match sound:
        case "rotate":
            wave = 0.10 * _pulse((79, 86), 0.03, duty=0.25)
        case "shift":
            wave = 0.07 * _pulse((84,), 0.028, duty=0.5)
        case "lock":
            wave = _together([0.30 * _triangle((note,), 0.11), 0.06 * _noise(0.03)])
        case "clear":
            wave = 0.11 * _pulse((72, 76, 79, 84), 0.045, duty=0.125)
        case "tetris":
            run = _pulse((72, 79, 76, 84, 79, 88, 84, 91), 0.05, duty=0.25)
            wave = _together([0.13 * run, 0.25 * _triangle((48, 55), 0.2), 0.07 * _noise(0.25)])
        case _:
            wave = _fanfare()
    return (wave * 32767).astype(np.int16)


def soundtrack(timeline: Timeline, seconds: float, music: bool = True) -> Iterator[Samples]:
    """The sound of a print, a block at a time, so that memory stays flat."""
    thinner = Thinner()
    ringing: list[tuple[int, Samples]] = []
    for first in range(0, round(seconds * RATE), BLOCK):
        for cue in timeline.cues(first / RATE, (first + BLOCK) / RATE):
            if thinner.admits(cue.sound, cue.time):
                ringing.append((round(cue.time * RATE), synthesize(*voice_of(cue))))
        block = np.zeros(BLOCK, np.int32)
        for start, samples in ringing:
            part = samples[max(0, first - start) : first + BLOCK - start]
            block[max(0, start - first) :][: len(part)] += part
        ringing = [
            (start, samples) for start, samples in ringing if start + len(samples) > first + BLOCK
        ]
        yield block.clip(-32768, 32767).astype(np.int16)


def _fanfare() -> Wave:
    """A run that follows the sweep up the picture, and a chord as the picture stands large."""

    def part(run: Sequence[int], steps: Sequence[int], last: int, duty: float) -> Wave:
        phrases = _pulse(run, 0.1, duty), _pulse(steps, 0.2, duty), _pulse((last,), 1.2, duty)
        return np.concatenate(phrases)

    lead = part((60, 64, 67, 72, 69, 72, 76, 81), (77, 81, 79, 83), 84, duty=0.25)
    second = part((55, 60, 64, 67, 64, 69, 72, 76), (72, 77, 74, 79), 76, duty=0.5)
    bass = np.concatenate([_triangle((48, 45, 41, 43), 0.4), _triangle((48,), 1.2)])
    return _together([0.12 * lead, 0.07 * second, 0.26 * bass])


def _phases(notes: Sequence[int], seconds_each: float) -> tuple[Wave, Wave]:
    """For a run of notes: the place in the cycle, from 0 to 1, and the loudness of each sample."""
    length = round(seconds_each * RATE)
    hertz = 440 * 2 ** ((np.repeat(notes, length) - 69) / 12)
    return np.cumsum(hertz / RATE) % 1, np.tile(_fade(length), len(notes))


def _fade(length: int) -> Wave:
    """Rise for a millisecond, which avoids a click, then die away."""
    at = np.arange(length)
    fade: Wave = np.minimum(at / (RATE / 1000), (1 - at / length) ** 0.8)
    return fade


def _pulse(notes: Sequence[int], seconds_each: float, duty: float) -> Wave:
    phase, loudness = _phases(notes, seconds_each)
    wave: Wave = ((phase < duty) - duty) / (1 - duty) * loudness
    return wave


def _triangle(notes: Sequence[int], seconds_each: float) -> Wave:
    """The NES triangle climbs in 16 steps, which gives it its grain."""
    phase, loudness = _phases(notes, seconds_each)
    wave: Wave = (np.round(abs(2 * phase - 1) * 15) / 7.5 - 1) * loudness
    return wave


def _noise(seconds: float) -> Wave:
    length, held = round(seconds * RATE), 12
    levels = np.random.default_rng(0).choice((-1.0, 1.0), length // held + 1)
    wave: Wave = np.repeat(levels, held)[:length] * _fade(length) ** 2
    return wave


def _together(waves: Iterable[Wave]) -> Wave:
    total, *shorter = sorted(waves, key=len, reverse=True)
    for wave in shorter:
        total[: len(wave)] += wave
    return total
