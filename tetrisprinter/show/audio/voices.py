"""Notes → samples, on the NES's three kinds of voice: pulse, triangle and noise.

A sample depends on its time alone, so any stretch can be made without those before it.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.fft import irfft, rfft
from numpy.typing import NDArray

RATE = 48_000

Wave = NDArray[np.float32]
Samples = NDArray[np.int16]

_CYCLE = 2048  # Entries of a wave's table for one cycle.
_HIGHEST = 9_000  # Hertz. Higher overtones are shrill, and AAC turns them into stray peaks.
_ATTACK, _RELEASE = 0.003, 0.012  # Seconds. Without them every note would click.
_VIBRATO_HERTZ, _TREMOLO_HERTZ = 6.0, 11.0
_KNEE, _CEILING = 0.38, 0.54  # Under −5 dBFS, as AAC can overshoot by 3 dB.


class Voice(NamedTuple):
    table: Callable[[int], Wave]  # The wave for a pitch.
    decay: float  # Seconds in which a note falls most of the way to `sustain`.
    sustain: float = 0.0
    vibrato: float = 0.0  # The share by which the frequency swings.
    tremolo: float = 0.0  # The share of the volume that comes and goes, as on a balalaika.
    drop: float = 0.0  # The share by which the frequency starts too high, as a drum's does.


class Note(NamedTuple):
    start: float
    seconds: float
    voice: Voice
    pitch: int
    volume: float

    @property
    def end(self) -> float:
        return self.start + self.seconds


def hertz(pitch: int) -> float:
    return float(440 * 2 ** ((pitch - 69) / 12))


def pulse(duty: float) -> Callable[[int], Wave]:
    return partial(_pulse, duty)


@cache
def _pulse(duty: float, pitch: int) -> Wave:
    return _smoothed(np.where(np.arange(_CYCLE) < duty * _CYCLE, 1.0, -1.0), pitch)


@cache
def triangle(pitch: int) -> Wave:
    """The NES triangle climbs in 16 steps, which gives it its grain."""
    return _smoothed(np.round(abs(np.linspace(-15, 15, _CYCLE, endpoint=False))) / 7.5, pitch)


def noise(pitch: int) -> Wave:
    """One table serves every pitch. At 12 the level changes 33,000 times a second."""
    return _shift_register()


@cache
def _shift_register() -> Wave:
    """The NES's noise: each bit is the difference of those 15 and 14 places before it."""
    bits = np.array([1, 0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 0, 0, 1, 0], np.int8)
    while len(bits) < 2**15:
        # The rule holds at any spacing that is a power of two, so whole runs are made at once.
        spacing = 1 << (len(bits) // 15).bit_length() - 1
        run = bits[-15 * spacing : -spacing] ^ bits[-14 * spacing :]
        bits = np.concatenate([bits, run])
    return (2 * bits[: 2**15] - 1).astype(np.float32)


def _smoothed(cycle: NDArray[np.float64], pitch: int) -> Wave:
    """Take out a cycle's offset, and the overtones that would alias."""
    overtones = rfft(cycle)
    overtones *= np.clip(2 - 2 * np.arange(len(overtones)) * hertz(pitch) / _HIGHEST, 0, 1)
    overtones[0] = 0
    return irfft(overtones).astype(np.float32)


def render(notes: Iterable[Note], first: int, count: int) -> Wave:
    """What the notes make of `count` samples, from sample number `first`."""
    wave = np.zeros(count, np.float32)
    for note in notes:
        start = round(note.start * RATE) - first
        low, high = max(0, start), min(count, start + int(note.seconds * RATE))
        if low < high:
            wave[low:high] += _sound(note, np.arange(low - start, high - start, dtype=np.float32))
    return wave


def _sound(note: Note, ages: Wave) -> Wave:
    """The note's samples at `ages`, which count samples from its start."""
    voice, time = note.voice, ages / RATE
    fall = np.exp(time / -voice.decay)
    volume = note.volume * (voice.sustain + (1 - voice.sustain) * fall)
    volume *= np.minimum(1, np.minimum(time / _ATTACK, (note.seconds - time) / _RELEASE))
    if voice.tremolo:
        volume *= 1 - voice.tremolo * np.sin(np.pi * _TREMOLO_HERTZ * time) ** 2
    if voice.vibrato:  # It grows as the attack dies away, so short notes stay in tune.
        turn = 2 * np.pi * _VIBRATO_HERTZ
        time = time + voice.vibrato / turn * np.sin(turn * time) * (1 - fall) ** 2
    if voice.drop:
        time = time + voice.drop * voice.decay * (1 - fall)
    table = voice.table(note.pitch)
    places = (time * (hertz(note.pitch) * _CYCLE)).astype(np.int32)
    wave: Wave = table[places & (len(table) - 1)] * volume
    return wave


def to_samples(wave: Wave) -> Samples:
    """Round off the rare peak above the knee, so that none passes the ceiling."""
    plain, room = wave.clip(-_KNEE, _KNEE), _CEILING - _KNEE
    samples: Samples = ((plain + room * np.tanh((wave - plain) / room)) * 32767).astype(np.int16)
    return samples
