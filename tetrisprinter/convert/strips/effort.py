"""How hard to search, by effort and by the size of the picture."""

from typing import NamedTuple

from tetrisprinter.convert.strips.layout import Layout, layouts


class Breadth(NamedTuple):
    layouts: tuple[Layout, ...]  # Among tries with equal lines, the first listed goes first.
    most_states: int  # That a sweep carries from one column to the next.
    allowance: int  # The columns that a tall layout may sweep in vain, for each 100 of a row.
    stages: int = 1  # How many tries each row gets, counted from the first that succeeds.


class Effort(NamedTuple):
    breadths: tuple[Breadth, ...]  # Each is a search of the whole picture, and the best one counts.
    racers: int  # How many sharings of fixed colors race,
    race_rows: int  # and over how many rows.


# The deep ones are for rows of lone pixels and for the top row, where arithmetic sets the lines.
_DEEP = "PSSSSSSp PSSSSSPp PSSSSSp"
_SHORT = "PSSSSPp PSSSPp PSSSSp PSSPp PSSSp PSPp PSSp PPp PSp Pp"
_TALL = "PSSSPPp PPSSSPp PPSSSp PSSPSp"
_TALLEST = "PPSSSPPp PPSSSSPp PSSPSSp PSSPPp PPSSPp PSPSSp"

_QUICK = Breadth(layouts(f"{_DEEP} {_SHORT}"), 80, 15)
_NORMAL = Breadth(layouts(f"{_DEEP} {_TALL} {_SHORT}"), 150, 80)
_WIDE = Breadth(layouts(f"{_DEEP} {_TALLEST} {_TALL} {_SHORT}"), 500, 200, 4)

_EFFORTS = {
    "fast": Effort((_QUICK,), 1, 0),
    "normal": Effort((_NORMAL,), 4, 8),
    "best": Effort((_NORMAL, _WIDE), 8, 32),  # A wider search does not win on every picture.
}

# In a well of more cells than this, allowances shrink so that their total stays the same.
_FULL_ALLOWANCE_CELLS = 4000


def effort_for(name: str, cells: int) -> Effort:
    effort, size = _EFFORTS[name], max(cells, _FULL_ALLOWANCE_CELLS)
    breadths = tuple(
        breadth._replace(allowance=breadth.allowance * _FULL_ALLOWANCE_CELLS // size)
        for breadth in effort.breadths
    )
    return effort._replace(breadths=breadths)
