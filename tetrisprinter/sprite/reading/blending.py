"""Laying one layer over another. The rounding is Aseprite's, so that colors match its exports."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Levels = NDArray[np.int32]  # From 0 to 255.
NORMAL = 0


def _times(one: Levels, other: Levels | int) -> Levels:
    """The product of two levels, where 255 stands for 1."""
    product: Levels = one * other + 128
    return (product + (product >> 8)) >> 8


def _divided(under: Levels, over: Levels) -> Levels:
    quotient = (255 * under + over // 2) // np.maximum(over, 1)
    return np.asarray(np.minimum(quotient, 255))


def _screen(under: Levels, over: Levels) -> Levels:
    return under + over - _times(under, over)


def _hard_light(under: Levels, over: Levels) -> Levels:
    return np.where(over < 128, _times(under, 2 * over), _screen(under, 2 * over - 255))


def _soft_light(under: Levels, over: Levels) -> Levels:
    base, light = under / 255, 2 * over / 255 - 1
    lifted = np.where(base <= 0.25, ((16 * base - 12) * base + 4) * base, np.sqrt(base))
    change = light * np.where(light <= 0, base * (1 - base), lifted - base)
    return np.asarray(255 * (base + change) + 0.5, np.int32)


# By their numbers in the file. 12 to 15, which mix the channels, are not implemented.
BLEND_MODES: dict[int, Callable[[Levels, Levels], Levels]] = {
    NORMAL: lambda under, over: over,
    1: _times,  # Multiply
    2: _screen,
    3: lambda under, over: _hard_light(over, under),  # Overlay
    4: np.minimum,  # Darken
    5: np.maximum,  # Lighten
    6: lambda under, over: _divided(under, 255 - over),  # Color dodge
    7: lambda under, over: 255 - _divided(255 - under, over),  # Color burn
    8: _hard_light,
    9: _soft_light,
    10: lambda under, over: abs(under - over),  # Difference
    11: lambda under, over: under + over - 2 * _times(under, over),  # Exclusion
    16: lambda under, over: np.minimum(under + over, 255),  # Addition
    17: lambda under, over: np.maximum(under - over, 0),  # Subtract
    18: _divided,
}
_BAND_PIXELS = 2**18  # Blending a band at a time keeps the working arrays small.


def lay_over(canvas: NDArray[np.uint8], layer: NDArray[np.uint8], opacity: int, mode: int) -> None:
    """Change `canvas`. Both are RGBA, and of one size."""
    rows = max(1, _BAND_PIXELS // max(1, canvas.shape[1]))
    for top in range(0, len(canvas), rows):
        under, over = canvas[top : top + rows], layer[top : top + rows]
        shown = over[..., 3] > 0
        if mode == NORMAL and opacity == 255:  # Most pixels just cover what is under them.
            solid = over[..., 3] == 255
            np.copyto(under, over, where=solid[..., None])
            shown &= ~solid
        if shown.any():
            pixels = under[shown].astype(np.int32), over[shown].astype(np.int32)
            under[shown] = _blended(*pixels, opacity, mode)


def _blended(under: Levels, over: Levels, opacity: int, mode: int) -> Levels:
    """Each has a row for a pixel. A mode counts only as far as there is something under it."""
    base, base_alpha, color = under[:, :3], under[:, 3:], over[:, :3]
    cover = _times(over[:, 3:], opacity)
    alpha = base_alpha + cover - _times(base_alpha, cover)

    def covered_with(paint: Levels) -> Levels:
        return base + ((paint - base) * cover / np.maximum(alpha, 1)).astype(np.int32)

    result = covered_with(color)
    if mode != NORMAL:
        mixed = covered_with(BLEND_MODES[mode](base, color))
        for share in (base_alpha, _times(base_alpha, cover)):
            result = result + _times(mixed - result, share)
    return np.hstack([result, alpha])
