"""Which enclosed patches of the backdrop's color are holes, and which the artist painted."""

from itertools import combinations

import numpy as np
from PIL import Image

from tetrisprinter.game import Color
from tetrisprinter.sprite.margins import NOISE
from tetrisprinter.sprite.masks import Bytes, Mask, gaps, grown, near, parts, rim
from tetrisprinter.sprite.palette import is_white

_MOST_SHAPES, _MOST_HOLES = 500, 40
_WORD = 3  # Shapes.
_BLUR = 2  # Pixels that a soft edge takes.


def see_through(
    image: Image.Image, outside: Mask, enclosed: Mask, color: Color, soft: bool
) -> Mask:
    """The patches of `enclosed` that go with the backdrop.

    They do in a shape of one ink, such as a letter. In a drawing they do only if all of them are
    outlined as the outside is: the color is then none of the artist's. White and black nearly
    always are, so for those it takes a row of outlined letters.
    """
    holes = np.zeros_like(enclosed)
    if not enclosed.any():
        return holes
    pixels, blur = np.asarray(image), _BLUR * soft
    labels, areas, boxes = parts(~outside, diagonal=True)
    if len(areas) > _MOST_SHAPES:
        return holes
    common_paint = is_white(color) or max(color) <= 40
    is_word = np.count_nonzero(8 * areas > areas.max()) >= _WORD
    outlined = (is_word or not common_paint) and _all_outlined(pixels, outside, enclosed, blur)
    faint = near(image, color, 3 * NOISE * soft)  # Compression leaves ripples beside an edge.
    inks = np.asarray(image.convert("L"))[..., None] if soft else pixels  # It smears hue, too.
    for label in np.unique(labels[enclosed & ~outside]).tolist():
        left, top, right, bottom = boxes[label - 1]
        window = np.s_[top:bottom, left:right]
        shape = labels[window] == label
        inside, ink = shape & enclosed[window], shape & ~enclosed[window]
        if common_paint and _is_character(ink, ink & ~faint[window], inside):
            continue
        if outlined or _is_one_ink(inks[window], ink & ~faint[window], blur):
            holes[window] |= inside
    return holes


def _is_one_ink(pixels: Bytes, ink: Mask, blur: int) -> bool:
    """Whether a shape has next to no edges within it. A gradient has none."""
    core = ~grown(~np.pad(ink, 1), blur)[1:-1, 1:-1]
    step = 2 * NOISE if blur else NOISE
    down = (gaps(pixels[1:], pixels[:-1]) > step) & core[1:] & core[:-1]
    across = (gaps(pixels[:, 1:], pixels[:, :-1]) > step) & core[:, 1:] & core[:, :-1]
    return bool(down.sum() + across.sum() <= blur * rim(np.pad(ink, 1)).sum() // 20)


def _all_outlined(pixels: Bytes, outside: Mask, enclosed: Mask, blur: int) -> bool:
    outer, inner = (
        pixels[rim(grown(mask, blur)) & ~outside & ~enclosed] for mask in (outside, enclosed)
    )
    if not len(outer) or not len(inner):
        return False
    outline = np.sort(outer, axis=0)[len(outer) // 2]
    return bool((gaps(inner, outline) <= NOISE).mean() >= 1 - 0.05 * blur)


def _is_character(ink: Mask, bold: Mask, inside: Mask) -> bool:
    """Whether the patches are the fill of a line drawing, or include a pair of eyes."""
    labels, areas, _ = parts(ink, diagonal=True)
    features = bold & (labels != areas.argmax() + 1)
    if 50 * features.sum() > ink.sum() and ink.sum() < 1.5 * inside.sum():
        return True
    _, areas, boxes = parts(inside, diagonal=False)
    notable = 150 * areas >= ink.sum()
    areas, boxes = areas[notable], boxes[notable]
    if len(areas) > _MOST_HOLES:
        return True
    if ink.shape[1] > 1.6 * ink.shape[0]:
        return False  # Letters that touch.
    small = [(area, box) for area, box in zip(areas, boxes, strict=True) if 5 * area < ink.sum()]
    return any(
        max(one, other) <= 2 * min(one, other) and max(box[1], twin[1]) < min(box[3], twin[3])
        for (one, box), (other, twin) in combinations(small, 2)
    )
