"""Colors: their text form, how far apart they look, and the color of the well."""

import math
from collections import Counter
from functools import cache

from tetrisprinter.game import Color, Pixels

BLACK: Color = (0, 0, 0)

# The two colors of each NES level, modulo 10.
_LEVELS = (
    ("3cbcfc", "0058f8"),
    ("b8f818", "00a800"),
    ("f878f8", "d800cc"),
    ("58d854", "0058f8"),
    ("58f898", "e40058"),
    ("6888fc", "58f898"),
    ("7c7c7c", "f83800"),
    ("a80020", "6844fc"),
    ("f83800", "0058f8"),
    ("fca044", "f83800"),
)

# Deep colors on which black still reads. The first that suits a picture is its well.
_DEEP_WELLS: tuple[Color, ...] = ((38, 46, 96), (24, 78, 88), (84, 44, 92), (76, 80, 96))
FAINT = 85.0  # A color this near to the well's is hard to see in it.
_FAINT_EDGE = 0.12  # The share of a picture's edge that may be faint in a black well.


def to_hex(color: Color) -> str:
    return "#" + bytes(color).hex()


def from_hex(text: str) -> Color:
    """Read `rrggbb` or `#rrggbb`; raise ValueError on anything else."""
    digits = text.removeprefix("#")
    if len(digits) != 6:
        raise ValueError(f"{text!r} is not six hex digits")
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue


@cache
def level_color(piece: str, level: int) -> Color:
    """Z and L take a level's first color, and the other pieces its second."""
    return from_hex(_LEVELS[level % len(_LEVELS)][piece not in "ZL"])


def distance(one: Color, other: Color) -> float:
    """How different two colors look, from 0 to 765. The eye weighs green most."""
    red, green, blue = (a - b for a, b in zip(one, other, strict=True))
    return math.sqrt(2 * red**2 + 4 * green**2 + 3 * blue**2)


def mix(color: Color, other: Color, share: float) -> Color:
    """`color`, moved `share` of the way to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(color, other, strict=True))
    return red, green, blue


def is_light(color: Color) -> bool:
    return distance(color, BLACK) > distance(color, (255, 255, 255))


def well_color(pixels: Pixels) -> Color:
    """Black, unless the picture's edge is dark. Then a deep color on which the edge shows."""
    blank = (None,) * len(pixels[0])
    edge = Counter(
        color
        for over, row, under in zip((blank, *pixels), pixels, (*pixels[1:], blank), strict=False)
        for left, color, right, up, down in zip(
            (None, *row), row, (*row[1:], None), over, under, strict=False
        )
        if color and not (left and right and up and down)
    )

    def faint_squares(well: Color) -> float:
        count = sum(count for color, count in edge.items() if distance(color, well) < FAINT)
        return max(count, _FAINT_EDGE * edge.total())

    return min((BLACK, *_DEEP_WELLS), key=faint_squares)


def spacer_color(well: Color) -> Color:
    """A color that can be seen in the well, but does not look like part of the picture."""
    return mix(well, BLACK, 0.12) if is_light(well) else mix(well, (200, 210, 255), 0.22)
