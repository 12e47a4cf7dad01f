"""Drawing the pieces in the air, each whole and outlined, so that it stands out from the others."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import numpy as np
from pygame import Rect, Surface

from tetrisprinter.colors import FAINT, distance, mix, spacer_color
from tetrisprinter.game import ORIENTATIONS, Color
from tetrisprinter.show.draw import mosaic
from tetrisprinter.show.draw.tiles import GRAY, Kind, painted, tile_of
from tetrisprinter.show.timeline.scene import Flight, Paint

Placed = tuple[Flight, int, int]  # With the column and the row of its pivot.

_MOST_DELAY = 4  # The rows by which a piece may hang back.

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


def draw_stream(
    on: Surface, pieces: Sequence[Placed], area: Rect, size: int, well: Color, xray: bool
) -> None:
    """`on` shows the squares of `area`, each `size` pixels wide."""
    paints = list({flight.paint for flight, _, _ in pieces})
    row = [*map(painted, paints), tile_of(well, Kind.GHOST)]
    atlas = mosaic.surface_of(mosaic.lay_tiles(np.array([row], np.int32), size))
    atlas.set_alpha(None)
    *places, ghost = (Rect(index * size, 0, size, size) for index in range(len(row)))
    rim = (size + 9) // 12
    rimmed = Rect(0, 0, size + 2 * rim, size + 2 * rim)

    @cache
    def outline(color: Color) -> Surface:
        square = Surface(rimmed.size, depth=32)
        square.fill(color)
        return square

    looks = {
        paint: (tile, outline(_outline_color(paint, well)))
        for paint, tile in zip(paints, places, strict=True)
    }
    blits: list[tuple[Surface, tuple[int, int], Rect]] = []
    for ((piece, turn, _, landing), paint, _, _, doomed), x, y in pieces:
        (tile, behind), cells = looks[paint], ORIENTATIONS[piece][turn]
        left, top = (x - area.left) * size, (y - area.top) * size
        for dx, dy in cells:
            blits.append((behind, (left + dx * size - rim, top + dy * size - rim), rimmed))
        for dx, dy in cells:
            ghostly = xray and doomed >> max(0, landing + dy) & 1
            blits.append((atlas, (left + dx * size, top + dy * size), ghost if ghostly else tile))
    on.blits(blits, False)


def _outline_color(paint: Paint, well: Color) -> Color:
    """The well's own color, unless the piece is too like it to be seen."""
    return well if distance(paint.color, well) >= FAINT else mix(spacer_color(well), GRAY, 0.5)
