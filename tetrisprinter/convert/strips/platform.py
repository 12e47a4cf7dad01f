"""A platform: three rows of scaffolding under a picture row, which hold up its floating pixels.

A . . B . . A . . .      The platform is printed as if it were three more picture rows, of
# # # # # # # # k k      any color. What its row had printed already becomes a part of it.
# # # # # # # # # k      When the row above is finished, the key drops down the margin and
# # # # # # # # # k      clears it.
"""

from dataclasses import replace

import numpy as np

from tetrisprinter.convert.placing import EMPTY, SPACER
from tetrisprinter.convert.strips.order import Tiling
from tetrisprinter.convert.strips.stage import Stage
from tetrisprinter.convert.strips.target import Target
from tetrisprinter.search.matrix import Drop, shape_of

_KEY = shape_of("L", 1)
PLATFORM_ROWS = _KEY.height


def has_room_for_key(target: Target) -> bool:
    return bool((target.inks[:, -_KEY.width :] == EMPTY).all())


def begin_platform(stage: Stage) -> Stage:
    """The same well, bound for a picture with a platform under the stage's row."""
    target = stage.target
    rows = np.full((PLATFORM_ROWS, target.width), SPACER)
    for x, y in _key(target).cells():
        rows[y, x] = EMPTY
    raised = Target(np.insert(target.inks, stage.row, rows, axis=0), target.sharing)
    return replace(stage, target=raised, platform=stage.row)


def is_key_due(stage: Stage) -> bool:
    """Whether the row on a platform is finished, and the key's way is clear."""
    finished = stage.platform is not None and stage.row > stage.platform + PLATFORM_ROWS
    return finished and not stage.leftover[-_KEY.width :].any()


def drop_key(stage: Stage, target: Target) -> Stage:
    """Clear the platform, and so return to `target`."""
    filled = np.ones((PLATFORM_ROWS + 1, target.width), bool).tolist()
    tiling = Tiling([_key(target)], filled, frozenset(range(PLATFORM_ROWS)))
    row, lines = stage.row - PLATFORM_ROWS, stage.lines + PLATFORM_ROWS
    return Stage(target, row, stage.printed, stage.leftover, lines, stage.missing, stage, tiling)


def _key(target: Target) -> Drop:
    return Drop(_KEY, target.width - _KEY.width, 0)
