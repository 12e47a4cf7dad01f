"""A platform: three rows of scaffolding under a picture row, which hold up its floating pixels.

A . . B . . A . . .      The platform is printed as if it were three more picture rows, of
# # # # # # # # k k      any color. What its row had printed already becomes a part of it.
# # # # # # # # # k      When the row above is finished, the key drops down the margin and
# # # # # # # # # k      clears it.
"""

from dataclasses import replace

import numpy as np

from tetrisprinter.convert.placing import EMPTY, SPACER
from tetrisprinter.convert.strips.ledge import Ledge, Platform
from tetrisprinter.convert.strips.order import Tiling
from tetrisprinter.convert.strips.target import Target
from tetrisprinter.game import Drop
from tetrisprinter.search.matrix import shape_of

PLATFORM_ROWS = 3

_RIGHT_KEY, _LEFT_KEY = shape_of("L", 1), shape_of("J", 3)


def can_take_platform(ledge: Ledge) -> bool:
    return ledge.platform is None and not ledge.is_at_top and _key(ledge.target) is not None


def begin_platform(ledge: Ledge) -> Ledge:
    """The same well, bound for a picture with a platform under the ledge's row."""
    target, key = ledge.target, _key(ledge.target)
    assert key
    rows = np.full((PLATFORM_ROWS, target.width), SPACER)
    for x, y in key.cells():
        rows[y, x] = EMPTY
    raised = Target(np.insert(target.inks, ledge.row, rows, axis=0), target.sharing)
    ledge = replace(ledge, target=raised, platform=Platform(ledge.row, key))
    if ledge.printed.any() or (ledge.leftover > raised.pixels(ledge.row)).any():
        return ledge
    # Even a lone pillar, which no line could be built around, can start a platform.
    return replace(ledge, printed=ledge.leftover, leftover=ledge.printed)


def is_key_due(ledge: Ledge) -> bool:
    """Whether the row on a platform is finished, and the key's way is clear."""
    if ledge.platform is None or ledge.row <= ledge.platform.row + PLATFORM_ROWS:
        return False
    return not any(ledge.leftover[x] for x, _ in ledge.platform.key.cells())


def drop_key(ledge: Ledge, target: Target) -> Ledge:
    """Clear the platform, and so return to `target`."""
    assert ledge.platform
    filled = [[True] * target.width] * (PLATFORM_ROWS + 1)
    tiling = Tiling([ledge.platform.key], filled, frozenset(range(PLATFORM_ROWS)))
    row, lines = ledge.row - PLATFORM_ROWS, ledge.lines + PLATFORM_ROWS
    return Ledge(target, row, ledge.printed, ledge.leftover, lines, ledge.missing, ledge, tiling)


def _key(target: Target) -> Drop | None:
    """The key for a margin that has room for one."""
    for key in Drop(_RIGHT_KEY, target.width - 2, 0), Drop(_LEFT_KEY, 0, 0):
        if (target.inks[:, key.left : key.left + 2] == EMPTY).all():
            return key
    return None
