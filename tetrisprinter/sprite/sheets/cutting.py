"""What the ways of cutting a sheet work on, and what they give."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from tetrisprinter.game import Color
from tetrisprinter.sprite.arrays import Bytes, Integers, Mask
from tetrisprinter.sprite.margins import NOISE
from tetrisprinter.sprite.masks import Window, gaps, near

LEAST_SIDE = 8  # Of a sprite's cell.
BIG = 0.35  # Of the typical area. A smaller part may belong to another.

TONES = 8

_SCANS = 256


class Ink(NamedTuple):
    """A picture's subjects."""

    shown: Mask
    fill: Mask  # Where they have a color other than their outline's.
    tones: Bytes  # Their brightness, from 1 to TONES. It is 0 where nothing is shown.

    @classmethod
    def of(cls, image: Image.Image, shown: Mask) -> "Ink":
        outline = _outline(image, shown)
        fill = shown & ~near(image, outline, NOISE) if outline else shown
        if 4 * np.count_nonzero(fill) < np.count_nonzero(shown):
            fill = shown
        gray = image.convert("L").point([1 + level * TONES // 256 for level in range(256)])
        return cls(shown, fill, np.asarray(gray) * shown)

    def transposed(self) -> "Ink":
        return Ink(self.shown.T, self.fill.T, self.tones.T)


class Cutting(NamedTuple):
    """Pieces in reading order."""

    boxes: Integers  # Left, top, right, bottom.
    origins: Integers  # The points that coincide when the pieces are frames of an animation.
    touching: bool  # Whether any cut goes through ink.
    cell: tuple[int, int] | None = None  # The size of the cells, if they tile the picture.
    owners: Integers | None = None  # Each pixel's piece, from 1, if boxes may overlap.

    def window(self, index: int) -> Window:
        return window_at(self.boxes[index])

    def clear_of_others(self, index: int) -> Mask:
        left, top, right, bottom = self.boxes[index]
        if self.owners is None:
            return np.ones((bottom - top, right - left), bool)
        return np.isin(self.owners[self.window(index)], (0, index + 1))


def window_at(box: Integers) -> Window:
    left, top, right, bottom = box
    return slice(top, bottom), slice(left, right)


def typical_area(areas: Integers) -> int:
    """The area of the part that a typical pixel is in. Specks cannot sway it."""
    ordered = np.sort(areas, axis=None)
    sums = np.cumsum(ordered)
    return int(ordered[np.searchsorted(sums, sums[-1] // 2)])


def _outline(image: Image.Image, shown: Mask) -> Color | None:
    """The color that rims most of what is shown, if one does."""
    rows = range(0, image.height, 1 + image.height // _SCANS)
    colors = np.concatenate([np.asarray(image.crop((0, y, image.width, y + 1))) for y in rows])
    scans = np.pad(shown[rows], ((0, 0), (1, 1)))
    edge = colors[scans[:, 1:-1] & ~(scans[:, :-2] & scans[:, 2:])][:, :3]
    if not len(edge):
        return None
    red, green, blue = (typical := np.sort(edge, axis=0)[len(edge) // 2]).tolist()
    return (red, green, blue) if (gaps(edge, typical) <= NOISE).mean() >= 0.4 else None
