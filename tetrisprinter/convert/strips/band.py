"""A band of the picture's rows: each cell's ink, and what printing it early is worth.

A band is printed from a flat start to a flat finish, so it needs to know only the row that it
stands on. Bands can therefore be planned at the same time. Each cut between them costs about three
lines, so only a large picture is cut, and where depends on nothing but the picture.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.placing import EMPTY, Inks
from tetrisprinter.convert.sharing import Sharing

Cells = NDArray[np.bool_]
Worth = NDArray[np.int32]

# A pixel is worth more the more awkward it would be to print from above. These parts add up.
_ANY_PIXEL = 10
_A_RUN = 20  # The pixels in a run of one color share this, since each run needs its own piece.
_FLOATING = 10  # There is no pixel below it.
_CAPPED = 15  # The pixel above it has another color, so no piece can print both.
_STRANDED = 60  # It floats, and neither J nor L has its color. Only those two hook in from above.

MOST_CELLS = 20_000  # A picture's bands are doubled until their mean size is no more than this.
_WORK_A_RUN = 8  # A run of one color takes as long to plan as this many cells.


@dataclass(frozen=True, eq=False)
class Band:
    """`inks` are by row and column, bottom row first. Without a `sharing`, pieces are painted."""

    inks: Inks
    sharing: Sharing | None
    ground: Cells | None = None  # The squares of the row beneath, unless that is the floor.

    @property
    def height(self) -> int:
        return len(self.inks)

    @property
    def width(self) -> int:
        return int(self.inks.shape[1])

    @cached_property
    def squares(self) -> int:
        return int((self.inks != EMPTY).sum())

    @cached_property
    def worth(self) -> Worth:
        """What it is worth to print each pixel from below, with the strip of the row before."""
        inks, framed = self.inks, np.pad(self.inks, 1, constant_values=EMPTY)
        below, above, left = framed[:-2, 1:-1], framed[2:, 1:-1], framed[1:-1, :-2]
        runs = np.cumsum(inks != left).reshape(inks.shape)
        floating = below == EMPTY
        worth = _ANY_PIXEL + _A_RUN // np.bincount(runs.flat)[runs]
        worth += _FLOATING * floating + _CAPPED * (above != inks)
        if self.sharing:
            hooks = [self.sharing["J"], self.sharing["L"]]
            worth += _STRANDED * (floating & (inks >= 0) & ~np.isin(inks, hooks))
        return np.where(inks == EMPTY, 0, worth).astype(np.int32)

    def pixels(self, row: int) -> Cells:
        """The columns that a finished row fills. Row -1 is the ground."""
        if row < 0 and self.ground is not None:
            return self.ground
        if not 0 <= row < self.height:
            return np.full(self.width, row < 0)
        filled: Cells = self.inks[row] != EMPTY
        return filled


def bands_of(inks: Inks, sharing: Sharing | None) -> list[Band]:
    """From the floor up, bands that take about equally long to plan."""
    count = 1 << ((inks.size - 1) // MOST_CELLS).bit_length()
    runs = (inks[:, 1:] != inks[:, :-1]).sum(axis=1)
    work = np.cumsum(inks.shape[1] + _WORK_A_RUN * runs)
    cuts = {0, len(inks), *work.searchsorted(work[-1] * np.arange(count) // count).tolist()}
    return [
        Band(inks[low:high], sharing, inks[low - 1] != EMPTY if low else None)
        for low, high in pairwise(sorted(cuts))
    ]
