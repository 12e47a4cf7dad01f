"""A strip: its recipe, the ledge that it is laid on, its prices, and the ledge that it leads to.

A slot is allowed if it has
- room: its cells are scaffolding, or pixels that are still missing;
- a color: those pixels have one ink, which with fixed colors is that of its type;
- support: under one of its cells lies a cell, not its own, that is sure to be filled.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.placing import EMPTY, SPACER, Inks
from tetrisprinter.convert.strips.band import Band, Cells, Worth
from tetrisprinter.convert.strips.order import Tiling, drop_order
from tetrisprinter.convert.strips.sweep import NEVER, Prices, Sweep, slots, spread
from tetrisprinter.game import Drop

# Crowding is counted in twelfths of a cell, which the pixels of any piece can share evenly.
_CELL = 12
_SPARE_A_CELL = 10  # Over a long stretch, a line can spare this much of each cell for pixels.
_SPARE_AT_ENDS = 12, 24  # At its ends it can spare this much more, and this much for each line.
_TILINGS_TRIED = 6  # This many equally cheap tilings are tried, to find one that can be dropped.


@dataclass(frozen=True)
class Recipe:
    """A strip's rows, from the bottom up. P is a picture row, and S one of scaffolding.

    A row with a capital must be finished, and one with a small letter may stay partly filled.
    The first picture row is that of the ledge on which the strip is laid.
    """

    letters: str

    @property
    def height(self) -> int:
        return len(self.letters)

    @cached_property
    def lines(self) -> int:
        return self.letters.count("S")

    @cached_property
    def rise(self) -> int:
        """How many rows higher the next ledge is."""
        return max(0, len(self.rows("Pp")) - 1)

    @cached_property
    def easier(self) -> "Recipe | None":
        """The recipe without the top row, if that asks for less. Where it fails, so does this."""
        return Recipe(self.letters[:-2] + "p") if self.letters.endswith("Pp") else None

    def rows(self, letters: str) -> list[int]:
        return [y for y, letter in enumerate(self.letters) if letter in letters]


def recipes(names: str) -> tuple[Recipe, ...]:
    return tuple(map(Recipe, names.split()))


class Platform(NamedTuple):
    row: int  # The lowest of its three rows.
    key: Drop  # The piece that will clear it.


@dataclass(frozen=True, eq=False)
class Ledge:
    """The picture rows below `row` are finished, and `printed` has that row's pixels in place.

    `leftover` is scaffolding that lies on the highest picture row with a square in it. Only the
    last resort leaves any. `missing` is the worth of the pixels that `row` still lacks.
    """

    band: Band
    row: int
    printed: Cells
    leftover: Cells
    lines: int = 0
    missing: int = 0
    before: "Ledge | None" = None
    drops: Sequence[Drop] = ()  # The pieces that led here from `before`, in their order.
    head: int = 0  # The column of the last piece so far.
    platform: Platform | None = None  # A platform whose rows have been added to `band`.

    @classmethod
    def empty(cls, band: Band) -> "Ledge":
        return cls(band, 0, np.zeros(band.width, bool), np.zeros(band.width, bool))

    @property
    def unprinted(self) -> Cells:
        return self.band.pixels(self.row) & ~self.printed

    @property
    def is_at_top(self) -> bool:
        return self.row == self.band.height

    def moved_up(self) -> "Ledge":
        """The same well, on the next row if this one is finished."""
        if self.is_at_top or self.unprinted.any():
            return self
        return replace(self, row=self.row + 1, printed=np.zeros_like(self.printed))

    def path(self) -> list["Ledge"]:
        """The ledges that led here, from the first to this one."""
        found = [self]
        while before := found[-1].before:
            found.append(before)
        return found[::-1]

    def all_drops(self) -> list[Drop]:
        return [drop for ledge in self.path() for drop in ledge.drops]


class Strip:
    """Arrays are by row and column. As in a tiling, their extra last row is row -1, the ground."""

    def __init__(self, recipe: Recipe, ledge: Ledge) -> None:
        self._recipe, self._ledge = recipe, ledge
        band, picture_rows = ledge.band, recipe.rows("Pp")
        shape = (recipe.height + 1, band.width)

        self._inks = np.full(shape, EMPTY, np.int32)
        self._inks[recipe.rows("Ss")] = SPACER  # Any piece may be scaffolding, too.
        for y, inks in zip(picture_rows, band.inks[ledge.row :], strict=False):
            self._inks[y] = inks

        self._there = np.zeros(shape, bool)
        self._there[-1] = band.pixels(ledge.row - 1)
        self._there[picture_rows[:1]] = ledge.printed
        self._there[recipe.rows("S")[:1]] = ledge.leftover

        self._covering = np.zeros(shape, np.int32)
        self._leaving = np.zeros(shape, np.int32)
        self._leaving[recipe.rows("PS")] = NEVER
        if ledge.row + recipe.rise < band.height:
            self._leaving[recipe.rows("p")] = band.worth[ledge.row + recipe.rise]

    def likeness(self) -> Hashable:
        """Strips that are equal in this can be tiled and dropped in the same way."""
        arrays = self._inks, self._there, self._leaving
        return self._recipe, self._ledge.head, *(array.tobytes() for array in arrays)

    def price_leftovers(self, covering: Worth, leaving: Worth) -> None:
        """Set, by column, the prices of covering and of leaving a cell of the recipe's `s` row."""
        self._covering[self._recipe.rows("s")] = covering
        self._leaving[self._recipe.rows("s")] = leaving

    def prices(self) -> Prices:
        wanted = (self._inks != EMPTY) & ~self._there
        leaving = self._leaving * wanted
        reachable = wanted.copy()
        reachable[:-2] &= ~self._there[1:-1]  # No piece can fall through leftovers.

        height = self._recipe.height
        has_support = spread(self._there | (leaving == NEVER), height, beneath=True).any(axis=0)
        has_room = spread(reachable, height).all(axis=0)
        allowed = has_support & has_room & self._has_color(spread(self._inks, height))
        laying = spread(self._covering, height).sum(axis=0) if self._covering.any() else np.int32(0)
        return Prices(np.where(allowed, laying, NEVER).T, leaving[:-1].T, wanted[:-1].T)

    def crowding(self, prices: Prices) -> int:
        """How far the pixels of some stretch need more scaffolding than it has. Mostly 0.

        A piece that prints a pixel takes up to three cells of scaffolding as well. This estimate
        spots most strips that have no tiling, at a twentieth of the cost of a sweep.
        """
        height, lines = self._recipe.height, self._recipe.rows("S")
        is_pixel = prices.leaving.T == NEVER
        is_pixel[lines] = False
        pixels = spread(is_pixel.view(np.uint8), height).sum(axis=0, dtype=np.uint8)
        laid, left = np.divmod(
            np.flatnonzero((pixels > 0) & (prices.laying.T < NEVER)), len(is_pixel.T)
        )
        xs, ys, in_lines = _cells(self._recipe)
        shares = _CELL * in_lines[laid] // pixels[laid, left]
        least = np.full(is_pixel.size, NEVER)  # Each pixel's share in its most frugal piece.
        for cell in ys * len(is_pixel.T) + xs:
            np.minimum.at(least, cell[laid] + left, shares)
        demand = (least.reshape(is_pixel.shape) * is_pixel).sum(axis=0)
        excess = np.append(0, demand - _SPARE_A_CELL * len(lines)).cumsum()
        worst = int((excess - np.minimum.accumulate(excess)).max())
        return max(0, worst - _SPARE_AT_ENDS[0] - _SPARE_AT_ENDS[1] * len(lines))

    def _has_color(self, inks: Inks) -> Cells:
        """Given the inks under its four cells, whether a slot can have all of them."""
        if sharing := self._ledge.band.sharing:
            ink = np.array(
                [sharing[laid.shape.piece] for laid in slots(self._recipe.height)], np.int32
            )[:, None]
        else:
            ink = inks.max(axis=0)
        suits: Cells = ((inks == ink) | (inks == SPACER)).all(axis=0)
        return suits

    def outcome(self, sweep: Sweep, random: Callable[[], float]) -> Ledge | None:
        """The ledge to which the cheapest tiling leads. None if none can be dropped."""
        if sweep.cost == NEVER:
            return None
        for _ in range(_TILINGS_TRIED):
            tiling = self.tiling(sweep, random)
            # Like a print head, the drops start at the end that is nearer to the last one.
            columns = [drop.left for drop in tiling.drops] or [0]
            drops = drop_order(tiling, 2 * self._ledge.head <= min(columns) + max(columns))
            if drops is not None:
                return self._ledge_after(tiling, drops, sweep.cost)
        return None

    def tiling(self, sweep: Sweep, random: Callable[[], float]) -> Tiling:
        drops, filled = sweep.tiling(random), self._there.tolist()
        for shape, left, row in drops:
            for x, y in shape.cells:
                filled[row + y][left + x] = True
        return Tiling(drops, filled, frozenset(self._recipe.rows("S")))

    def _ledge_after(self, tiling: Tiling, drops: list[Drop], missing: int) -> Ledge:
        recipe, before = self._recipe, self._ledge

        def highest(letters: str) -> Cells:
            rows = recipe.rows(letters)
            return np.array(tiling.filled[rows[-1]]) if rows else np.zeros_like(before.printed)

        return replace(
            before,
            row=before.row + recipe.rise,
            printed=highest("Pp"),
            leftover=highest("s"),
            lines=before.lines + recipe.lines,
            missing=missing,
            before=before,
            drops=drops,
            head=drops[-1].left if drops else before.head,
        )


@cache
def _cells(recipe: Recipe) -> tuple[NDArray[np.intp], ...]:
    """The columns and rows of each slot's cells, and how many of them are scaffolding."""
    xs, ys = np.array([laid.cells for laid in slots(recipe.height)]).T
    return xs, ys, np.isin(ys, recipe.rows("S")).sum(axis=0)
