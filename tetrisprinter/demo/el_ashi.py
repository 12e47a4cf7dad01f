"""A player that survives: it tries every pair of locks for this piece and the next."""

import math
from operator import mul

from tetrisprinter.demo.reach import Path, after, every_lock, every_path
from tetrisprinter.demo.stack import Roughness, heights, roughness
from tetrisprinter.game import Lock, Well

# Islam El-Ashi's terms, with the weights that a particle swarm found for NES Tetris.
_LINE = 1.0
_LOCK_HEIGHT = 12.885008263218383
_ROUGHNESS = {
    "well_cells": 15.842707182438396,
    "column_holes": 26.894496507795950,
    "column_transitions": 27.616914062397015,
    "row_transitions": 30.185110719279040,
}
_ROUGHNESS_WEIGHTS = tuple(_ROUGHNESS[term] for term in Roughness._fields)


def choose(well: Well, piece: str, next_piece: str) -> Path | None:
    def best_outcome(path: Path) -> float:
        middle, first = after(well, path[-1])
        trials = (after(middle, pose) for pose in every_lock(middle, next_piece))
        return min((cost(end, first, second) for end, second in trials), default=math.inf)

    return min(every_path(well, piece), key=best_outcome, default=None)


def cost(well: Well, *locks: Lock) -> float:
    """Weigh a well and the locks that led to it. Lower is better."""
    lines = lock_height = 0
    for pose, cleared in locks:
        lines += len(cleared)
        lock_height += heights(well, pose).start
    # `fsum`, because the rounding of `sum` differs between versions of Python.
    stack = map(mul, _ROUGHNESS_WEIGHTS, roughness(well))
    return math.fsum((_LINE * lines, _LOCK_HEIGHT * lock_height, *stack))
