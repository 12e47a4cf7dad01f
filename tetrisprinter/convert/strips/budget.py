"""What keeps a search's time in bounds. It counts columns swept, so it repeats on any machine."""

from tetrisprinter.convert.strips.effort import BASIC, Breadth
from tetrisprinter.convert.strips.recipe import Recipe
from tetrisprinter.convert.strips.target import Target

_ROWS_SAVED_UP = 5  # An allowance grows with each row, up to that of so many rows.
_FULL_ALLOWANCE_CELLS = 4000  # In a larger well it shrinks, so that its total stays the same.


class Budget:
    """Most tries fail, and which recipes can succeed depends on the picture.

    So a recipe that is not basic has an allowance for sweeps that come to nothing, and is passed
    over while that is spent.
    """

    def __init__(self, breadth: Breadth, target: Target) -> None:
        cells = max(target.inks.size, _FULL_ALLOWANCE_CELLS)
        self._allowance = breadth.allowance * target.width * _FULL_ALLOWANCE_CELLS // (100 * cells)
        self._wasted = dict.fromkeys(breadth.recipes, 0)
        self._cells_a_row = breadth.cells // target.height
        self._cells_left = self._cells_a_row * _ROWS_SAVED_UP

    @property
    def is_behind(self) -> bool:
        """Whether the rows so far took more than their share of the cells to sweep."""
        return self._cells_left < 0

    def begin_row(self) -> None:
        self._cells_left += self._cells_a_row
        earned = self._allowance // 4 if self.is_behind else self._allowance
        for recipe, wasted in self._wasted.items():
            self._wasted[recipe] = max(0, wasted - earned)

    def allows(self, recipe: Recipe) -> bool:
        return recipe in BASIC or self._wasted[recipe] <= _ROWS_SAVED_UP * self._allowance

    def charge(self, recipe: Recipe, columns: int, in_vain: bool) -> None:
        self._cells_left -= columns * recipe.height
        if in_vain:
            self._wasted[recipe] += columns
