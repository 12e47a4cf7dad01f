"""The finished picture on its own: flat or in tiles, and outlined if its edge would not show."""

from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from tetrisprinter.colors import distance
from tetrisprinter.game import Color, Frame, Pixels
from tetrisprinter.show.draw import mosaic
from tetrisprinter.show.draw.tiles import SLATE, Kind, Tiles, channels, tile_of

Mask = NDArray[np.bool_]

_CLEARLY_APART = 130.0  # At less, an outline is hard to follow against the background.
_HALOS = ((150, 164, 200), SLATE)  # For a dark background, and for a light one.
_CLEAR = -1
_OPAQUE = 0xFF000000


class Poster:
    """Its images have a clear border, one square wide, that holds the halo."""

    def __init__(self, pixels: Pixels, background: Color, frames: Sequence[Frame] = ()) -> None:
        self.width, self.height = len(pixels[0]), len(pixels)
        self.whole = Frame(0, 0, self.width, self.height, milliseconds=0)
        self._background = background
        tiles = [[tile_of(color) if color else _CLEAR for color in row] for row in pixels]
        self._tiles = np.array(tiles, np.int32)
        # An animation's frames all get a halo or none does, or it would blink.
        self._outlined = dict.fromkeys(frames, any(map(self._edge_is_faint, frames)))
        self._outlined[self.whole] = self._edge_is_faint(self.whole)

    def image(self, cell: int, kind: Kind = Kind.FLAT, frame: Frame | None = None) -> Surface:
        tiles, empty = self._tiles_in(frame or self.whole), tile_of(self._background)
        grid = np.where(tiles == _CLEAR, empty, tiles | kind << 24).astype(np.int32)
        canvas = mosaic.lay_tiles(grid, cell)
        filled = (tiles != _CLEAR).repeat(cell, 0).repeat(cell, 1)
        canvas[~filled] = empty
        if self._outlined[frame or self.whole]:
            halo = max(_HALOS, key=lambda color: distance(color, self._background))
            thickness = max(1, min(cell // 2, round(max(filled.shape) / 250)))
            canvas[_grown(filled, thickness) & ~filled] = _OPAQUE | tile_of(halo)
        return mosaic.surface_of(canvas)

    def _tiles_in(self, frame: Frame) -> Tiles:
        left, top, width, height, _ = frame
        return np.pad(self._tiles[top:, left:][:height, :width], 1, constant_values=_CLEAR)

    def _edge_is_faint(self, frame: Frame) -> bool:
        tiles = self._tiles_in(frame)
        edge = np.unique(tiles[(tiles != _CLEAR) & _grown(tiles == _CLEAR, 1)])
        return any(distance(c, self._background) < _CLEARLY_APART for c in channels(edge).tolist())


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
