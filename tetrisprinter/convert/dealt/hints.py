"""Costs that a beam adds to the network's score, for dangers too far apart for it to see.

They matter most around lone pixels. All that lies above one must grow out of that one square, and
all of those lines must be finished there too, as nothing else holds a last piece up.
"""

import numpy as np

from tetrisprinter.convert.dealt.needs import ANY_TYPE, BRIDGE, CEILING, FOOTED, Shorts
from tetrisprinter.convert.dealt.skyline import DONE, WALL, Flags, Ints

_STRANDED_CELL = 18
_SHAFT = 4  # Times the square of each column's depth.
_TOWER = 100  # For each line of the highest column.
_URGENT_CELL = 22
# By kind of bridge. Up to four columns can be crossed without waiting for an S or a Z.
_URGENCY = np.array([0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3])


def hints(heights: Shorts, needs: Shorts) -> Ints:
    """A cost for each skyline. All have the same `needs`."""
    costs = _STRANDED_CELL * _stranded(np.minimum(heights, 0), needs & FOOTED > 0)
    if (needs & CEILING).any():
        # The game's last pieces need a level place to go.
        costs += _SHAFT * (np.minimum(heights + 3, 0) ** 2).sum(axis=1)
        return costs
    pixels = needs & ANY_TYPE > 0
    costs += _STRANDED_CELL * _stranded(np.maximum(heights, DONE), pixels)
    costs += _TOWER * np.where(heights == WALL, 0, heights).max(axis=1).clip(4).astype(np.intp)
    # A long bridge should start early, while there is room below it for the unwanted pieces.
    urgency = _URGENCY[needs // BRIDGE]
    beside = np.maximum(np.roll(urgency, 1), np.roll(urgency, -1))
    urgency += pixels * (beside + (beside > 1))
    costs += _URGENT_CELL * ((DONE - heights).clip(0, 5) @ urgency)
    return costs


def _stranded(heights: Shorts, supports: Flags) -> Ints:
    """The empty cells in lines that are already filled over all the `supports`."""
    cells: Ints = (heights[:, supports].min(axis=1, keepdims=True) - heights).clip(0).sum(axis=1)
    return cells
