"""A video's track: the music and the effects, mixed."""

from collections.abc import Iterator

import numpy as np

from tetrisprinter.show.audio.effects import UNDER_MUSIC, Thinner, notes_for
from tetrisprinter.show.audio.score import Score
from tetrisprinter.show.audio.voices import RATE, Note, Samples, render, to_samples
from tetrisprinter.show.timeline import Timeline
from tetrisprinter.show.timeline.scene import Cue

BLOCK = 1024  # Samples in a frame of AAC.
_BATCH = 16  # Blocks that are synthesized at once, which is quicker.
_FADE = 0.02  # Seconds at the end, so that the track loops without a click.
_LONGEST_LULL = 0.25  # Seconds without a sound, when there is no music.


def soundtrack(timeline: Timeline, seconds: float, music: bool = True) -> Iterator[Samples]:
    """The sound of a print, a block at a time, so that memory stays flat."""
    score, total, count = Score(timeline), round(seconds * RATE), _BATCH * BLOCK
    effects = _Effects(timeline, score, music)
    for first in range(0, total, count):
        wave = render(effects.sounding(first, count), first, count)
        if music:
            wave = UNDER_MUSIC * wave + score.wave(first, count)
        wave *= np.clip((total - first - np.arange(count)) / (_FADE * RATE), 0, 1)
        samples = to_samples(wave)
        for start in range(0, min(count, total - first), BLOCK):
            yield samples[start : start + BLOCK]


class _Effects:
    """Goes through a timeline's cues in order, and holds the notes that still sound."""

    def __init__(self, timeline: Timeline, score: Score, music: bool) -> None:
        self._timeline, self._score, self._music = timeline, score, music
        self._thinner = Thinner()
        self._notes: list[Note] = []
        self._quiet_from = -_LONGEST_LULL

    def sounding(self, first: int, count: int) -> list[Note]:
        self._notes = [note for note in self._notes if note.end * RATE > first]
        for block in range(first, first + count, BLOCK):
            start, end = block / RATE, (block + BLOCK) / RATE
            for cue in self._timeline.cues(start, end):
                if not (self._music and cue.sound == "finish"):  # The music has its own finale.
                    self._add(cue)
            if not self._music and start - self._quiet_from >= _LONGEST_LULL:
                self._add(self._filler(start))
        return self._notes

    def _filler(self, time: float) -> Cue:
        """A clock ticks through a lull in the play, and the picture twinkles before and after."""
        playing = self._timeline.spawn_time(0) <= time < self._timeline.end_of_play
        return Cue(time, "tick" if playing else "twinkle", time * 0.9 % 1)

    def _add(self, cue: Cue) -> None:
        chord, late = self._score.moment(cue.time)
        if self._thinner.admits(cue.sound, cue.time, late if self._music else 0):
            notes = [note._replace(start=cue.time + note.start) for note in notes_for(cue, chord)]
            self._notes += notes
            self._quiet_from = max(self._quiet_from, *(note.end for note in notes))
