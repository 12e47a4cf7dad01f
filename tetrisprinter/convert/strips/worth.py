"""What it is worth to print a pixel from below, with the strip of the row before."""

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.placing import EMPTY, Inks
from tetrisprinter.convert.sharing import Sharing

Worth = NDArray[np.int32]

CELL_PRICE = 20  # Of clearing one cell, in the units of worth.


def worth_of(inks: Inks, sharing: Sharing | None) -> Worth:
    """A pixel is worth printing from below in so far as it would be awkward from above."""
    runs = np.cumsum(inks != np.roll(inks, 1, axis=1)).reshape(inks.shape)
    worth = 10 + 20 // np.bincount(runs.flat)[runs]
    worth += 10 * (np.roll(inks, 1, axis=0) == EMPTY)
    worth += 15 * (np.roll(inks, -1, axis=0) != inks)
    return np.where(inks == EMPTY, 0, worth).astype(np.int32)
