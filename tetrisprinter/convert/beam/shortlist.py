"""A glance at each candidate drop, so that only the promising ones are played and scored.

A state has about 35 drops, and the beam keeps one. The glance is a weighted sum, like the score. It
counts cells of some kind in some place around the piece, and adds how well the parent stands:

    . o . .        #  the piece      o  over
    l # o .        l  left           r  right
    l # # r        f  flank: all that lies lower in the columns at its sides
    f . . f
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.beam.bits import ROWS, Ints, Plane, below, beside, downward
from tetrisprinter.convert.beam.moves import Candidates
from tetrisprinter.convert.beam.score import Total, Weights
from tetrisprinter.convert.beam.selection import doublings, ranks_within, stable_argsort
from tetrisprinter.convert.beam.states import States
from tetrisprinter.convert.beam.target import Target
from tetrisprinter.game import SHAPES

Footprint = set[tuple[int, int]]
Windows = NDArray[np.uint64]  # Eight columns of a plane, from the one left of a piece.


def _next_to(cells: Footprint, right: int, up: int) -> Footprint:
    return {(x + right, y + up) for x, y in cells} - cells


def _flank(cells: Footprint) -> Footprint:
    sides = _next_to(cells, -1, 0) | _next_to(cells, 1, 0)
    return {(x, y) for x, top in sides for y in range(top)} - cells


def _windows_of(place: Callable[[Footprint], Footprint]) -> Windows:
    """For each shape at each level, the cells in that place."""
    pieces = ({(x, y + up) for x, y in shape.cells} for shape in SHAPES for up in range(ROWS))
    bits = [sum(1 << ROWS * (x + 1) + y for x, y in place(cells) if y < ROWS) for cells in pieces]
    return np.array(bits, np.uint64)


PLACES = {
    "in": _windows_of(lambda cells: cells),
    "left": _windows_of(lambda cells: _next_to(cells, -1, 0)),
    "right": _windows_of(lambda cells: _next_to(cells, 1, 0)),
    "over": _windows_of(lambda cells: _next_to(cells, 0, 1)),
    "flank": _windows_of(_flank),
}


class Glance:
    """The features of some drops: one of `totals`, or a count named "kind, place"."""

    def __init__(
        self, target: Target, parents: States, scores: Ints, forks: States, drops: Candidates
    ) -> None:
        self.kinds = _kinds(target, forks)
        self.totals = _totals(target, parents, scores, forks, drops)
        self._starts = drops.fork * target.stride + drops.left
        self._poses = drops.shape * ROWS + np.bitwise_count(drops.level - 1)
        self._seen: dict[str, Windows] = {}
        self._places = {name: windows.take(self._poses) for name, windows in PLACES.items()}

    def feature(self, name: str) -> Total:
        if name in self.totals:
            return self.totals[name]
        kind, place = name.split(", ")
        if kind not in self._seen:
            self._seen[kind] = _sliding(self.kinds[kind])[self._starts]
        counts: Total = np.bitwise_count(self._seen[kind] & self._places[place])
        return counts

    def best(self, weights: Weights, most: int) -> Ints:
        """The drops that look best."""
        features = np.array([self.feature(name) for name in weights], np.float32)
        sums = (np.array(list(weights.values()), np.float32) @ features).astype(np.intp)
        return stable_argsort(sums - sums.min())[:most]


def _kinds(target: Target, forks: States) -> dict[str, Plane]:
    """The rows that are not open yet count as scaffolding."""
    picture = target.across(forks.labels)
    gaps = target.across(~forks.labels) & ~forks.filled
    missing = target.pixels.take(forks.stacking, axis=0) & ~forks.filled
    air = gaps | missing
    paired = missing & beside(missing, 1) & target.like_right.take(forks.stacking, axis=0)
    run_ends = gaps & ~beside(air, 1)
    return {
        "picture row": picture,
        "air": air,
        "floor": air & ~below(air),
        "gap": gaps,
        "buried gap": gaps & target.across(downward(forks.labels)),
        "gap ending a run": run_ends,
        "gap in a well": run_ends & ~beside(air, -1),
        "lone pixel": missing & ~(paired | beside(paired, -1)),
        "pixel under a like pixel": missing & target.like_above.take(forks.stacking, axis=0),
    }


def _totals(
    target: Target, parents: States, scores: Ints, forks: States, drops: Candidates
) -> dict[str, Total]:
    """Each in steps about as large as a count's, so that whole weights are fine enough."""
    behind = np.minimum(scores - scores.min(), 4000) // 50
    of_parents = {
        "score": behind,
        "score when closing": behind * (parents.picture_rows == target.height),
        "rank": doublings(np.arange(parents.size), 2),
        "rank in its stacking": doublings(ranks_within(parents.stacking, behind), 2),
        "open rows": np.bitwise_count(parents.opened),
    }
    totals: dict[str, Total] = {name: total[drops.parent] for name, total in of_parents.items()}
    opens_picture = forks.labels[drops.fork] != parents.labels[drops.parent]
    totals["burying"] = opens_picture & (totals["open rows"] != 0)
    totals["rows buried"] = opens_picture * totals["open rows"]
    return totals


def _sliding(plane: Plane) -> Windows:
    """For every cell of a plane, the window of a piece whose left side is there."""
    padded = np.zeros(plane.size + 8, np.uint8)
    padded[1 : plane.size + 1] = plane.reshape(-1)
    return np.ndarray(plane.size, "<u8", padded, strides=(1,))
