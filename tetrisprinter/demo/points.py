"""A player that keeps score as a beginner would: clear lines, leave no holes, stay low."""

import math
from typing import NamedTuple

from tetrisprinter.demo.reach import Path, after, straight_paths
from tetrisprinter.demo.stack import covered_cells, heights
from tetrisprinter.game import Lock, Well

_FOR_LINES = (0, 1, 3, 7, 13)
_PER_HOLE = 4
_MANY_HOLES, _FOR_MANY_HOLES = 5, 15
_PER_HIGH_ROW = 2
_SHORTLIST = 5


class _Option(NamedTuple):
    points: int
    depth: int  # Most drops score the same, so the deeper one wins a tie.
    path: Path
    well: Well


def choose(well: Well, piece: str, next_piece: str) -> Path | None:
    def with_best_sequel(option: _Option) -> tuple[float, int]:
        sequels = _ranked(option.well, next_piece)
        if not sequels:
            return -math.inf, option.depth
        return option.points + sequels[0].points, option.depth + sequels[0].depth

    shortlist = _ranked(well, piece)[:_SHORTLIST]
    return max(shortlist, key=with_best_sequel).path if shortlist else None


def score(before: Well, well: Well, lock: Lock) -> int:
    """The points for the lock that turned `before` into `well`."""
    new_holes = max(0, covered_cells(well) - covered_cells(before))
    high_rows = max(0, heights(well, lock.pose).stop - well.height * 3 // 5)
    return (
        _FOR_LINES[len(lock.cleared)]
        - _PER_HOLE * new_holes
        - _FOR_MANY_HOLES * (new_holes > _MANY_HOLES)
        - _PER_HIGH_ROW * high_rows
    )


def _ranked(well: Well, piece: str) -> list[_Option]:
    options = []
    for path in straight_paths(well, piece):
        trial, lock = after(well, path[-1])
        depth = sum(y for _, y in lock.pose.cells())
        options.append(_Option(score(well, trial, lock), depth, path, trial))
    return sorted(options, key=lambda option: (option.points, option.depth), reverse=True)
