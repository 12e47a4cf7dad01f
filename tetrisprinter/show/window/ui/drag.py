"""A press of the mouse on a picture, which ends as a click or as a box."""

import math

from tetrisprinter.sprite.options import Crop

Spot = tuple[float, float]

_LEAST_SHARE = 0.015  # Of the picture's side. A hand that clicks may move this far.


class Drag:
    """Spots are in the pixels of a file of this `size`."""

    def __init__(self, start: Spot, size: tuple[int, int]) -> None:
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
        return (x, y, width, height) if width and height else None
