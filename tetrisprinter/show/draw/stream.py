"""The pieces in the air: each whole, on squares of its own, and outlined to stand apart."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache

import numpy as np
from pygame import RLEACCEL, Rect, Surface

from tetrisprinter.game import ORIENTATIONS, Color
from tetrisprinter.game.colors import FAINT, distance, mix, spacer_color
from tetrisprinter.show.draw.tiles import GRAY, Tiles, painted
from tetrisprinter.show.timeline.scene import Flight

Placed = tuple[Flight, int, int]  # With the column and the row of its pivot.

_MOST_DELAY = 4  # The rows by which a piece may hang back.
_SMALLEST_OUTLINED, _SMALLEST_BOLDLY_OUTLINED = 3, 7
_PIVOT = 3  # The column and the row of the pivot in the image of an outline.
_UNDRAWN = (255, 1, 254)

# By piece and turn: how far its squares reach to the left and to the right of its pivot.
_REACH = {
    piece: [(min(cells)[0], max(cells)[0]) for cells in turns]
    for piece, turns in ORIENTATIONS.items()
}


def place(
    stream: Sequence[Flight], entry: tuple[int, int], skyline: Mapping[int, int], width: int
) -> Iterator[Placed]:
    """Put each piece on its way from the `entry` square, within the walls and above the stack.

    `skyline` gives the top filled row of each column. A piece may have to wait above rows that
    will have been cleared by the time that it lands. It also hangs back for the pieces ahead of it,
    and is hidden for a moment if they leave it no room.
    """
    entry_x, entry_y = entry
    crest = min(skyline.values(), default=0)
    taken: set[int] = set()  # Squares are numbered row by row.
    for flight in stream:
        (piece, turn, x, y), _, to_shift, to_fall, _ = flight
        (left, right), cells = _REACH[piece][turn], ORIENTATIONS[piece][turn]
        x = max(-left, min(x + round((entry_x - x) * to_shift), width - 1 - right))
        y -= round(max(0, y - entry_y) * to_fall)
        for dx, dy in cells if y + 1 >= crest else ():
            if x + dx in skyline:
                y = min(y, skyline[x + dx] - 1 - dy)
        for row in range(y, max(y - _MOST_DELAY, min(y, entry_y)) - 1, -1):
            squares = [(row + dy) * width + x + dx for dx, dy in cells]
            if taken.isdisjoint(squares):
                taken.update(squares)
                yield flight, x, row
                break


def squares_of(pieces: Sequence[Placed], ghost: int | None) -> Tiles:
    """The columns, the rows and the tiles of all their squares. An x-ray has a `ghost` tile."""
    tile_for = cache(painted)
    squares: list[int] = []
    for ((piece, turn, _, landing), paint, _, _, doomed), x, y in pieces:
        tile = tile_for(paint)
        for dx, dy in ORIENTATIONS[piece][turn]:
            squares += (
                x + dx,
                y + dy,
                ghost if ghost and doomed >> max(0, landing + dy) & 1 else tile,
            )
    return np.array(squares, np.int32).reshape(-1, 3).T


class Outlines:
    """Lines in the gaps around each piece: in the well's color, unless the piece is too like it."""

    def __init__(self, well: Color) -> None:
        rim = mix(spacer_color(well), GRAY, 0.5)
        self._color = cache(lambda color: well if distance(color, well) >= FAINT else rim)
        self._image = lru_cache(maxsize=128)(_outline)

    def draw(self, on: Surface, pieces: Sequence[Placed], area: Rect, size: int) -> None:
        """`on` shows the squares of `area`, each `size` pixels wide."""
        left, top = area.left + _PIVOT, area.top + _PIVOT
        for (pose, paint, _, _, _), x, y in pieces if size >= _SMALLEST_OUTLINED else ():
            image = self._image(pose.piece, pose.turn, self._color(paint.color), size)
            on.blit(image, ((x - left) * size, (y - top) * size))


def _outline(piece: str, turn: int, color: Color, size: int) -> Surface:
    """A tile's gap is at its right and its foot, so the piece grows up and left, less its faces."""
    image = Surface((5 * size, 5 * size), depth=32)
    gap = max(size // 8, 1 + (size >= _SMALLEST_BOLDLY_OUTLINED))
    cells = {(dx + _PIVOT, dy + _PIVOT) for dx, dy in ORIENTATIONS[piece][turn]}
    image.fill(_UNDRAWN)
    for x, y in cells:
        image.fill(color, (x * size - gap, y * size - gap, size + gap, size + gap))
    for x, y in cells:
        for wide, tall in (
            (False, False),
            ((x + 1, y) in cells, False),
            (False, (x, y + 1) in cells),
        ):
            face = size - gap * (not wide), size - gap * (not tall)
            image.fill(_UNDRAWN, ((x * size, y * size), face))
    image.set_colorkey(_UNDRAWN, RLEACCEL)
    return image
