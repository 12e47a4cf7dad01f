"""A grid of tiles → pixels: crisp at a whole size, and free of shimmer between whole sizes."""

import math

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from tetrisprinter.show.draw.tiles import Tiles, coverage, shades_of

Canvas = NDArray[np.uint32]  # 0xAARRGGBB by row and column.
Look = tuple[tuple[int, float], ...]  # Tile designs to blend: each one's size, and its share.

_OVERSAMPLING = 1.125
SLACK = 8  # The pixels to spare that `place` needs on each side of a canvas that it scales.


def size_to_draw(cell: float) -> int:
    """A size between whole ones is drawn larger, and then averaged down."""
    return int(cell) if cell == int(cell) else math.ceil(cell * _OVERSAMPLING)


def lay_tiles(grid: Tiles, size: int, look: Look = ()) -> Canvas:
    """Draw each distinct tile once, and copy its rows of pixels to their places."""
    distinct = np.unique(grid)
    atlas = np.full((len(distinct), size * size, 4), 255, np.uint8)
    kinds, shades = distinct >> 24, shades_of(distinct)
    for kind in np.unique(kinds).tolist():
        blend = (share * coverage(kind, design, size) for design, share in look or [(size, 1)])
        shares = np.sum(list(blend), axis=0).reshape(-1, size * size)
        chosen = slice(*kinds.searchsorted((kind, kind + 1)))
        for channel in range(3):
            atlas[chosen, :, 2 - channel] = shades[chosen, channel] @ shares + 0.5
    rows = distinct.searchsorted(grid)[:, None, :] * size + np.arange(size)[:, None]
    pixels = atlas.view(np.uint32).reshape(-1, size).take(rows, axis=0)
    return pixels.reshape(len(grid) * size, -1)


def surface_of(canvas: Canvas) -> Surface:
    """A surface on the canvas's own memory."""
    return pygame.image.frombuffer(canvas.data, canvas.shape[::-1], "BGRA")


def place(
    on: Surface,
    canvas: Canvas,
    corner: tuple[float, float],
    scale: float,
    opacity: int | None = None,
) -> None:
    """A scaled canvas is placed to a fraction of a pixel. With no `opacity`, all of it is solid."""
    image, (x, y) = surface_of(canvas), map(round, corner)
    if scale != 1:
        left, right, x, width = _cut(image.get_width(), corner[0], scale)
        top, bottom, y, height = _cut(image.get_height(), corner[1], scale)
        part = image.subsurface(left, top, right - left, bottom - top)
        image = pygame.transform.smoothscale(part, (width, height))
    image.set_alpha(opacity)
    on.blit(image, (x, y))


def _cut(length: int, start: float, scale: float) -> tuple[int, int, int, int]:
    """Scaling goes from whole pixels to whole pixels, so cut where the two grids nearly meet.

    Return the two cuts, and the place and the length on the screen of what is between them.
    """

    def misfit(pixel: int) -> float:
        return abs(math.remainder(start + pixel * scale, 1))

    first, last = min(range(SLACK), key=misfit), min(range(length, length - SLACK, -1), key=misfit)
    at = round(start + first * scale)
    return first, last, at, round(start + last * scale) - at
