"""One try at one row: a beam search that plays the deal in order.

The search sees the deal ahead only by playing it. Of the skylines that each piece can leave, it
keeps the best few, and those that the next pieces do not suit die out.
"""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import numpy as np

from tetrisprinter.convert.dealt.hints import hints
from tetrisprinter.convert.dealt.needs import CEILING, Shorts
from tetrisprinter.convert.dealt.score import UNIT, scores, stored_network
from tetrisprinter.convert.dealt.skyline import DONE, Ints, Skylines, doomed, play
from tetrisprinter.convert.placing import Placement
from tetrisprinter.game import PIECES, SHAPES, dealt_pieces

_PATIENCE = 4  # The pieces that a stuck try is given, after one of every type has come.
_STRAGGLERS = 4  # Once a skyline is done, the others have this many pieces to follow it.
_CROWDING = UNIT // 4  # See `_good_and_varied`.
# The game's last pieces have nowhere else to go, so the beam must be wide enough to be lucky.
_LAST_PIECES, _LAST_WIDENING = 16, 12
_WORK_A_PIECE = 100  # However narrow the beam, a piece takes as long as this many skylines.


class Path(NamedTuple):
    """The last drop, by its index in SHAPES and its left column, and the path before it."""

    shape: int
    left: int
    before: "Path | None"


def placements_of(path: Path | None) -> list[Placement]:
    placements = []
    while path:
        placements.append((SHAPES[path.shape], path.left))
        path = path.before
    return placements[::-1]


class Front(NamedTuple):
    """Skylines that have played equally many pieces, with the path to each."""

    heights: Shorts
    paths: list[Path | None]

    def joined(self, other: "Front | None") -> "Front":
        if other is None:
            return self
        return Front(np.concatenate([self.heights, other.heights]), self.paths + other.paths)


Fronts = dict[int, Front]  # By the number of pieces played.


class OutOfWork(Exception):
    """The search has made as many skylines as it may."""


class RowSearch:
    """Plays one deal. `work` counts the skylines made, and every piece reports `rows_done`."""

    def __init__(self, deal: int, report: Callable[[int], None]) -> None:
        self._deal, self._dealt, self._report = dealt_pieces(deal), list[str](), report
        self.work = self.most_work = self.rows_done = 0

    def tick(self) -> None:
        self._report(self.rows_done)

    def piece(self, played: int) -> str:
        """The piece that is dealt after `played` others."""
        while len(self._dealt) <= played:
            self._dealt.append(next(self._deal))
        return self._dealt[played]

    def print_row(
        self, needs: Shorts, room: int, breadth: int, starts: Fronts, latest: float = np.inf
    ) -> Fronts:
        """Return the skylines that finish the row, if any do by the `latest` piece of the deal.

        `breadth` skylines are kept at each piece.
        """
        ends: Fronts = {}
        front = Front(np.empty((0, len(needs)), np.int16), [])
        fewest, deadline = np.inf, self._patience(max(starts))
        for played in count(min(starts)):
            front = front.joined(starts.get(played))
            if played > min(deadline, latest) or (not front.paths and played > max(starts)):
                break
            front, done = self._advance(front, needs, played, room, breadth)
            if done.paths:
                deadline = deadline if ends else played + _STRAGGLERS
                ends[played + 1] = done
            elif front.paths and not ends:
                empty = _empty_cells(front.heights[0], DONE)
                if empty < fewest:
                    fewest, deadline = empty, self._patience(played + 1)
        return ends

    def _patience(self, played: int) -> int:
        """When to give up, if the best skyline fills no more cells."""
        awaited, until = set(PIECES), played
        while awaited:
            awaited.discard(self.piece(until))
            until += 1
        return until + _PATIENCE

    def _advance(
        self, front: Front, needs: Shorts, played: int, room: int, breadth: int
    ) -> tuple[Front, Front]:
        """Play one piece. Return the skylines to keep, and those that are done."""
        self.tick()
        if self.work > self.most_work:
            raise OutOfWork
        skylines = Skylines(front.heights, np.tile(needs, (len(front.paths), 1)))
        drops, after = play(skylines, PIECES.index(self.piece(played)), room)
        self.work += len(drops.parents) + _WORK_A_PIECE
        new = np.unique(_keys(after.heights), return_index=True)[1]
        new = new[~doomed(after.pick(new))]
        is_done = after.lowest()[new] >= DONE
        done, going = new[is_done], new[~is_done]
        if len(going):
            costs = scores(after.pick(going), stored_network()) + hints(after.heights[going], needs)
            if (needs & CEILING).any() and _empty_cells(after.heights[0], 0) < 4 * _LAST_PIECES:
                breadth *= _LAST_WIDENING
            going = going[_good_and_varied(after.heights[going], costs, breadth)]

        def front_of(chosen: Ints) -> Front:
            links = zip(*(part[chosen].tolist() for part in drops), strict=True)
            return Front(after.heights[chosen], [Path(s, x, front.paths[p]) for p, s, x in links])

        return front_of(going), front_of(done)


def _empty_cells(heights: Shorts, under: int) -> int:
    return int(np.maximum(under - heights, 0).sum())


def _good_and_varied(heights: Shorts, costs: Ints, count: int) -> Ints:
    """The indexes of the skylines to keep.

    Skylines that differ only above the row mostly share one fate, so each pays extra for the
    better ones of its family.
    """
    families = _keys(np.minimum(heights, 1))
    order = np.lexsort((costs, families))
    families = families[order]
    ranks = np.arange(len(order)) - np.searchsorted(families, families)
    return order[np.argsort(costs[order] + _CROWDING * ranks, kind="stable")[:count]]


def _keys(heights: Shorts) -> Ints:
    """A hash of each skyline."""
    return heights.astype(np.int64) @ _POWERS[: heights.shape[1]]


_POWERS = np.cumprod(np.full(256, 0x2545F4914F6CDD1D, np.int64))
