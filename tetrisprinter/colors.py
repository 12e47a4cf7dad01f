"""Colors: their text form, how far apart they look, and a background that shows them all."""

import math
from collections.abc import Iterable
from functools import cache

from tetrisprinter.game import Color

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

# Dark first: the well should look like the NES's black one where the picture allows it.
_BACKGROUNDS: tuple[Color, ...] = (
    (0, 0, 0),
    (24, 24, 64),
    (40, 44, 92),
    (72, 36, 88),
    (20, 68, 84),
    (56, 68, 124),
    (84, 84, 96),
    (104, 64, 112),
    (92, 112, 164),
)
_CLEARLY_APART = 140.0  # At 120, a black outline is hard to follow on navy.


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


def background_for(palette: Iterable[Color]) -> Color:
    """The darkest background on which every color shows. Older saved plans name it as theirs."""
    colors = set(palette)

    def contrast(background: Color) -> float:
        return min([_CLEARLY_APART, *(distance(background, color) for color in colors)])

    return max(_BACKGROUNDS, key=contrast)
