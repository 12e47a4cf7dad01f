"""The backtracking search that fills a matrix with straight drops.

Every piece lands flush, leaving no gap, so the filled cells are just column heights. Rows
therefore complete from the bottom up, and once one is cleared its cells support nothing:

    row 2   . . . . . . s s .        s  the surface: the lowest empty cell of each column
    row 1   s s s s s s # # s        Row 0 is complete, so only the two tall columns give support.
    row 0   # # # # # # # # #        The next piece must rest on one, or hook over it.

One AND of the shifted surface for each column of a shape finds all its flush drops at once. A
branch ends when
- a full column splits off a region whose size does not divide by 4;
- a gap in the lowest open row has no support, and no edge low enough to hook a piece over;
- its heights are known to be dead. That is remembered across restarts, so the search is
  exhaustive when it has no budget, and failure is then a proof.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from math import inf
from random import Random
from typing import NamedTuple

from tetrisprinter.convert.classic.matrix import (
    FULL_ROW,
    LOWEST_ROWS,
    MAX_ROWS,
    STRIDE,
    WIDTH,
    Matrix,
    mask_of,
)
from tetrisprinter.game import SHAPES, Drop, Shape

# A start that has not led to a solution this soon has most likely made an early mistake.
ATTEMPTS_A_START = 100


class _Fit(NamedTuple):
    shape: Shape
    cells: int
    underside: tuple[int, ...]  # The bit of each column's lowest cell.
    bridges: bool  # A flat S or Z: a chain of them spans a gap that has no support.


class _Restart(Exception):
    """The attempts allowed for one start are used up."""


def _fit(shape: Shape) -> _Fit:
    lowest = (min(y for x, y in shape.cells if x == column) for column in range(shape.width))
    underside = tuple(y * STRIDE + x for x, y in enumerate(lowest))
    return _Fit(shape, mask_of(shape.cells), underside, shape.piece in "SZ" and shape.width == 3)


_FITS = tuple(map(_fit, SHAPES))
_LEFT_OF = tuple(
    mask_of((x, y) for x in range(column) for y in range(MAX_ROWS)) for column in range(WIDTH)
)


def pack(
    matrix: Matrix, seed: str, budget: float = inf, tick: Callable[[], None] = lambda: None
) -> list[Drop] | None:
    """Return drops that fill `matrix`, or None if there are none or `budget` attempts find none.

    `tick` is called at each restart, every millisecond or two.
    """
    search = _Search(matrix, seed)
    while search.attempts < budget:
        tick()
        try:
            return search.start(min(budget, search.attempts + ATTEMPTS_A_START))
        except _Restart:
            continue
    return None


def packable(matrices: Iterable[Matrix]) -> list[Matrix]:
    """Settle by exhaustive search which of `matrices` any flush drops fill, however high."""
    # Matrices that differ only in their first cells reach the same dead ends.
    dead: defaultdict[Matrix, set[int]] = defaultdict(set)
    found = []
    for matrix in matrices:
        search = _Search(matrix._replace(headroom=matrix.rows), "proof")
        search.dead = dead[matrix._replace(filled=0)]
        if search.start(inf) is not None:
            found.append(matrix)
    return found


class _Search:
    def __init__(self, matrix: Matrix, seed: str) -> None:
        self.matrix = matrix
        self.room = LOWEST_ROWS[matrix.rows] & ~matrix.notch
        # Of all Random's methods, only this one is promised to repeat in every Python version.
        self.random = Random(seed).random
        self.dead: set[int] = set()
        self.attempts = 0
        self.limit = inf

    def start(self, limit: float) -> list[Drop] | None:
        self.limit = limit
        filled = self.matrix.filled
        if (self.room ^ filled).bit_count() % 4 or self._splits_badly(filled):
            return None
        drops = self._extend(filled, 0)
        return None if drops is None else drops[::-1]

    def _extend(self, filled: int, completed: int) -> list[Drop] | None:
        """Return the drops that finish the matrix, last first."""
        while filled >> completed * STRIDE & FULL_ROW == FULL_ROW:
            completed += 1
        # A pass is over once all that it dropped is cleared, even with rows to spare.
        if filled == self.room or (completed and filled == LOWEST_ROWS[completed]):
            return []
        if self.attempts >= self.limit:
            raise _Restart
        self.attempts += 1
        top_row = (self.matrix.rows - 1) * STRIDE
        for _, cells, shape, left, row in self._choices(filled, completed):
            after = filled | cells
            if after in self.dead or (cells >> top_row and self._splits_badly(after)):
                continue
            drops = self._extend(after, completed)
            if drops is not None:
                drops.append(Drop(shape, left, row))
                return drops
        self.dead.add(filled)
        return None

    def _choices(self, filled: int, completed: int) -> list[tuple[float, int, Shape, int, int]]:
        """Every flush, supported drop, in the order to try: (rank, cells, shape, left, row)."""
        rows, _, support, notch, headroom = self.matrix
        surface = (filled << STRIDE | FULL_ROW) & self.room & ~filled
        if _has_unreachable_gap(surface >> completed * STRIDE, support):
            return []
        held = surface & ~((FULL_ROW ^ support) << completed * STRIDE)
        ceiling = min(rows, completed + headroom)
        random = self.random
        choices = []
        for shape, cells, underside, bridges in _FITS:
            if shape.height > ceiling:
                continue
            flush, supported = LOWEST_ROWS[ceiling - shape.height + 1], 0
            for bit in underside:
                flush &= surface >> bit
                supported |= held >> bit
            corners = flush & supported
            while corners:
                corner = corners.bit_length() - 1
                corners ^= 1 << corner
                if cells << corner & notch:
                    continue
                row, left = divmod(corner, STRIDE)
                # A loose sweep from the bottom left keeps the empty space in one piece.
                rank = left + 2 * (row + random())
                if bridges and row == completed and not support >> left & 0b111:
                    rank -= 100  # The S/Z opening: lay a floor before building on it.
                choices.append((rank, cells << corner, shape, left, row))
        choices.sort()
        return choices

    def _splits_badly(self, filled: int) -> bool:
        """Whether the empty cells to the left of some full column do not divide by 4."""
        empty = self.room ^ filled
        walls = filled >> (self.matrix.rows - 1) * STRIDE
        walls &= ~(walls << 1)  # One column stands for a whole run of them.
        while walls:
            column = walls.bit_length() - 1
            walls ^= 1 << column
            if (empty & _LEFT_OF[column]).bit_count() % 4:
                return True
        return False


def _has_unreachable_gap(surface: int, support: int) -> bool:
    """Whether no piece can ever enter some gap in the lowest row of `surface`."""
    gaps = surface & FULL_ROW
    edges = (surface >> STRIDE | surface >> 2 * STRIDE) & FULL_ROW  # No hook hangs lower than 2.
    entries = (edges << 1 | edges >> 1 | support) & gaps
    # Adding any of its own bits to a run of ones carries into the bit past its end.
    return (gaps + entries) & ~gaps != gaps << 1 & ~gaps
