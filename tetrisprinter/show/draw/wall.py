"""The gray wall of interlocked tetriminos behind the panels."""

from itertools import product

import pygame

from tetrisprinter.game import Color
from tetrisprinter.game.colors import BLACK
from tetrisprinter.show.draw.tiles import WHITE

# It repeats both ways. Pieces of one type never touch, so a letter tells a piece from the next.
PATTERN = (
    "ILLLSSLLZZLTTTLL",
    "ITJJSITZZSLJJOOJ",
    "TTTJLITTSSTIJOOJ",
    "JLLJLITLSTTIJSSJ",
    "TLZLLIZLLLTIOOSS",
    "TLZZOOZZJJLIOOIT",
    "TIJZOOTZLJLLLTIZ",
    "ZIJSSTTTLJSSTTIZ",
    "ZIJJSSILLITSSTIT",
    "TIZZOOIJJITTZZTT",
    "IZZTOOILJITZZOOL",
    "ILTTTSILJILLTOOL",
)
STONE: Color = (116, 116, 116)
FLASH: Color = (228, 228, 228)
_HIGHLIGHT: Color = (168, 228, 240)
_BRICK = 8


def draw_wall(size: tuple[int, int], unit: int, face: Color = STONE) -> pygame.Surface:
    """A wall whose squares are 8 units wide, like the font."""
    patch = _patch(face, _HIGHLIGHT if face == STONE else WHITE)
    patch = pygame.transform.scale_by(patch, unit)
    wall = pygame.Surface(size, depth=32)
    for x in range(0, size[0], patch.get_width()):
        for y in range(0, size[1], patch.get_height()):
            wall.blit(patch, (x, y))
    return wall


def _patch(face: Color, highlight: Color) -> pygame.Surface:
    columns, rows = len(PATTERN[0]), len(PATTERN)
    patch = pygame.Surface((columns * _BRICK, rows * _BRICK), depth=32)
    patch.fill(face)
    for x, y in product(range(columns), range(rows)):
        # Light comes from the top left. An edge shows where the neighbor is another piece.
        for side, color in ((-1, highlight), (1, BLACK)):
            edge = 0 if side < 0 else _BRICK - 1
            for dx, dy, stroke in (
                (side, 0, (edge, 0, 1, _BRICK)),
                (0, side, (0, edge, _BRICK, 1)),
                (side, side, (edge, edge, 1, 1)),
            ):
                if PATTERN[(y + dy) % rows][(x + dx) % columns] != PATTERN[y][x]:
                    patch.fill(color, pygame.Rect(stroke).move(x * _BRICK, y * _BRICK))
    return patch
