"""Whether the pieces that a picture was cut into are sprites.

A picture that is cut up by mistake is ruined, so it takes strong evidence. Either the pieces are
alike, as the poses of one figure are, or they are many figures in pixel art. Letters are neither:
they are made of strokes, and stand close together on a line.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image

from tetrisprinter.sprite.draft import middles
from tetrisprinter.sprite.margins import NOISE
from tetrisprinter.sprite.masks import Bytes, Mask, eroded, gaps
from tetrisprinter.sprite.model import USUAL_SIDE
from tetrisprinter.sprite.sheets.cutting import LEAST_SIDE, Cutting, Ink
from tetrisprinter.sprite.style import is_pixel_art

_SAMPLE, _SIDE = 24, 32  # So many pieces speak for all, and are compared at this size.
_ALIKE = 0.45  # The share of two poses that has the same color.
_SAME_SHAPE = 0.8  # Or, if they are in even cells, the share that both cover.
_BODY = 4  # A figure has a part that is this far from its outside, at that size.
_LUMP, _MANY = 6, 4  # No sprite's box is so many times the typical one; so many make a sheet.


class _Piece(NamedTuple):
    size: tuple[int, int]
    colors: Bytes
    shown: Mask

    @property
    def is_figure(self) -> bool:
        """Whether it has a body, with colors side by side. A letter has an outline, and bands."""
        wide = np.pad(self.shown, 1)
        inside, body = (eroded(wide, steps)[1:-1, 1:-1] for steps in (1, _BODY))
        if not body.any():
            return False
        outline = np.median(self.colors[self.shown & ~inside], axis=0).astype(np.uint8)
        fill = (inside & (gaps(self.colors, outline) > NOISE))[..., None]
        lowest = np.where(fill, self.colors, 255).min(axis=1)
        highest = np.where(fill, self.colors, 0).max(axis=1)
        return bool(((gaps(lowest, highest) > NOISE) & fill.any(axis=(1, 2))).sum() >= _BODY)

    def likeness(self, other: "_Piece", slack: int) -> float:
        """The share of their pixels that have one color. Sprites often face both ways."""
        if any(4 * abs(a - b) > max(a, b) for a, b in zip(self.size, other.size, strict=True)):
            return 0
        shares = []
        for way in (1, -1):
            shown, colors = other.shown[:, ::way], other.colors[:, ::way]
            same = self.shown & shown & (gaps(self.colors, colors) <= slack)
            shares.append(same.sum() / max(1, (self.shown | shown).sum()))
        return float(max(shares))


def are_sprites(image: Image.Image, ink: Ink, cutting: Cutting, asked: bool) -> bool:
    """If a frame or an animation was `asked` for, that is evidence too."""
    count, sizes = len(cutting.boxes), cutting.boxes[:, 2:] - cutting.boxes[:, :2]
    areas = sizes.prod(axis=1)
    if np.median(sizes.min(axis=1)) <= LEAST_SIDE / 2 or areas.max() > _LUMP * np.median(areas):
        return False
    pieces = [_piece(image, ink, cutting, index) for index in range(min(count, _SAMPLE))]
    colors, shapes = (
        np.median([one.likeness(other, slack) for one, other in pairwise(pieces)])
        for slack in (NOISE, 255)
    )
    alike, are_many = colors >= _ALIKE or (shapes >= _SAME_SHAPE and cutting.tiles), count >= _MANY
    figures = 2 * sum(piece.is_figure for piece in pieces) > len(pieces)
    in_squares = cutting.tiles and len(set(cutting.cell or ())) == 1
    if asked and (alike or ((in_squares or figures) and not cutting.touching)):
        return True
    left, top = cutting.boxes[:, :2].min(axis=0).tolist()
    sample = left, top, min(image.width, left + USUAL_SIDE), min(image.height, top + USUAL_SIDE)
    is_art = is_pixel_art(image.crop(sample))
    stand_free = not (cutting.touching or _is_set_like_type(cutting))
    if not figures:  # Sparks and small creatures are plain, but have cells or many twins.
        twins = colors >= _SAME_SHAPE and count >= 2 * _MANY and not cutting.touching
        return bool(twins or (is_art and are_many and cutting.tiles and stand_free))
    if is_art:
        return count > 2 if alike else are_many and (cutting.tiles or stand_free)
    return bool(alike and are_many and (in_squares or stand_free) and cutting.cell)


def _piece(image: Image.Image, ink: Ink, cutting: Cutting, index: int) -> _Piece:
    left, top, right, bottom = cutting.boxes[index].tolist()
    size = right - left, bottom - top
    xs, ys = (middles(length, _SIDE) for length in size)
    colors = np.asarray(image.crop((left, top, right, bottom)))[ys[:, None], xs, :3]
    shown = ink.shown[cutting.window(index)] & cutting.clear_of_others(index)
    return _Piece(size, colors, shown[ys[:, None], xs])


def _is_set_like_type(cutting: Cutting) -> bool:
    """Whether most pieces stand close to the one before, on the same line."""
    before, after = cutting.boxes[:-1], cutting.boxes[1:]
    height = np.maximum(before[:, 3] - before[:, 1], after[:, 3] - after[:, 1])
    misses = np.abs([after[:, 0] - before[:, 2], after[:, 3] - before[:, 3]])
    return bool((3 * misses <= height).all(axis=0).mean() >= 0.5)
