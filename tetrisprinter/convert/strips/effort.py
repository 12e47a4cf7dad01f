"""How hard to search, by effort."""

from typing import NamedTuple

from tetrisprinter.convert.strips.recipe import Recipe, recipes


class Breadth(NamedTuple):
    recipes: tuple[Recipe, ...]  # Among tries with equal lines, the first listed goes first.
    most_states: int  # That a sweep keeps, when it has twice as many.
    allowance: int  # The columns that a recipe may sweep in vain, for each 100 of a row.
    cells: int  # How many the sweeps may visit in all, before low strips are tried first.
    tries: int = 1  # How many each row gets, counted from the first that succeeds.
    fixed_tries: int = 3  # With fixed colors, the next strip depends far more on what is missing.


class Effort(NamedTuple):
    breadths: tuple[Breadth, ...]  # Each is a search of the whole picture, and the best one counts.
    racers: int = 1  # How many sharings of fixed colors race.


BASIC = recipes("PSSSSp PSSSp PSSp PSp Pp")  # These are always tried.
_TALL = recipes("PSSSSPp PSSSPp PSSPp PSPp PPp")
_TALLER = recipes("PSSSPPp PPSSSPp PPSSSp PSSPSp")
_TALLEST = recipes("PPSSSPPp PPSSSSPp PSSPSSp PSSPPp PPSSPp PSPSSp")
# For rows of lone pixels, and for the top row, where arithmetic sets the lines.
_DEEP = recipes("PSSSSSp PSSSSSPp PSSSSSSp")

_QUICK = Breadth(_TALL + BASIC + _DEEP, 100, 8, 60_000, fixed_tries=1)
_NORMAL = Breadth(_TALLER + _TALL + BASIC + _DEEP, 250, 70, 100_000)
_WIDE = Breadth(_TALLEST + _TALLER + _TALL + BASIC + _DEEP, 800, 200, 1_000_000, 4, 6)

EFFORTS = {
    "fast": Effort((_QUICK,)),
    "normal": Effort((_NORMAL,)),
    "best": Effort((_NORMAL, _WIDE), racers=8),  # A wider search does not win on every picture.
}
