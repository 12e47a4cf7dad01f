"""The finished picture on its own, flat or in tiles, at any size."""

import math
from functools import lru_cache

import numpy as np
from pygame import Rect, Surface

from tetrisprinter.game import Color, Frame, Pixels
from tetrisprinter.game.colors import is_light
from tetrisprinter.show.draw import mosaic
from tetrisprinter.show.draw.framing import Shot
from tetrisprinter.show.draw.tiles import Kind, tile_of

_CLEAR = -1


class Poster:
    def __init__(self, pixels: Pixels, well: Color) -> None:
        self.width, self.height = len(pixels[0]), len(pixels)
        self.whole = Frame(0, 0, self.width, self.height, milliseconds=0)
        self._empty = tile_of(well)
        # On a light well, white is the paper. A grid of tiles there would spoil a QR code.
        unseen = (None, well if is_light(well) else None)
        tiles = [[_CLEAR if color in unseen else tile_of(color) for color in row] for row in pixels]
        self._tiles = np.array(tiles, np.int32)
        self._canvas = lru_cache(maxsize=2)(self._lay)

    def draw(self, on: Surface, frame: Frame, shot: Shot, kind: Kind, opacity: float = 1) -> None:
        """Draw a frame with its corner at the shot's. Only what is in the clip is worked out."""
        if shot.cell <= 0:
            return
        size = mosaic.size_to_draw(shot.cell)
        seen = shot.squares_in(on.get_clip()).clip(0, 0, frame.width, frame.height)
        slack = math.ceil(mosaic.SLACK / size)
        area = seen.inflate(2 * slack, 2 * slack)
        if seen:
            canvas = self._canvas(frame, tuple(area), size, kind, shot.look)
            corner = shot.x + area.left * shot.cell, shot.y + area.top * shot.cell
            mosaic.place(on, canvas, corner, shot.cell / size, round(255 * opacity))

    def _lay(
        self, frame: Frame, area: tuple[int, ...], size: int, kind: Kind, look: mosaic.Look
    ) -> mosaic.Canvas:
        """The pixels of an area of a frame, clear where there is no square."""
        box, pad = Rect(area), mosaic.SLACK
        tiles = self._tiles[frame.top :, frame.left :][: frame.height, : frame.width]
        tiles = np.pad(tiles, pad, constant_values=_CLEAR)[box.top + pad :, box.left + pad :]
        tiles = tiles[: box.height, : box.width]
        grid = np.where(tiles == _CLEAR, self._empty, tiles | kind << 24).astype(np.int32)
        canvas = mosaic.lay_tiles(grid, size, look)
        canvas.reshape(box.height, size, box.width, size).swapaxes(1, 2)[tiles == _CLEAR] = (
            self._empty
        )
        return canvas


def shot_of(frame: Frame, place: Rect) -> Shot:
    """The shot that puts a frame in `place`."""
    longer = (
        place.width / frame.width if frame.width > frame.height else place.height / frame.height
    )
    return Shot(longer, *place.topleft)
