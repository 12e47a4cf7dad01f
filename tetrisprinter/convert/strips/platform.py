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
from tetrisprinter.convert.strips.stage import Platform, Stage
from tetrisprinter.convert.strips.target import Target
from tetrisprinter.search.matrix import Drop, shape_of

PLATFORM_ROWS = 3

_RIGHT_KEY, _LEFT_KEY = shape_of("L", 1), shape_of("J", 3)


def can_take_platform(stage: Stage) -> bool:
    return stage.platform is None and not stage.is_at_top and _key(stage.target) is not None


def begin_platform(stage: Stage) -> Stage:
    """The same well, bound for a picture with a platform under the stage's row."""
    target, key = stage.target, _key(stage.target)
    assert key
    rows = np.full((PLATFORM_ROWS, target.width), SPACER)
    for x, y in key.cells():
        rows[y, x] = EMPTY
    raised = Target(np.insert(target.inks, stage.row, rows, axis=0), target.sharing)
    stage = replace(stage, target=raised, platform=Platform(stage.row, key))
    if stage.printed.any() or (stage.leftover > raised.pixels(stage.row)).any():
        return stage
    # Even a lone pillar, which no line could be built around, can start a platform.
    return replace(stage, printed=stage.leftover, leftover=stage.printed)


def is_key_due(stage: Stage) -> bool:
    """Whether the row on a platform is finished, and the key's way is clear."""
    if stage.platform is None or stage.row <= stage.platform.row + PLATFORM_ROWS:
        return False
    return not any(stage.leftover[x] for x, _ in stage.platform.key.cells())


def drop_key(stage: Stage, target: Target) -> Stage:
    """Clear the platform, and so return to `target`."""
    assert stage.platform
    filled = [[True] * target.width] * (PLATFORM_ROWS + 1)
    tiling = Tiling([stage.platform.key], filled, frozenset(range(PLATFORM_ROWS)))
    row, lines = stage.row - PLATFORM_ROWS, stage.lines + PLATFORM_ROWS
    return Stage(target, row, stage.printed, stage.leftover, lines, stage.missing, stage, tiling)


def _key(target: Target) -> Drop | None:
    """The key for a margin that has room for one."""
    for key in Drop(_RIGHT_KEY, target.width - 2, 0), Drop(_LEFT_KEY, 0, 0):
        if (target.inks[:, key.left : key.left + 2] == EMPTY).all():
            return key
    return None
