"""Spending an effort: how wide the beam is, and which sharing of the colors it is spent on.

Which types share a color matters more than the beam's width, and only a search can tell. So the
best effort runs a heat of narrow searches, and a final of wide ones for those that did best.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from tetrisprinter.convert.beam.recovery import RETRIES, search_through
from tetrisprinter.convert.beam.search import WORK_A_PLACE, WORK_A_STEP, Beam, Search
from tetrisprinter.convert.beam.target import RIGHT, Target
from tetrisprinter.convert.paint import Painter
from tetrisprinter.convert.placing import EMPTY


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
