"""Soft alpha → pixels that are there or not, for pixel art."""

import numpy as np
from PIL import Image

from tetrisprinter.sprite.masks import HALF, Mask, cut_out, grown

_SOLID = 232
_BLUR_LEVELS = 12  # A blur has many levels of alpha. An artist's glass or smoke has few.


def hardened(image: Image.Image) -> Image.Image:
    """RGB if nothing is transparent, and else RGBA with nothing hidden in it."""
    if image.mode == "RGB":
        return image
    gone = np.asarray(image.getchannel("A")) < HALF
    return cut_out(image, gone) if gone.any() else image.convert("RGB")


def soft_shadow(image: Image.Image) -> Mask | None:
    """All that is not solid, if a blurred shadow or glow would show beyond the solid subject."""
    alpha = image.getchannel("A")
    if alpha.getcolors(_BLUR_LEVELS):
        return None
    solid, shown = np.asarray(alpha) >= _SOLID, np.asarray(alpha) >= HALF
    return ~solid if solid.any() and (shown & ~grown(solid, 2)).any() else None
