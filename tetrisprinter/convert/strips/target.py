"""The picture as the planner sees it: each cell's ink, and what printing it early is worth."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.placing import EMPTY, Inks
from tetrisprinter.convert.sharing import Sharing
from tetrisprinter.convert.strips.worth import Worth, worth_of

Cells = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Target:
    """`inks` are by row and column, bottom row first. Without a `sharing`, pieces are painted."""

    inks: Inks
    sharing: Sharing | None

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
        return worth_of(self.inks, self.sharing)

    def pixels(self, row: int) -> Cells:
        """The columns that a finished row fills. Row -1 is the floor."""
        if not 0 <= row < self.height:
            return np.full(self.width, row < 0)
        filled: Cells = self.inks[row] != EMPTY
        return filled
