"""Finding the backdrop of an opaque image, and telling a sprite on a backdrop from a tile."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from PIL import Image

from tetrisprinter.game import Color
from tetrisprinter.sprite.arrays import Bytes, Mask
from tetrisprinter.sprite.margins import NOISE, border_color
from tetrisprinter.sprite.masks import border, from_border, grown, is_thin, largest_part
from tetrisprinter.sprite.palette import gap, name_of

_MAGENTA = (255, 0, 255)
_KEYS = (_MAGENTA, (255, 0, 220), (0, 255, 0), (101, 255, 0), (0, 255, 255))
_NEAR_KEY = 16  # Old hardware's magenta is f800f8, for one.
_DARK = 96
_PHOTO_SIDE = 512
_SPECK = 8


class Backdrop(NamedTuple):
    color: Color
    alpha: Image.Image  # 0 on the backdrop and 255 on the subject.


def of_art(image: Image.Image, slack: int) -> Backdrop | None:
    """Find the backdrop of pixel art whose colors are within `slack` of the artist's."""
    pixels = np.asarray(image)
    if min(image.size) < 3:
        return None
    corners = Counter(_color(pixels[y, x]) for y in (0, -1) for x in (0, -1))
    # A key color comes first, and light before dark, which is more often an outline.
    for color in sorted(corners, key=lambda c: (_is_key(c), corners[c], sum(c)), reverse=True):
        same = _within(pixels, color, slack // 2)
        if same.all():
            return None
        if not _is_key(color):
            outside = from_border(same)
            if _is_margin(outside, color) or _is_tight_backdrop(pixels, outside, same, color):
                return _backdrop(color, outside | _keyed_box(pixels, outside))
        elif corners[color] >= 2 or border(same).mean() >= 0.25 or color == _MAGENTA:
            return _backdrop(color, same)
    # Hardly anyone paints in pure magenta, so a patch of it is a key even away from the corners.
    keyed = _within(pixels, _MAGENTA, max(slack, 8))
    return _backdrop(_MAGENTA, keyed) if 0.02 <= keyed.mean() < 1 else None


def of_photo(image: Image.Image) -> Backdrop | None:
    """Find a flat backdrop round a picture that is going to shrink, such as a logo."""
    color, gaps = border_color(image)
    if gaps[len(gaps) * 3 // 4] > NOISE // 4:
        return None
    pixels = np.asarray(image.reduce(-(-max(image.size) // _PHOTO_SIDE)))
    same = _within(pixels, color, NOISE // 2)
    outside = same if _is_key(color) else from_border(same)
    # A backdrop ends at an edge. One that fades into the picture is a sky or a wall.
    rim = grown(outside) & ~outside
    fading = rim & ~grown(grown(~_within(pixels, color, NOISE)))
    if 4 * fading.sum() >= rim.sum() or _is_texture(outside):
        return None
    alpha = _backdrop(color, outside).alpha
    return Backdrop(color, alpha.resize(image.size, Image.Resampling.NEAREST))


def _is_margin(outside: Mask, color: Color) -> bool:
    """Whether `outside` runs all round a subject, and is not a tile's frame, mortar or ground."""
    if not border(outside).all():
        return False
    if name_of(color) == "white":
        return not (is_thin(outside) and _is_texture(outside))
    inner = outside[1:-1, 1:-1]
    # A frame is one pixel thick. A dark one may have round corners, or join lines inside.
    framed = (inner.mean() <= 0.1 or is_thin(outside)) if max(color) < _DARK else not inner.any()
    return not (framed or _is_texture(outside))


def _is_tight_backdrop(pixels: Bytes, outside: Mask, same: Mask, color: Color) -> bool:
    """Whether `outside` is what shows of a backdrop round a subject that reaches the border."""
    subject, share = ~outside, border(outside).mean()
    corners = outside[np.ix_([0, -1], [0, -1])].sum()
    if share == 1 or corners < 2 or subject[_box(subject)].all():
        return False
    if largest_part(subject) < 0.6 * subject.sum():
        return False
    if _within(pixels, color, NOISE)[grown(outside) & subject].mean() > 0.5:
        return False  # It fades into the picture, as a sky does.
    white = name_of(color) == "white"
    mostly_outside = outside.sum() >= (same & subject).sum()
    if _is_outlined(pixels, outside) and (white or mostly_outside):
        return True
    least_share = 0.25 if white else 0.4 if corners == 4 else 0.65
    return bool(mostly_outside and not is_thin(outside) and share >= least_share)


def _is_outlined(pixels: Bytes, outside: Mask) -> bool:
    """Whether one color rims the subject: a dark one, or any that runs along the border too."""
    subject = ~outside
    rim = grown(outside) & subject
    ink = Counter(map(_color, pixels[rim])).most_common(1)[0][0]
    inked = _within(pixels, ink, 0)
    if max(ink) >= _DARK:
        rim |= subject & ~np.pad(subject[1:-1, 1:-1], 1)
    has_fill = (subject & ~inked & ~_within(pixels, _color(pixels[outside][0]), 0)).any()
    return bool(has_fill and inked[rim].mean() >= 0.85)


def _is_texture(outside: Mask) -> bool:
    """Whether what is left is only specks on a ground, or bricks between lines of mortar."""
    subject = ~outside
    largest = largest_part(subject)
    specks = largest <= max(_SPECK, subject.size // 200)
    return bool(2 * largest < subject.sum() and (specks or is_thin(outside)))


def _keyed_box(pixels: Bytes, outside: Mask) -> Mask:
    """The key color of a sprite whose box, key and all, was pasted on a page."""
    box = _box(~outside)
    color = _color(pixels[box][0, 0])
    keyed = _within(pixels, color, 0)
    boxed = _is_key(color) and not outside[box].any() and not keyed[box].all()
    return keyed & boxed


def _box(mask: Mask) -> tuple[slice, slice]:
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)


def _backdrop(color: Color, mask: Mask) -> Backdrop:
    return Backdrop(color, Image.fromarray(~mask).convert("L"))


def _color(pixel: Bytes) -> Color:
    red, green, blue = pixel.tolist()
    return red, green, blue


def _is_key(color: Color) -> bool:
    return any(gap(color, key) <= _NEAR_KEY for key in _KEYS)


def _within(pixels: Bytes, color: Color, slack: int) -> Mask:
    return np.asarray(
        np.abs(pixels.astype(np.int16) - np.array(color, np.int16)).max(axis=2) <= slack
    )
