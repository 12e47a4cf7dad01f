"""Where a sprite stands: the well's width, the picture's left column, and each cell's ink."""

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.game import ARTICLE_WIDTH, Shape
from tetrisprinter.sprite.model import Sprite

MARGIN = 2  # A flat J or L cannot leave a lone square nearer to a wall.

# An ink is an index into the sprite's palette, or one of these. Any piece may leave a spacer.
EMPTY, SPACER = -1, -2

Inks = NDArray[np.int32]
Placement = tuple[Shape, int]  # A shape, and the column of its left side.


def well_width(sprite: Sprite) -> int:
    """The least 4n + 1 with room for margins. At that width, four lines take whole pieces."""
    return max(ARTICLE_WIDTH, (sprite.width + 2 * MARGIN + 2) // 4 * 4 + 1)


def picture_left(sprite: Sprite, width: int) -> int:
    """The column at which the sprite starts, in the middle of a well of `width`."""
    return (width - sprite.width) // 2


def well_inks(sprite: Sprite, width: int, left: int) -> Inks:
    """What the finished well holds, bottom row first.

    A blank row gets a spacer beside the picture, if there is a margin. Blank rows at the top,
    which only an animation has, hold nothing up and are left out.
    """
    index = {color: ink for ink, color in enumerate(sprite.palette)}
    top = next(y for y, row in enumerate(sprite.pixels) if any(row))
    rows = sprite.pixels[top:][::-1]
    inks = np.full((len(rows), width), EMPTY, np.int32)
    spacer = left - 1 if left else sprite.width
    for line, row in zip(inks, rows, strict=True):
        line[left : left + sprite.width] = [index[color] if color else EMPTY for color in row]
        if not any(row) and spacer < width:
            line[spacer] = SPACER
    return inks
