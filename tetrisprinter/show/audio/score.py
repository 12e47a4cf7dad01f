"""Fitting the tune to a show of any length.

    | the dance, from its start | interlude   | the dance, up to its end | finale  |
    0                           slow motion                              last move

Each section holds whole bars, with the tempo bent to suit, so the music turns exactly when the
picture does. Bars are worked out when they are wanted: a day's score is as small as a second's.
"""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tetrisprinter.show.audio import band
from tetrisprinter.show.audio.band import Lineup
from tetrisprinter.show.audio.tune import DANCE, FINALE, INTERLUDE, PHRASE, STEPS, Bar, Chord
from tetrisprinter.show.audio.voices import RATE, Note, Wave, render
from tetrisprinter.show.timeline import Timeline

_FIRST_BAR, _LAST_BAR = 0.95, 0.7  # Seconds: from 126 beats a minute to 171.
_INTERLUDE_BAR = 1.1
_LONGEST_BUILD = 60.0  # Seconds. A longer play builds several times.
_FINALE_LINEUPS = (band.FESTIVE, band.BUILD[-1], band.RINGING, *band.BUILD[-2:], band.RINGING)


class Section(NamedTuple):
    """So many `bars` of a `strain`, going round it from bar `first`.

    The first bar is longer than the mean by the share `quickening`, and the last as much shorter.
    """

    start: float
    end: float
    strain: Sequence[Bar]
    first: int
    bars: int
    lineup: Callable[["Section", int], Lineup]
    quickening: float = 0.0

    def time_of(self, index: int) -> float:
        part = index / self.bars
        return self.start + (self.end - self.start) * part * (1 + self.quickening * (1 - part))

    def index_at(self, time: float) -> int:
        return max(0, bisect_right(range(self.bars), time, key=self.time_of) - 1)

    def bar(self, index: int) -> Bar:
        return self.strain[(self.first + index) % len(self.strain)]

    def step_seconds(self, index: int) -> float:
        return (self.time_of(index + 1) - self.time_of(index)) / STEPS

    def notes(self, index: int) -> Iterator[Note]:
        start, step = self.time_of(index), self.step_seconds(index)
        ends_phrase = (self.first + index + 1) % PHRASE == 0
        for note in self.lineup(self, index).play(self.bar(index), ends_phrase):
            yield note._replace(start=start + note.start * step, seconds=note.seconds * step)


class Moment(NamedTuple):
    """Where the music is: its chord, and the seconds since its last sixteenth began."""

    chord: Chord
    late: float = 0.0


class Score:
    def __init__(self, timeline: Timeline) -> None:
        self._end_of_play = timeline.end_of_play
        self.sections = [
            *self._play(timeline.slow_motion),
            finale(self._end_of_play, timeline.length),
        ]

    def wave(self, first: int, count: int) -> Wave:
        return render(self.notes(first / RATE, (first + count) / RATE), first, count)

    def notes(self, start: float, end: float) -> Iterator[Note]:
        """The notes of every bar that sounds between two times. None outlasts its bar."""
        for section in self.sections:
            if section.start < end and start < section.end:
                for index in range(section.index_at(start), section.index_at(end) + 1):
                    yield from section.notes(index)

    def moment(self, time: float) -> Moment:
        section = next((each for each in self.sections if time < each.end), self.sections[-1])
        index = section.index_at(time)
        step, late = divmod(max(0.0, time - section.time_of(index)), section.step_seconds(index))
        return Moment(section.bar(index).chord_at(min(int(step), STEPS - 1)), late)

    def _play(self, slow_motion: tuple[float, float] | None) -> list[Section]:
        end = self._end_of_play
        slow, quick = slow_motion or (0.0, 0.0)
        if min(slow, quick - slow, end - quick) < _LAST_BAR * 0.75:  # No room for three sections.
            return self._unbroken()
        bars = max(1, round((quick - slow) / _INTERLUDE_BAR))
        interlude = Section(slow, quick, INTERLUDE, -bars, bars, lambda *_: band.HUSHED)
        return [self._dance(0, slow), interlude, self._dance(quick, end)]

    def _unbroken(self) -> list[Section]:
        """Begin at the tune's beginning, and skip to its end between two phrases."""
        whole = self._dance(0, self._end_of_play)
        opening = whole.bars // (2 * PHRASE) * PHRASE
        if not opening:
            return [whole]
        middle = whole.time_of(opening)
        return [self._dance(0, middle), self._dance(middle, whole.end)]

    def _dance(self, start: float, end: float) -> Section:
        longest, shortest = self._bar_seconds(start), self._bar_seconds(end)
        bars = _whole_phrases(2 * (end - start) / (longest + shortest))
        first = -bars if end == self._end_of_play else 0
        quickening = (longest - shortest) / (longest + shortest)
        return Section(start, end, DANCE, first, bars, self._lineup, quickening)

    def _bar_seconds(self, time: float) -> float:
        return _FIRST_BAR + (_LAST_BAR - _FIRST_BAR) * time / self._end_of_play

    def _lineup(self, section: Section, index: int) -> Lineup:
        """Players join between phrases, by how far the build has come in the phrase's middle."""
        middle = index - (section.first + index) % PHRASE + PHRASE // 2
        time = section.time_of(max(0, min(middle, section.bars - 1)))
        builds = math.ceil(self._end_of_play / _LONGEST_BUILD)
        return band.BUILD[int(time / self._end_of_play * builds % 1 * len(band.BUILD))]


def finale(start: float, end: float) -> Section:
    return Section(start, end, FINALE, 0, len(FINALE), lambda _, index: _FINALE_LINEUPS[index])


def _whole_phrases(bars: float) -> int:
    """Round to phrases, or else to half phrases or bars, whichever keeps near the tempo."""
    for unit in (PHRASE, PHRASE // 2):
        if abs((rounded := unit * round(bars / unit)) - bars) < 0.13 * bars:
            return rounded
    return max(1, round(bars))
