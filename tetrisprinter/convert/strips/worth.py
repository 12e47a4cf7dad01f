"""What it is worth to print a pixel from below, with the strip of the row before.

A pixel is worth the more, the more awkward it would be to print from above. All are whole numbers.
"""

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.placing import EMPTY, Inks
from tetrisprinter.convert.sharing import Sharing

Worth = NDArray[np.int32]

_ANY_PIXEL = 10
_A_RUN = 20  # Shared among a run of one color, for each run needs a piece of its own.
_FLOATING = 10  # With no pixel below it.
_CAPPED = 15  # With no pixel of its color above it, that a piece could print along with it.
_STRANDED = 60  # Floating, and of a color that neither J nor L has: only those hook from above.


def worth_of(inks: Inks, sharing: Sharing | None) -> Worth:
    framed = np.pad(inks, 1, constant_values=EMPTY)
    below, above, left = framed[:-2, 1:-1], framed[2:, 1:-1], framed[1:-1, :-2]
    runs = np.cumsum(inks != left).reshape(inks.shape)
    floating = below == EMPTY
    worth = _ANY_PIXEL + _A_RUN // np.bincount(runs.flat)[runs]
    worth += _FLOATING * floating + _CAPPED * (above != inks)
    if sharing:
        worth += _STRANDED * (floating & (inks >= 0) & ~np.isin(inks, [sharing["J"], sharing["L"]]))
    return np.where(inks == EMPTY, 0, worth).astype(np.int32)
