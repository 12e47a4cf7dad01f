"""A backdrop whose color changes smoothly: a gradient, or paper with a soft shadow on it.

Shading may be steep, but it bends gently, while a subject's edge bends sharply. So the backdrop is
the smooth region that the border reaches, and the few pixels between it and the edge.
"""

import numpy as np
from PIL import Image

from tetrisprinter.sprite.backdrops.holes import see_through
from tetrisprinter.sprite.margins import NOISE, border_color, border_line
from tetrisprinter.sprite.masks import (
    Bytes,
    Integers,
    Mask,
    border,
    from_border,
    gaps,
    grown,
    largest_part,
    parts,
    reached,
    rim,
)

_LEAST_SIDE = 8
_BEND, _STEP = 5, 14  # The most that shading bends or steps at a pixel, in any channel.
_BORDER_SHARE = 0.8
_FEW_COLORS = 24  # A shadow alone has more.
_SHADES = 512  # With more than crisp art and its shading have, the art's edges are soft.
_GLANCE = 10  # Pixels of each side.
_SHARP_SHARE = 0.8
_CREEP = 8  # Steps from the smooth region toward the edge, and into cracks.


def is_likely(image: Image.Image) -> bool:
    """A quick look, mostly at the border."""
    if min(image.size) < _LEAST_SIDE:
        return False
    # At any distance, a gradient's pixels are nearly in line. A photo's are not.
    width, height = image.size
    xs, ys = (np.arange(_GLANCE) * (length - 1) // (_GLANCE - 1) for length in image.size)
    places = np.stack([xs, width + xs, 2 * width + ys, 2 * width + height + ys])
    sides = np.asarray(border_line(image))[0, places]
    if (_bends(sides)[:, 1:-1] <= NOISE // 2).mean() < 0.65:
        return False
    _, strays = border_color(image)
    return strays[len(strays) * 9 // 10] > 0 or not image.getcolors(_FEW_COLORS)


def find(image: Image.Image, lossy: bool, everywhere: bool) -> Mask | None:
    """Where the shading shows. A flat backdrop is left for `flat`, which is more careful."""
    pixels = np.asarray(image)
    border_bends = np.sort(_bends(np.asarray(border_line(image))), axis=None)
    noise = max(2 * int(border_bends[len(border_bends) * 3 // 4]), 4 * lossy)
    bends = np.maximum(_bends(pixels), _bends(pixels.swapaxes(0, 1)).T)
    smooth = bends <= _BEND + noise
    core = _widest_at_border(smooth)
    if border(core).mean() < _BORDER_SHARE / 2:
        return None
    paper = np.array(border_color(image)[0], np.int16)
    depths = gaps(pixels, paper)
    is_gradient = bool(border(core & (depths > noise)).mean() > 0.1)
    if not is_gradient and not _has_shadow(pixels, paper, depths, core, noise):
        return None
    steps = gaps(pixels[1:], pixels[:-1]), gaps(pixels[:, 1:], pixels[:, :-1])
    gentle = [step <= _STEP + noise for step in steps]
    outside = _crept(core, *gentle)
    # With the whole border to go by, the gradient is known in narrow inlets and in holes too.
    fitting = (gaps(pixels, _spanned(pixels)) <= 2 + noise) & _is_unbroken(pixels)
    outside |= from_border(fitting | outside)
    if border(outside).mean() < _BORDER_SHARE or not _ends_at_a_subject(
        pixels, outside, is_gradient
    ):
        return None
    enclosed = _crept(reached((smooth | fitting) & ~outside, fitting), *gentle) & ~outside
    if not everywhere:
        soft = noise > 0 or not image.getcolors(_SHADES)
        enclosed = see_through(image, outside, enclosed, border_color(image)[0], soft)
    return outside | enclosed


def _is_unbroken(pixels: Bytes) -> bool:
    sides = pixels[[0, -1]], pixels[:, [0, -1]].swapaxes(0, 1)
    return all(_bends(pair).max() <= NOISE for pair in sides)


def _widest_at_border(smooth: Mask) -> Mask:
    """A subject that reaches the border is smooth inside too, but has less of the border."""
    labels = parts(smooth, diagonal=False).labels
    sides = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    return np.asarray(labels == 1 + np.bincount(sides, minlength=2)[1:].argmax())


def _bends(pixels: Bytes) -> Integers:
    """How far each pixel is from a straight line through its left and right neighbors, twice."""
    values = pixels.astype(np.int16)
    bends = gaps(values[:, 2:] + values[:, :-2], 2 * values[:, 1:-1])
    return np.pad(bends, ((0, 0), (1, 1)))


def _has_shadow(pixels: Bytes, paper: Integers, depths: Integers, core: Mask, noise: int) -> bool:
    """Whether the smooth region, away from any blurred edge, departs from the paper's color."""
    shaded = ~grown(~core, 3) & (depths > 1 + 2 * noise)
    if (count := int(shaded.sum())) <= rim(core).sum() // 4:
        return False
    # Grain can hide a soft edge. But a shadow is dark, and has all depths; paint has one.
    if noise and (pixels[shaded] > paper + noise).any(axis=1).mean() > 0.1:
        return False
    low, middle, high = np.sort(depths[shaded])[np.arange(1, 4) * count // 4].tolist()
    return bool(middle <= max(8, 4 * (high - low)))


def _spanned(pixels: Bytes) -> Integers:
    """The gradient that the four sides imply for every pixel between them."""
    height, width, _ = pixels.shape
    xs = np.arange(width, dtype=np.int32)[:, None]
    ys = np.arange(height, dtype=np.int32)[:, None, None]
    left, right = pixels[:, :1].astype(np.int32), pixels[:, -1:].astype(np.int32)
    across = left + ((right - left) * xs + width // 2) // width
    top, bottom = pixels[:1] - across[:1], pixels[-1:] - across[-1:]
    return np.asarray(across + top + ((bottom - top) * ys + height // 2) // height)


def _crept(region: Mask, down: Mask, across: Mask) -> Mask:
    """Grow a region a little, wherever a step down or across is gentle."""
    region = region.copy()
    for _ in range(_CREEP):
        region[1:] |= region[:-1] & down
        region[:-1] |= region[1:] & down
        region[:, 1:] |= region[:, :-1] & across
        region[:, :-1] |= region[:, 1:] & across
    return region


def _ends_at_a_subject(pixels: Bytes, outside: Mask, may_slope: bool) -> bool:
    """Whether what is left has some bulk, and an edge.

    On flat paper the edge must be a step: a long slope is a smooth enlargement, and no shadow.
    """
    if 500 * largest_part(~outside) < outside.size:
        return False
    sharp = []
    for turn in range(4):
        values, out = np.rot90(pixels, turn), np.rot90(outside, turn)
        ys, xs = np.nonzero(out[:, :-1] & ~out[:, 1:])
        last = out.shape[1] - 1
        # How much of the change has come about one, two and three pixels in.
        one, two, three = (
            gaps(values[ys, xs], values[ys, (xs + n).clip(max=last)]) for n in (1, 2, 3)
        )
        is_step = (one > three // 2) | (two >= three - three // 4)
        sharp.append((is_step | may_slope) & (np.maximum(one, two) > NOISE))
    return bool(np.concatenate(sharp).mean() >= _SHARP_SHARE)
