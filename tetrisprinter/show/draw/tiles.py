"""The beveled square, at any size, and the colors around it."""

import pygame

from tetrisprinter.game import Color
from tetrisprinter.show.timeline.scene import Paint

BLACK, WHITE = (0, 0, 0), (252, 252, 252)
RED, GOLD, CYAN, GREEN = (248, 56, 0), (248, 200, 40), (60, 188, 252), (88, 216, 84)
PALE, GRAY, SLATE = (188, 240, 252), (160, 160, 168), (48, 56, 80)


def mix(color: Color, other: Color, share: float) -> Color:
    """`color`, moved `share` of the way to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(color, other, strict=True))
    return red, green, blue


def brightness(color: Color) -> float:
    red, green, blue = color
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def draw_tile(paint: Paint, size: int) -> pygame.Surface:
    """The NES tile is 8 dots wide: a face, a dark gap right and below, and a glint."""
    color = paint.color
    tile = pygame.Surface((size, size), depth=32)
    tile.fill(color)
    if size < 4:
        return tile
    dot = max(1, size // 8)
    face = size - dot
    # Small tiles get a softer gap and glint, which would otherwise drown their color.
    bold = size >= 12
    tile.fill(mix(color, BLACK, 0.85 if bold else 0.45))
    tile.fill(color, (0, 0, face, face))
    glint = mix(color, WHITE, min(1.0, 0.45 + brightness(color)) if bold else 0.35)
    if bold:
        edge = max(1, dot // 2)
        tile.fill(mix(color, WHITE, 0.22), (0, 0, face, face))
        tile.fill(mix(color, BLACK, 0.22), (edge, edge, face - edge, face - edge))
        tile.fill(color, (edge, edge, face - 2 * edge, face - 2 * edge))
    tile.fill(glint, (0, 0, dot, dot))
    if paint.ring:
        rim = max(dot, round(size / 6))
        center = WHITE if brightness(color) < 0.85 else mix(color, BLACK, 0.3)
        tile.fill(center, (rim, rim, face - 2 * rim, face - 2 * rim))
    elif size >= 7:
        tile.fill(glint, (dot, dot, 2 * dot, dot))
        tile.fill(glint, (dot, dot, dot, 2 * dot))
    return tile


def draw_ghost(color: Color, background: Color, size: int) -> pygame.Surface:
    """A square as the x-ray shows scaffolding: a faint outline."""
    tile = pygame.Surface((size, size), depth=32)
    tile.fill(background)
    dot = max(1, size // 8) if size >= 4 else 0
    face = pygame.Rect(0, 0, size - dot, size - dot)
    tile.fill(mix(background, mix(color, GRAY, 0.6), 0.35), face)
    if size >= 6:
        tile.fill(mix(background, color, 0.1), face.inflate(-2 * dot, -2 * dot))
    return tile
