"""A matrix and the pieces in it, as bits of one integer.

Row 0 is the bottom. A cell is bit `row * STRIDE + column`. The spare bits that end each row stay
clear, so that nothing wraps around when a mask shifts sideways.
"""

from collections.abc import Iterable
from typing import NamedTuple

from tetrisprinter.game import ARTICLE_WIDTH, SHAPES, Drop, Shape

WIDTH = ARTICLE_WIDTH
STRIDE = WIDTH + 4  # The spare bits are as many as a piece is wide.
MAX_ROWS = 11

FULL_ROW = (1 << WIDTH) - 1
# For each n, every cell of the lowest n rows.
LOWEST_ROWS = tuple(sum(FULL_ROW << y * STRIDE for y in range(n)) for n in range(MAX_ROWS + 1))

# Under the last pass of a 32-row sprite lie 31 picture rows, a platform's 3 and the emission row.
# Stacks of 5 more leave the top 2 of the well's 42 free, and there any piece can turn and shift.
HEADROOM = 5


class Matrix(NamedTuple):
    """Rows to pack. The masks are of cells, except `support`, which is of columns."""

    rows: int
    filled: int
    support: int = 0  # Where the row under the matrix has squares.
    notch: int = 0  # Cells at the top to leave empty.
    headroom: int = HEADROOM  # How far a stack may rise above the completed rows.


def mask_of(cells: Iterable[tuple[int, int]]) -> int:
    """The bits of those (column, row) cells that lie in the matrix, not under it."""
    return sum(1 << y * STRIDE + x for x, y in cells if y >= 0)


def filled_by(drops: Iterable[Drop]) -> int:
    return mask_of(cell for drop in drops for cell in drop.cells())


def least_rows(filled: int) -> int:
    """The least height at which the empty cells over a partly filled row divide by 4."""
    return next(rows for rows in range(1, 5) if (rows - filled.bit_count()) % 4 == 0)


def placements() -> list[tuple[Shape, int]]:
    """Every way to drop a piece: each orientation, with each column that its left side fits."""
    return [(shape, left) for shape in SHAPES for left in range(WIDTH - shape.width + 1)]
