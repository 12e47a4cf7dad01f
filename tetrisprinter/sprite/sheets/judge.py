"""Whether the pieces of a picture are sprites. In doubt they are not.

A letter or a logo's mark is plain: one fill, perhaps shaded from top to bottom or outlined. It is
made of strokes, and sits close to its neighbors. A sprite has details side by side, and a body;
and an animation's frames are much alike.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image

from tetrisprinter.sprite.margins import NOISE
from tetrisprinter.sprite.masks import Bytes, Floats, Integers, Mask, gaps, grown, reached, rim
from tetrisprinter.sprite.photo import is_photo
from tetrisprinter.sprite.sheets.cutting import LEAST_SIDE, Cutting, Ink

_SAMPLE = 24  # Pieces that speak for all.
_SIDE = 32  # Each is compared at this size.
_BODY, _STOUT = 0.3, 0.55  # Thicker than most letters' strokes, and than any.
_FEW_COLORS = 24  # With more, its edges are soft.
_COLORFUL = 4  # Rough colors. A soft edge adds two.
_BLOCK = 0.9  # The share of its box that a mere block fills.


class _Piece(NamedTuple):
    size: tuple[int, int]
    colors: Bytes
    shown: Mask

    @property
    def body(self) -> float:
        """The side of the largest square that fits inside, as a share of the piece's own."""
        width, height = self.size
        wide, high = (min(self.size) * _SIDE / length for length in self.size)
        solid = np.pad(self.shown, ((1, 0), (1, 0))).cumsum(axis=0).cumsum(axis=1)
        for sixteenths in range(16, 0, -1):
            x, y = (max(1, round(length * sixteenths / 16)) for length in (wide, high))
            if (solid[y:, x:] - solid[:-y, x:] - solid[y:, :-x] + solid[:-y, :-x] == x * y).any():
                break
        return float(sixteenths / 16 * min(self.size) / (width * height) ** 0.5)

    @property
    def soft(self) -> bool:
        return not Image.fromarray(self.colors).getcolors(_FEW_COLORS)

    @property
    def detailed(self) -> bool:
        """Whether many rows have more than one color of fill, away from any soft edge."""
        wide = np.pad(self.shown, 1)
        edge = rim(~wide)[1:-1, 1:-1]
        if not edge.any():
            return False
        ink = np.sort(self.colors[edge], axis=0)[edge.sum() // 2]
        outline = reached(self.shown & (gaps(self.colors, ink) <= NOISE), edge)
        blur = 3 * self.soft
        core = ~grown(outline, blur) & ~grown(~wide, 1 + blur)[1:-1, 1:-1]
        lowest = np.where(core[..., None], self.colors, 255).min(axis=1)
        highest = np.where(core[..., None], self.colors, 0).max(axis=1)
        varied = (gaps(lowest, highest) > NOISE) & core.any(axis=1)
        return bool(varied.sum() >= max(2, 0.15 * core.any(axis=1).sum()))

    @property
    def color_shares(self) -> Floats:
        """How much of it has each of 64 rough colors."""
        counts = np.bincount((self.colors[self.shown] >> 6) @ [16, 4, 1], minlength=64)
        return counts / max(1, int(counts.sum()))

    def likeness(self, other: "_Piece") -> tuple[float, float]:
        """The shares of their pixels at which both are shown, and both have one color."""
        if any(4 * abs(a - b) > max(a, b) for a, b in zip(self.size, other.size, strict=True)):
            return 0, 0
        best = 0.0, 0.0
        for way in (1, -1):  # Sprites often face both ways.
            both, either = self.shown & other.shown[:, ::way], self.shown | other.shown[:, ::way]
            same = both & (gaps(self.colors, other.colors[:, ::way]) <= NOISE)
            count = max(1, either.sum())
            best = max(best[0], both.sum() / count), max(best[1], same.sum() / count)
        return best


def are_sprites(image: Image.Image, ink: Ink, cutting: Cutting) -> bool:
    count, sizes = len(cutting.boxes), cutting.boxes[:, 2:] - cutting.boxes[:, :2]
    areas = sizes.prod(axis=1)
    if _are_slight(sizes, cutting.touching) or areas.max() > 0.65 * areas.sum():
        return False
    pieces = [_piece(image, ink, cutting, index) for index in range(min(count, _SAMPLE))]
    if 2 * sum(is_photo(Image.fromarray(piece.colors)) for piece in pieces) > len(pieces):
        return False
    shapes, colors = np.array([one.likeness(other) for one, other in pairwise(pieces)]).T
    twins = np.median(colors) >= 0.8 and np.mean(colors >= 0.5) >= 0.75
    detailed = np.mean([piece.detailed for piece in pieces]) >= 0.5
    body = np.median([piece.body for piece in pieces])
    square = cutting.cell is not None and cutting.cell[0] == cutting.cell[1]
    if count == 2:
        in_cells = cutting.cell is not None and not cutting.touching
        return bool(in_cells and detailed and body >= _BODY and colors[0] >= 0.6)
    if cutting.touching and np.median(shapes) < 0.7 and not (square and count >= 4):
        return False  # A snowman, or a sword with a narrow grip.
    if not detailed:
        if np.mean([piece.shown.mean() for piece in pieces]) > _BLOCK:
            return False  # Bars, stripes or the squares of a logo.
        return bool((twins and body >= _BODY and count >= 4) or (square and _is_no_text(cutting)))
    if twins or (square and (body >= _BODY or _is_no_text(cutting))):
        return True
    if _is_set_like_type(cutting):
        poses = np.mean((colors >= 0.45) & (shapes >= 0.7)) >= 0.8 or np.median(colors) >= 0.8
        return _are_no_letters(pieces, bool(poses or body >= _STOUT), bool(body >= _BODY))
    return bool(body >= _BODY or np.median(colors) >= 0.45)


def _are_no_letters(pieces: list[_Piece], like_sprites: bool, bodied: bool) -> bool:
    """Letters have a few colors, the same for all; and most have soft edges."""
    shares = [piece.color_shares for piece in pieces]
    soft = 2 * sum(piece.soft for piece in pieces) >= len(pieces)
    if np.median([(share >= 0.03).sum() for share in shares]) >= _COLORFUL + 2 * soft:
        return True
    shared = np.median([np.minimum(one, other).sum() for one, other in pairwise(shares)])
    return not soft and (like_sprites or (bodied and bool(shared < 0.65)))


def _are_slight(sizes: Integers, touching: bool) -> bool:
    shorter, longer = np.median(np.sort(sizes, axis=1), axis=0)
    return bool(shorter < LEAST_SIDE - (1 if touching else 3) or longer < LEAST_SIDE - 1)


def _piece(image: Image.Image, ink: Ink, cutting: Cutting, index: int) -> _Piece:
    left, top, right, bottom = cutting.boxes[index].tolist()
    size = right - left, bottom - top
    xs, ys = ((2 * np.arange(_SIDE) + 1) * length // (2 * _SIDE) for length in size)
    colors = np.asarray(image.crop((left, top, right, bottom)))[ys[:, None], xs, :3]
    shown = ink.shown[cutting.window(index)] & cutting.clear_of_others(index)
    return _Piece(size, colors, shown[ys[:, None], xs])


def _is_no_text(cutting: Cutting) -> bool:
    """Whether square cells hold what no line of square letters would."""
    assert cutting.cell
    side, count = cutting.cell[0], len(cutting.boxes)
    longer = (cutting.boxes[:, 2:] - cutting.boxes[:, :2]).max(axis=1)
    many_rows = count >= 16 and len(np.unique(cutting.origins[:, 1])) >= 4
    grows = 2 * longer.min() <= longer.max() >= 0.75 * side
    return bool(side >= 12 and count >= 4 and (many_rows or grows))


def _is_set_like_type(cutting: Cutting) -> bool:
    """Whether most pieces stand close to the one before, on the same line."""
    before, after = cutting.boxes[:-1], cutting.boxes[1:]
    height = np.maximum(before[:, 3] - before[:, 1], after[:, 3] - after[:, 1])
    close = np.abs(after[:, 0] - before[:, 2]) <= 0.3 * height
    level = np.abs(after[:, 3] - before[:, 3]) <= 0.25 * height
    return bool(np.mean(close & level) >= 0.5)
