"""A press of the mouse on a picture, which ends as a click or as a box."""

import math
from collections.abc import Sequence

from pygame import Rect

from tetrisprinter.sprite.options import Crop

Spot = tuple[float, float]

_LEAST_SHARE = 0.015  # Of the picture's side. A hand that clicks may move this far.


class Drag:
    """Spots are in the pixels of a file of this `size`. A box snaps to a sheet's `cells`."""

    def __init__(self, start: Spot, size: tuple[int, int], cells: Sequence[Crop]) -> None:
        self._cells = cells
        self.start = self.end = start
        self._slack = _LEAST_SHARE * max(size)

    @property
    def box(self) -> Crop | None:
        """X, Y, width and height, or None while it is still a click."""
        if math.dist(self.start, self.end) < self._slack:
            return None
        (left, right), (top, bottom) = map(sorted, zip(self.start, self.end, strict=True))
        x, y = math.floor(left), math.floor(top)
        width, height = math.ceil(right) - x, math.ceil(bottom) - y
        box = Rect(x, y, width, height)
        covered = [cell for cell in map(Rect, self._cells) if box.collidepoint(cell.center)]
        # A drag that stays inside one cell, and takes under half of it, is after a detail.
        area = sum(cell.width * cell.height for cell in covered)
        if covered and not (covered[0].contains(box) and 2 * width * height < area):
            box = covered[0].unionall(covered)
        return (box.x, box.y, box.width, box.height) if box.width and box.height else None
