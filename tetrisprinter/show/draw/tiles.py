"""The beveled square, at any size, and the colors around it.

A tile is one number: its kind above its color, 0xKKRRGGBB. A kind is a pattern of shades, and each
shade follows from the color, so any number of tiles are colored in one step.
"""

from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.game import Color
from tetrisprinter.game.colors import BLACK
from tetrisprinter.show.timeline.scene import Paint

WHITE = (252, 252, 252)
RED, GOLD, CYAN, GREEN = (248, 56, 0), (248, 200, 40), (60, 188, 252), (88, 216, 84)
PALE, GRAY, SLATE = (188, 240, 252), (160, 160, 168), (48, 56, 80)

Tiles = NDArray[np.int32]
Floats = NDArray[np.float32]

_SMALLEST_WITH_GAP, _SMALLEST_BEVELED, _SMALLEST_BOLD = 4, 12, 15
_DARK = 80
_RIM_TINT = np.array((0.95, 0.98, 1.15), np.float32)


class Kind(IntEnum):
    FLAT = 0
    SOLID = 1
    RING = 2
    GHOST = 3  # Scaffolding in the x-ray. Its color is the well's.


class _Shade(IntEnum):
    FACE, GAP, GLINT, LIGHT, DARK, CENTER, SOFT_GAP, SOFT_GLINT, SPECK, GHOST, GHOST_RIM = range(11)


def tile_of(color: Color, kind: Kind = Kind.FLAT) -> int:
    red, green, blue = color
    return kind << 24 | red << 16 | green << 8 | blue


def painted(paint: Paint) -> int:
    return tile_of(paint.color, Kind.RING if paint.ring else Kind.SOLID)


def channels(tiles: Tiles) -> Floats:
    """Red, green and blue along a new last axis."""
    return (tiles[..., None] >> (16, 8, 0) & 0xFF).astype(np.float32)


def brightened(tiles: Tiles, share: float) -> Tiles:
    """The same kinds, `share` of the way to white."""
    gain = ((255 - channels(tiles)) * share).astype(np.int32)
    bright: Tiles = tiles + (gain << (16, 8, 0)).sum(axis=-1, dtype=np.int32)
    return bright


def shades_of(tiles: Tiles) -> Floats:
    """Every shade of every tile, indexed by tile, channel and shade. Dark edges are lifted."""
    color = channels(tiles)
    red, green, blue = color.T[:, :, None]
    brightness = 0.3 * red + 0.59 * green + 0.11 * blue
    strength = (brightness + np.maximum(np.maximum(red, green), blue)) / 2
    darkness = np.maximum(0, 1 - strength / _DARK) * _RIM_TINT

    def lifted(share: float, least: float) -> Floats:
        shade: Floats = color * share + np.maximum(0, least - strength * share) * _RIM_TINT
        return shade

    def toward(other: Color, share: float | Floats) -> Floats:
        shade: Floats = color + (np.array(other, np.float32) - color) * share
        return shade

    shades = {
        _Shade.FACE: color,
        _Shade.GAP: toward(BLACK, 0.85),
        _Shade.GLINT: toward(WHITE, np.minimum(1, 0.28 + strength / 200)),
        _Shade.LIGHT: toward(WHITE, 0.22 - 0.08 * darkness),
        _Shade.DARK: color * 0.78 + 16 * darkness,
        _Shade.CENTER: np.where(brightness < 217, np.float32(WHITE[0]), color * 0.7),
        _Shade.SOFT_GAP: lifted(0.62, 20),
        _Shade.SOFT_GLINT: toward(WHITE, 0.3 - 0.14 * darkness),
        _Shade.SPECK: lifted(1, 12),
        _Shade.GHOST: toward(CYAN, 0.16),
        _Shade.GHOST_RIM: toward(CYAN, 0.55),
    }
    return np.stack([shades[shade] for shade in _Shade], axis=-1)


@lru_cache(maxsize=32)
def coverage(kind: int, design: int, size: int) -> Floats:
    """How much each shade covers each pixel, when a tile of `design` pixels is made `size` wide."""
    edges = np.arange(size + 1) * design / size
    overlaps = np.diff(np.clip(edges[:, None] - np.arange(design), 0, 1), axis=0)
    stretch, pattern = (overlaps * size / design).astype(np.float32), _pattern(Kind(kind), design)
    shares = np.zeros((len(_Shade), size, size), np.float32)
    for shade in np.unique(pattern):
        shares[shade] = stretch @ (pattern == shade).astype(np.float32) @ stretch.T
    shares.flags.writeable = False  # Threads share it.
    return shares


def _pattern(kind: Kind, size: int) -> NDArray[np.int8]:
    """The NES tile is 8 dots wide: a face, a dark gap right and below, and a glint."""
    tile = np.full((size, size), _Shade.FACE, np.int8)
    if kind is Kind.FLAT:
        return tile
    if size < _SMALLEST_WITH_GAP:
        return np.full_like(tile, _Shade.GHOST_RIM if kind is Kind.GHOST else _Shade.SPECK)
    dot = max(1, size // 8)
    face, edge = size - dot, max(1, 2 * dot // 3)
    if kind is Kind.GHOST:
        tile[:face, :face] = _Shade.GHOST_RIM
        tile[edge : face - edge, edge : face - edge] = _Shade.GHOST
        return tile
    # Small tiles get a softer gap and glint, which would otherwise drown their color.
    bold = size >= _SMALLEST_BOLD
    tile[face:] = tile[:, face:] = _Shade.GAP if bold else _Shade.SOFT_GAP
    if size >= _SMALLEST_BEVELED:
        tile[:face, :face] = _Shade.LIGHT
        tile[edge:face, edge:face] = _Shade.DARK
        tile[edge : face - edge, edge : face - edge] = _Shade.FACE
    glint = _Shade.GLINT if bold else _Shade.SOFT_GLINT
    if size > 5:
        tile[:dot, :dot] = glint
    if kind is Kind.RING:
        rim = max(dot, round(size / 6))
        tile[rim : face - rim, rim : face - rim] = _Shade.CENTER
    elif size >= 8:
        tile[dot : 2 * dot, dot : 3 * dot] = tile[dot : 3 * dot, dot : 2 * dot] = glint
    return tile
