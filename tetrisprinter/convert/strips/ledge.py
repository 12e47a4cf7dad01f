"""The well between two strips."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from tetrisprinter.convert.strips.order import Tiling
from tetrisprinter.convert.strips.target import Cells, Target
from tetrisprinter.game import Drop


class Platform(NamedTuple):
    row: int  # Its lowest.
    key: Drop  # The piece that will clear it.


@dataclass(frozen=True, eq=False)
class Ledge:
    """The picture rows below `row` are finished, and `printed` has that row's pixels in place.

    `leftover` is scaffolding that lies on the highest picture row with a square in it. Only the
    last resort leaves any. `missing` is the worth of the pixels that `row` still lacks.
    """

    target: Target
    row: int
    printed: Cells
    leftover: Cells
    lines: int = 0
    missing: int = 0
    before: "Ledge | None" = None
    tiling: Tiling | None = None  # Of the strip that led here from `before`.
    platform: Platform | None = None  # One that `target` includes.

    @classmethod
    def empty(cls, target: Target) -> "Ledge":
        return cls(target, 0, np.zeros(target.width, bool), np.zeros(target.width, bool))

    @property
    def unprinted(self) -> Cells:
        return self.target.pixels(self.row) & ~self.printed

    @property
    def is_at_top(self) -> bool:
        return self.row == self.target.height

    def settled(self) -> "Ledge":
        """The same well, on the next row if this one is finished."""
        if self.is_at_top or self.unprinted.any():
            return self
        return replace(self, row=self.row + 1, printed=np.zeros_like(self.printed))

    def tilings(self) -> list[Tiling]:
        """Those of all the strips from the empty well to here."""
        found, ledge = [], self
        while ledge.before and ledge.tiling:
            found.append(ledge.tiling)
            ledge = ledge.before
        return found[::-1]
