"""The picture as the search sees it: tables, by stacking, of what each cell must and may hold."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.beam.bits import ROWS, ROWS_UNDER, SPREAD, Plane
from tetrisprinter.convert.placing import EMPTY, SPACER, Inks
from tetrisprinter.game import SHAPES, Shape

Picked = NDArray[np.bool_]

ABOVE, RIGHT = 0, 1  # The axes of a grid.

_LABELS = np.arange(256)


@dataclass(frozen=True, eq=False)
class Target:
    """`inks` holds a palette index for each cell of the well, bottom row first.

    `sharing` gives each piece type's ink, or is None if pieces are painted. A table "by
    stacking" has a line for each `done * 256 + labels`.
    """

    inks: Inks
    sharing: Mapping[str, int] | None
    well_height: int | None = None  # Only for a well that cannot grow.

    @property
    def height(self) -> int:
        return len(self.inks)

    @property
    def width(self) -> int:
        return int(self.inks.shape[1])

    @property
    def stride(self) -> int:
        # Three spare columns keep an I piece out of the next state.
        return (self.width + 3 + 7) // 8 * 8

    @cached_property
    def grid(self) -> Inks:
        """The inks, with empty cells out to the stride and for a whole window above."""
        padding = ((0, ROWS + 4), (0, self.stride - self.width))
        return np.pad(self.inks, padding, constant_values=EMPTY)

    @cached_property
    def _full_rows(self) -> Plane:
        """For each set of rows, their cells from wall to wall."""
        return np.outer(_LABELS, np.arange(self.stride) < self.width).astype(np.uint8)

    @cached_property
    def pixels(self) -> Plane:
        """By stacking, the cells that the picture needs."""
        return self.by_stacking(self.grid != EMPTY)

    @cached_property
    def like_right(self) -> Plane:
        """By stacking, the pixels with one of their color on the right."""
        return self.by_stacking(self.alike(RIGHT))

    @cached_property
    def like_above(self) -> Plane:
        return self.by_stacking(self.alike(ABOVE))

    @cached_property
    def ground(self) -> Plane:
        """By rows done, bit 0 is set where the last finished row, or the floor, gives support."""
        return np.vstack([self._full_rows[1], self.grid[: self.height] != EMPTY]).astype(np.uint8)

    @cached_property
    def fits(self) -> Plane:
        """By shape and stacking, the places for its bottom left corner that suit the picture."""
        done = np.arange(self.height + 1)[:, None]
        table = np.zeros((len(SHAPES), self.height + 1, 256, self.stride), np.uint8)
        for fits, shape in zip(table, SHAPES, strict=True):
            ways = 1 << shape.height
            suits = np.stack([self._suits(shape, labels) for labels in range(ways)], axis=1)
            suits = suits.reshape(-1, self.stride).view(np.uint8)
            for y in range(ROWS - shape.height + 1):
                lines = (done + ROWS_UNDER[:, y]) * ways + (_LABELS >> y) % ways
                fits |= (suits << y).take(lines, axis=0)
        return table.reshape(len(SHAPES), -1, self.stride)

    def alike(self, axis: int) -> Picked:
        """The grid's pixels whose neighbor has their color."""
        alike: Picked = (self.grid != EMPTY) & (self.grid == np.roll(self.grid, -1, axis))
        return alike

    def across(self, rows: Plane) -> Plane:
        """Each state's chosen rows, from wall to wall."""
        return self._full_rows.take(rows, axis=0)

    def by_stacking(self, picked: Picked) -> Plane:
        """Lay some of the grid's cells out in the picture rows of every stacking."""
        ahead = sum(picked[row : row + self.height + 1] << row for row in range(ROWS))
        return np.ascontiguousarray(SPREAD[:, ahead].swapaxes(0, 1)).reshape(-1, self.stride)

    def _suits(self, shape: Shape, labels: int) -> Picked:
        """By the next picture row and column, whether `shape` may lie across rows so labelled."""
        suits = np.zeros((self.height + ROWS + 1, self.stride), bool)
        columns = self.width - shape.width + 1
        suits[:, :columns] = True
        ink = np.full((len(suits), columns), SPACER, np.int16)
        if self.sharing is not None:
            ink[:] = self.sharing[shape.piece]
        for x, y in shape.cells:
            if labels >> y & 1:
                row = (labels & (1 << y) - 1).bit_count()
                wanted = self.grid[row : row + len(suits), x : x + columns]
                ink = np.where(ink == SPACER, wanted, ink)
                suits[:, :columns] &= (wanted != EMPTY) & ((wanted == ink) | (wanted == SPACER))
        return suits
