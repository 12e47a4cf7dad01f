"""The finished picture on its own: flat or in tiles, and outlined if its edge would not show."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from tetrisprinter.colors import distance
from tetrisprinter.game import Color, Frame, Pixels
from tetrisprinter.show.draw import mosaic
from tetrisprinter.show.draw.tiles import BLACK, GRAY, WHITE, Kind, mix, tile_of

Mask = NDArray[np.bool_]

_CLEARLY_APART = 130.0  # At less, an outline is hard to follow against the background.
_HALO = (150, 164, 200)
_OPAQUE = 0xFF000000


class Poster:
    """Its images have a clear border, one square wide, that holds the halo."""

    def __init__(self, pixels: Pixels, background: Color) -> None:
        self.width, self.height = len(pixels[0]), len(pixels)
        self._pixels, self._background = pixels, background
        tiles = [[tile_of(color) if color else -1 for color in row] for row in pixels]
        self._tiles = np.array(tiles, np.int32)
        filled = np.pad(self._tiles >= 0, 1)
        rows, columns = np.nonzero((filled & _grown(~filled, 1))[1:-1, 1:-1])
        edge = {pixels[y][x] for y, x in zip(rows.tolist(), columns.tolist(), strict=True)}
        self.outlined = any(distance(c, background) < _CLEARLY_APART for c in edge if c)

    def image(self, cell: int, kind: Kind = Kind.FLAT, frame: Frame | None = None) -> Surface:
        left, top, width, height = frame[:4] if frame else (0, 0, self.width, self.height)
        tiles = np.pad(self._tiles[top : top + height, left : left + width], 1, constant_values=-1)
        grid = np.where(tiles < 0, tile_of(self._background), tiles | kind << 24)
        canvas = mosaic.lay_tiles(grid.astype(np.int32), cell)
        filled = (tiles >= 0).repeat(cell, 0).repeat(cell, 1)
        canvas[~filled] = tile_of(self._background)
        if self.outlined:
            light = distance(self._background, BLACK) < distance(GRAY, BLACK)
            halo = _HALO if light else mix(self._background, BLACK, 0.6)
            halo = halo if distance(halo, self._background) > _CLEARLY_APART else WHITE
            thickness = max(1, min(cell // 2, round(max(filled.shape) / 250)))
            canvas[_grown(filled, thickness) & ~filled] = _OPAQUE | tile_of(halo)
        return mosaic.surface_of(canvas)


def draw_poster(on: Surface, image: Surface, place: Rect, squares: tuple[int, int]) -> None:
    """Draw a poster's image of so many `squares` with its picture in `place`."""
    columns, rows = squares
    box = place.inflate(2 * round(place.width / columns), 2 * round(place.height / rows))
    if box.size != image.get_size():
        scaled = pygame.transform.smoothscale(image, (max(0, box.width), max(0, box.height)))
        scaled.set_alpha(image.get_alpha())
        image = scaled
    on.blit(image, box)


def _grown(mask: Mask, steps: int) -> Mask:
    """Spread a mask so many steps to each side, diagonals included."""
    grown = mask.copy()
    for view in (grown, grown.T):
        for _ in range(steps):
            view[1:] |= view[:-1]
            view[:-1] |= view[1:]
    return grown
