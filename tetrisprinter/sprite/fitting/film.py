"""Frames side by side as one picture, each in a window of a film.

###############     The film's lines are outside the frames' boxes. They leave the picture
#      #      #     no empty margin, which would be trimmed from under the boxes, and no
#  AB  #  CD  #     blank row, which Tetris cannot hold. They take the darkest of the frames'
#      #      #     own colors, so a picture in three colors stays in three.
###############
"""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from tetrisprinter.game import Color, Frame
from tetrisprinter.sprite.model import USUAL_SIDE

_LONGEST = 5  # A film that is more times as wide as high folds into rows.


def capacity(size: tuple[int, int], gap: int = 0) -> int:
    """How many frames of this size can print, with `gap` pixels between each and the lines."""
    return _fitting(size[0], gap) * _fitting(size[1], gap)


def joined(
    images: Sequence[Image.Image], delays: Sequence[int], line: Color
) -> tuple[Image.Image, tuple[Frame, ...]]:
    """The picture, and the box of each frame in it. The frames must be within `capacity`."""
    size, count = images[0].size, len(images)
    # A subject that touched the lines would run into them. A frame that is full has no such edge.
    gap = int(images[0].mode == "RGBA" and capacity(size, gap=1) >= count)
    across, down = (length + 2 * gap + 1 for length in size)
    columns = _columns(count, size, gap)
    picture = Image.new("RGBA", (columns * across + 1, -(-count // columns) * down + 1))
    frames = []
    for index, (image, delay) in enumerate(zip(images, delays, strict=True)):
        x, y = index % columns * across, index // columns * down
        ImageDraw.Draw(picture).rectangle((x, y, x + across, y + down), outline=line)
        frames.append(Frame(x + 1 + gap, y + 1 + gap, *size, delay))
        picture.paste(image, frames[-1][:2])
    return picture, tuple(frames)


def _fitting(length: int, gap: int) -> int:
    return (USUAL_SIDE - 1) // (length + 2 * gap + 1)


def _columns(count: int, size: tuple[int, int], gap: int) -> int:
    """Few rows, and few places left empty in the last."""
    width, height = size

    def flaws(columns: int) -> tuple[bool, bool, int, int]:
        rows = -(-count // columns)
        too_long = columns * width > _LONGEST * rows * height
        return rows > _fitting(height, gap), too_long, 2 * (rows * columns - count) + rows, rows

    return min(range(1, min(count, _fitting(width, gap)) + 1), key=flaws)
