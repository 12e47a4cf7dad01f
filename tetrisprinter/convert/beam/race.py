"""Spending an effort: how wide the beam is, which sharing it is spent on, and what follows a stall.

Which types share a color matters more than the beam's width, and only a search can tell. So the
best effort runs a heat of narrow searches, and a final of wide ones for those that did best. Each
search goes from the first row to the last, and goes back when it stalls.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from math import inf
from typing import NamedTuple

import numpy as np

from tetrisprinter.convert.beam.search import WORK_A_PLACE, WORK_A_STEP, Beam, Search
from tetrisprinter.convert.beam.target import RIGHT, Target
from tetrisprinter.convert.paint import Painter
from tetrisprinter.convert.placing import EMPTY

WIDER = 4
WIDEST_RETRY = 800
RETRIES = 4  # A picture that stalls more often than this is better left to another planner.
ROWS_BACK = 2  # The trouble in a row often starts with the scaffolding left by the one before.

OPENING = 2  # This many drops are chosen for good at the start, so that a viewer need not wait.
FORESIGHT = 14  # They are those that lead to the best state after this many pieces.
ENOUGH_SETTLED = 60  # This many moves take longer to watch than any search takes.


def search_through(
    search: Search, width: int, retries: int = RETRIES, painter: Painter | None = None
) -> Beam | None:
    """The beam that finishes the picture from an empty well, if one is found.

    Each stall is retried once, with a wider beam until it is past that row. With a `painter`, the
    search chooses its opening early, and reports its settled moves.
    """
    climb = _Climb(search, painter)
    climb.save(_opening(search, width) if painter else Beam.clean(search.target, 0))
    while not climb.saved[-1].finished(search.target) and not climb.run_on(width):
        if not retries:
            return None
        retries, stalled_at = retries - 1, climb.saved[-1].lead
        climb.saved = climb.safe()
        if not climb.run_on(max(width, min(WIDER * width, WIDEST_RETRY)), stalled_at):
            return None
    return climb.saved[-1]


class _Climb:
    def __init__(self, search: Search, painter: Painter | None) -> None:
        self._search, self._painter, self._settled = search, painter, 0
        self.saved: list[Beam] = []  # The first beam to reach each row.

    def run_on(self, width: int, past_row: float = inf) -> bool:
        """Search on from the last saved beam. Say whether it got past that row, or to the end."""
        for beam in self._search.run(self.saved[-1], width):
            finished = beam.finished(self._search.target)
            if finished or beam.lead > self.saved[-1].lead:
                self.save(beam)
            if finished or beam.lead > past_row:
                return True
        return False

    def safe(self) -> list[Beam]:
        """The saved beams that no stall will undo."""
        first, *later = self.saved
        return [first, *(beam for beam in later if beam.lead <= later[-1].lead - ROWS_BACK)]

    def save(self, beam: Beam) -> None:
        self.saved.append(beam)
        if self._painter and self._settled < ENOUGH_SETTLED:
            safe, sharing = self.safe()[-1], self._search.target.sharing
            if (agreed := safe.agreed()) > self._settled:
                plan = self._painter.plan(safe.placements(), sharing, safe.states.scaffolding())
                self._painter.settle(plan, agreed)
                self._settled = agreed


def _opening(search: Search, width: int) -> Beam:
    """A beam of one state, a few drops into the game. A very short game is played to its end."""
    empty = Beam.clean(search.target, 0)
    beams = list(islice(search.run(empty, width), FORESIGHT))
    if beams and beams[-1].finished(search.target):
        return beams[-1]
    if len(beams) < FORESIGHT:
        return empty
    index = int(beams[-1].scores.argmin())
    for beam in reversed(beams[OPENING:]):
        assert beam.ancestry
        index = beam.ancestry.parent[index]
    return beams[OPENING - 1].only(index)


class Round(NamedTuple):
    """Each entrant is a search as wide as `work` allows. A million takes about three seconds."""

    entrants: int
    work: int
    widest: int
    retries: int


ROUNDS = {
    "normal": (Round(1, 560_000, 240, RETRIES),),
    "best": (Round(6, 340_000, 200, 1), Round(2, 1_400_000, 2000, 0)),
}
NARROWEST = 60
PIECES_A_ROW = 10


class Finisher(NamedTuple):
    target: Target
    end: Beam

    def promise(self) -> int:
        """Totals differ by four lines at a time, so the pace before the end counts as well."""
        rows = self.target.height - 2
        return self.end.pieces + next(pieces for lead, pieces in self.end.leads if lead >= rows)


class Race:
    """`tick` gets the part of the race that is over, from 0 to 1.

    A search that runs alone reports its settled moves to the `painter`.
    """

    def __init__(
        self, effort: str, seed: int, tick: Callable[[float], None], painter: Painter
    ) -> None:
        self._rounds, self._seed, self._tick = ROUNDS[effort], seed, tick
        self._painter = painter if len(self._rounds) == 1 else None
        self._spent = 0  # The work allotted to the searches that have finished.
        self._whole = sum(each.entrants * each.work for each in self._rounds)

    def winner(self, targets: Iterable[Target]) -> Finisher | None:
        """The shortest plan for any of the targets. In the heat, a stall makes way for the next."""
        heat, *finals = self._rounds
        results = list(islice(self._finishers(targets, heat), heat.entrants))
        for final in finals:
            best = sorted(results, key=Finisher.promise)[: final.entrants]
            results += self._finishers((result.target for result in best), final)
        return min(results, key=lambda result: result.end.pieces, default=None)

    def _finishers(self, targets: Iterable[Target], this: Round) -> Iterator[Finisher]:
        for target in targets:
            search = Search(target, self._seed, partial(self._report, this.work, target.height))
            if end := search_through(search, beam_width(target, this), this.retries, self._painter):
                self._spent += this.work
                yield Finisher(target, end)

    def _report(self, work: int, rows: int, done: int) -> None:
        self._tick((self._spent + work * done / rows) / self._whole)


def beam_width(target: Target, this: Round) -> int:
    """As wide as the round's work allows, for the pieces that such a picture tends to take."""
    pieces = PIECES_A_ROW * target.height
    if target.sharing is not None:  # Each run of one color costs about a piece more.
        pieces += int(np.count_nonzero((target.grid != EMPTY) & ~target.alike(RIGHT)))
    affordable = (this.work // pieces - WORK_A_STEP) // WORK_A_PLACE
    return max(NARROWEST, min(affordable, this.widest))
