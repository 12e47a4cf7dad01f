"""How hard to search at each effort, and the budget that keeps a search to it."""

from typing import NamedTuple

from tetrisprinter.convert.strips.strip import Recipe, recipes
from tetrisprinter.convert.strips.target import Target


class Breadth(NamedTuple):
    recipes: tuple[Recipe, ...]  # Among tries with equal lines, the first listed goes first.
    most_states: int  # A sweep takes this many states from one column to the next.
    allowance: int  # How much of a row's width, in percent, a recipe may sweep in vain.
    tries: int = 1  # The tries that a row gets, counted from the first one that succeeds.
    fixed_tries: int = 3  # Fixed colors get more, as the next strip depends more on this one.


class Effort(NamedTuple):
    breadths: tuple[Breadth, ...]  # Each is a search of the whole picture, and the best one counts.
    racers: int = 1  # How many sharings of fixed colors race.


BASIC = recipes("PSSSSp PSSSp PSSp PSp Pp")  # These are always tried.
_TALL = recipes("PSSSSPp PSSSPp PSSPp PSPp PPp")
_TALLER = recipes("PSSSPPp PPSSSPp PPSSSp PSSPSp PSSPSSp")
_TALLEST = recipes("PPSSSPPp PPSSSSPp PSSPPp PPSSPp PSPSSp")
# Rows of lone pixels need these, and so may the top row, to make its cells divide by 4.
_DEEP = recipes("PSSSSSp PSSSSSPp PSSSSSSp")

_QUICK = Breadth(_TALL + BASIC + _DEEP, 24, 8, fixed_tries=1)
_NORMAL = Breadth(_TALLER + _TALL + BASIC + _DEEP, 40, 100)
_WIDE = Breadth(_TALLEST + _TALLER + _TALL + BASIC + _DEEP, 200, 200, 4, 6)

EFFORTS = {
    "fast": Effort((_QUICK,)),
    "normal": Effort((_NORMAL,)),
    "best": Effort((_NORMAL, _WIDE), racers=8),  # A wider search does not win on every picture.
}


_ROWS_SAVED_UP = 5  # An unspent allowance adds up over this many rows at most.
LARGE_WELL = 4000  # Past this many cells, the allowance for a row shrinks, and strips may leap.


class Budget:
    """Most tries fail, and which recipes can succeed depends on the picture.

    So a recipe that is not basic has an allowance for sweeps that come to nothing, and is passed
    over while that is spent.
    """

    def __init__(self, breadth: Breadth, target: Target) -> None:
        cells = max(target.inks.size, LARGE_WELL)
        self._allowance = breadth.allowance * target.width * LARGE_WELL // (100 * cells)
        self._wasted = dict.fromkeys(breadth.recipes, 0)

    def begin_row(self) -> None:
        for recipe, wasted in self._wasted.items():
            self._wasted[recipe] = max(0, wasted - self._allowance)

    def allows(self, recipe: Recipe) -> bool:
        return recipe in BASIC or self._wasted[recipe] <= _ROWS_SAVED_UP * self._allowance

    def charge(self, recipe: Recipe, columns: int) -> None:
        self._wasted[recipe] += columns
