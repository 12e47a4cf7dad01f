"""The colors of words: a named set, or a set that is taken from a picture."""

from collections.abc import Sequence
from typing import NamedTuple

from tetrisprinter.game import Color
from tetrisprinter.system.errors import OptionError

_WHITE: Color = (255, 255, 255)
_NIGHT: Color = (24, 24, 48)
# Contrast ratios as WCAG measures them. It asks 3 of shapes, and 4.5 or better 7 of small text.
_VISIBLE, _READABLE, _EASY = 3, 4.5, 7


class Inks(NamedTuple):
    """Letters shade from `light` to `deep`, like an arcade game's title."""

    light: Color
    deep: Color
    trim: Color  # Of the border and of hearts.
    backing: Color  # Behind the letters, where the well must not show.


WORD_COLORS = {
    "gold": Inks((255, 236, 140), (255, 168, 40), (240, 48, 104), (48, 56, 168)),
    "ice": Inks((240, 252, 255), (120, 208, 252), (64, 120, 248), (24, 40, 112)),
    "lime": Inks((228, 252, 148), (112, 224, 72), (0, 168, 120), (16, 72, 64)),
    "pink": Inks((255, 232, 244), (255, 148, 204), (224, 56, 136), (88, 24, 104)),
    "fire": Inks((255, 220, 72), (255, 128, 40), (232, 48, 24), (96, 16, 32)),
    "white": Inks(_WHITE, _WHITE, (168, 176, 192), (64, 68, 88)),
}


def named_inks(name: str) -> Inks:
    if name not in WORD_COLORS:
        raise OptionError(f"color cannot be {name!r}", f"give one of {', '.join(WORD_COLORS)}")
    return WORD_COLORS[name]


def inks_from(palette: Sequence[Color]) -> Inks:
    """Light letters on a dark backing, as colorful as still reads well.

    A picture with too little contrast of its own gains one color: white or a night blue.
    """
    darkest, lightest = min(palette, key=_luminance), max(palette, key=_luminance)
    if contrast(darkest, lightest) < _READABLE:
        pairs = (darkest, _WHITE), (_NIGHT, lightest)
        darkest, lightest = max(pairs, key=lambda pair: contrast(*pair))

    def most_colorful(ratio: float) -> Color:
        usable = (color for color in palette if contrast(color, darkest) >= ratio)
        return max(usable, key=lambda color: max(color) - min(color), default=lightest)

    return Inks(lightest, most_colorful(_EASY), most_colorful(_VISIBLE), darkest)


def contrast(one: Color, other: Color) -> float:
    """From 1 for the same brightness to 21 for black and white."""
    low, high = sorted(map(_luminance, (one, other)))
    return (high + 0.05) / (low + 0.05)


def _luminance(color: Color) -> float:
    red, green, blue = (float((level / 255) ** 2.2) for level in color)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
