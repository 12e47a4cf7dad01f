"""Finding a backdrop of one color, and telling a sprite on a backdrop from a tile."""

from collections import Counter

import numpy as np
from PIL import Image

from tetrisprinter.game import Color
from tetrisprinter.sprite.margins import NOISE, border_color
from tetrisprinter.sprite.masks import (
    Bytes,
    Mask,
    border,
    from_border,
    grown,
    is_thin,
    largest_part,
    near,
    rim,
    window_of,
)
from tetrisprinter.sprite.palette import gap, is_white

_MAGENTA = (255, 0, 255)
_KEYS = (_MAGENTA, (255, 0, 220), (255, 25, 215), (0, 255, 0), (101, 255, 0), (0, 255, 255))
_NEAR_KEY = 16  # Old hardware's magenta is f800f8, for one.
_DARK = 96
_PHOTO_SIDE = 512
_SPECK = 8


def of_art(image: Image.Image, slack: int) -> Color | None:
    """The backdrop of pixel art whose colors are within `slack` of the artist's."""
    pixels = np.asarray(image)
    if min(image.size) < 3:
        return None
    corners = Counter(_color(pixels[y, x]) for y in (0, -1) for x in (0, -1))
    # A key color comes first, and light before dark, which is more often an outline.
    for color in sorted(corners, key=lambda c: (is_key(c), corners[c], sum(c)), reverse=True):
        same = near(image, color, slack // 2)
        if same.all():
            return None
        if not is_key(color):
            outside = from_border(same)
            if _is_margin(outside, color) or _is_tight_backdrop(image, outside, same, color):
                return color
        elif corners[color] >= 2 or border(same).mean() >= 0.25 or color == _MAGENTA:
            return color
    # Hardly anyone paints in pure magenta, so a patch of it is a key even away from the corners.
    keyed = near(image, _MAGENTA, max(slack, 8))
    return _color(pixels[keyed][0]) if 0.02 <= keyed.mean() < 1 else None


def of_photo(image: Image.Image) -> Color | None:
    """The flat backdrop round a picture that is going to shrink, such as a logo."""
    color, strays = border_color(image)
    if strays[len(strays) // 2] > NOISE // 4:
        return None
    small = image.reduce(-(-max(image.size) // _PHOTO_SIDE))
    same = near(small, color, NOISE // 2)
    if same[np.ix_([0, -1], [0, -1])].sum() < 2:
        return None  # It is an icon's own color, inside its round corners.
    # A logo that is cropped tight has some backdrop on every side. A sky has not.
    sides = same[0], same[-1], same[:, 0], same[:, -1]
    if strays[len(strays) * 3 // 4] > NOISE // 4 and min(side.mean() for side in sides) < 0.1:
        return None
    outside = same if is_key(color) else from_border(same)
    # A backdrop ends at an edge. One that fades into the picture is a sky or a wall.
    edge = rim(outside)
    fading = edge & ~grown(~near(small, color, NOISE), 2)
    return None if 4 * fading.sum() >= edge.sum() or _is_texture(outside) else color


def is_key(color: Color) -> bool:
    return any(gap(color, key) <= _NEAR_KEY for key in _KEYS)


def keyed_box(image: Image.Image, outside: Mask) -> Mask:
    """The key color of a sprite whose box, key and all, was pasted on a page."""
    box = window_of(~outside)
    color = _color(np.asarray(image)[box][0, 0])
    if not is_key(color) or outside[box].any():
        return np.zeros_like(outside)
    keyed = near(image, color, 0)
    return keyed & ~keyed[box].all()


def _is_margin(outside: Mask, color: Color) -> bool:
    """Whether `outside` runs all round a subject, and is not a tile's frame, mortar or ground."""
    if not border(outside).all():
        return False
    if is_white(color):
        return not (is_thin(outside) and _is_texture(outside))
    inner = outside[1:-1, 1:-1]
    # A frame is one pixel thick. A dark one may have round corners, or join lines inside.
    framed = (inner.mean() <= 0.1 or is_thin(outside)) if max(color) < _DARK else not inner.any()
    return not (framed or _is_texture(outside))


def _is_tight_backdrop(image: Image.Image, outside: Mask, same: Mask, color: Color) -> bool:
    """Whether `outside` is what shows of a backdrop round a subject that reaches the border."""
    subject, share = ~outside, border(outside).mean()
    corners = outside[np.ix_([0, -1], [0, -1])].sum()
    if share == 1 or corners < 2 or subject[window_of(subject)].all():
        return False
    if largest_part(subject) < 0.6 * subject.sum():
        return False
    if near(image, color, NOISE)[rim(outside)].mean() > 0.5:
        return False  # It fades into the picture, as a sky does.
    white = is_white(color)
    mostly_outside = outside.sum() >= (same & subject).sum()
    if _is_outlined(image, outside) and (white or mostly_outside):
        return True
    least_share = 0.25 if white else 0.4 if corners == 4 else 0.65
    return bool(mostly_outside and not is_thin(outside) and share >= least_share)


def _is_outlined(image: Image.Image, outside: Mask) -> bool:
    """Whether one color rims the subject: a dark one, or any that runs along the border too."""
    pixels, subject, edge = np.asarray(image), ~outside, rim(outside)
    ink = Counter(map(_color, pixels[edge])).most_common(1)[0][0]
    inked = near(image, ink, 0)
    if max(ink) >= _DARK:
        edge |= subject & ~np.pad(subject[1:-1, 1:-1], 1)
    has_fill = (subject & ~inked & ~near(image, _color(pixels[outside][0]), 0)).any()
    return bool(has_fill and inked[edge].mean() >= 0.85)


def _is_texture(outside: Mask) -> bool:
    """Whether what is left is only specks on a ground, or bricks between lines of mortar."""
    subject = ~outside
    largest = largest_part(subject)
    specks = largest <= max(_SPECK, subject.size // 200)
    return bool(2 * largest < subject.sum() and (specks or is_thin(outside)))


def _color(pixel: Bytes) -> Color:
    red, green, blue = pixel.tolist()
    return red, green, blue
