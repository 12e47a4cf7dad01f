"""What a row of the picture asks of each column, as the bits of one number."""

from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.placing import EMPTY, Inks
from tetrisprinter.convert.sharing import Sharing
from tetrisprinter.game import PIECES

Shorts = NDArray[np.int16]

ANY_TYPE = (1 << len(PIECES)) - 1  # A bit for each type that may leave the pixel. A gap has none.
JOINED = 1 << 7  # The pixel to the right has the same color, so one piece may leave both.
FOOTED = 1 << 8  # The row before has a square in this column.
CEILING = 1 << 9  # Nothing may go into the row or above it. Such a row ends the game.
BRIDGE = 1 << 10  # Times one of the kinds of `_bridges`.
BRIDGE_KINDS = 11
ALL_NEEDS = np.arange(BRIDGE * BRIDGE_KINDS)

_BRIDGE_LENGTHS = (2, 4, 7, 11)


def row_needs(inks: Inks, sharing: Sharing | None) -> Shorts:
    """The needs of each row, from the bottom up, and then those of the ceiling."""
    types = np.where(inks == EMPTY, 0, ANY_TYPE)
    for piece, ink in (sharing or {}).items():
        types[(inks >= 0) & (inks != ink)] &= ~(1 << PIECES.index(piece))
    joined = (inks >= 0) & (inks == np.roll(inks, -1, axis=1))
    bridges = np.array([_bridges(row) for row in (inks == EMPTY).tolist()])
    needs = np.vstack([types | joined * JOINED | bridges * BRIDGE, np.full(inks.shape[1], CEILING)])
    footed = np.vstack([np.ones(inks.shape[1], bool), inks != EMPTY])
    return np.array(needs | footed * FOOTED, np.int16)


def _bridges(gaps: list[bool]) -> list[int]:
    """For each gap: which way the line above will grow over it, and how far it has still to go.

    That line can only start on a pixel. From there it grows two columns for each Z that is dealt,
    or each S if it grows to the left. So the start of a long bridge is the row's most urgent work.
    """
    kinds: list[int] = []
    for is_gap, run in groupby(gaps):
        length = len(list(run))
        if not is_gap:
            kinds += [0] * length
            continue
        at_right_wall = len(kinds) + length == len(gaps)
        rightwards = 0 if not kinds else length if at_right_wall else length // 2
        kinds += (1 + 2 * np.digitize(range(rightwards), _BRIDGE_LENGTHS))[::-1].tolist()
        kinds += (2 + 2 * np.digitize(range(length - rightwards), _BRIDGE_LENGTHS)).tolist()
    return kinds
