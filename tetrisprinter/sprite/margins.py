"""Closing in on a subject that sits in wide margins, transparent or flat."""

from statistics import median_low

from PIL import Image

from tetrisprinter.game import Color
from tetrisprinter.sprite.model import MAX_SIDE

NOISE = 24  # How far compression may move a channel of a flat color.


def close_in(image: Image.Image) -> tuple[Image.Image, int]:
    """Return the subject with a little of its margins, and the subject's longer side.

    The margin that stays shows the subject's outer edges, and that there is a backdrop.
    """
    box = image.getbbox() if image.mode == "RGBA" else _unlike_border(image)
    if box is None:
        return image, max(image.size)
    left, top, right, bottom = box
    side = max(right - left, bottom - top)
    keep = max(4, side // 4)
    left, top = max(0, left - keep), max(0, top - keep)
    box = left, top, min(image.width, right + keep), min(image.height, bottom + keep)
    return image if box == (0, 0, *image.size) else image.crop(box), side


def border_color(image: Image.Image) -> tuple[Color, list[int]]:
    """The typical color along an RGB image's border, and how far its pixels stray, least first."""
    width, height = image.size
    sides = (0, 0, width, 1), (0, height - 1, width, height), (0, 0, 1, height)
    data = b"".join(image.crop(box).tobytes() for box in (*sides, (width - 1, 0, width, height)))
    channels = data[0::3], data[1::3], data[2::3]
    red, green, blue = map(median_low, channels)
    pixels = zip(*channels, strict=True)
    gaps = sorted(max(abs(r - red), abs(g - green), abs(b - blue)) for r, g, b in pixels)
    return (red, green, blue), gaps


def _unlike_border(image: Image.Image) -> tuple[int, int, int, int] | None:
    if max(image.size) <= MAX_SIDE:
        return None
    color, gaps = border_color(image)
    if gaps[len(gaps) // 2] > NOISE // 4:
        return None
    # Faint marks count too, unless they could be the ripples that compression leaves by an edge.
    slack = 2 if gaps[-1] <= 2 and image.getcolors(256) else NOISE
    return image.point(
        [abs(v - channel) > slack for channel in color for v in range(256)]
    ).getbbox()
