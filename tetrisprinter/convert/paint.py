"""A planner's moves → Plan: the well's height, and the color of every piece."""

from collections.abc import Callable, Mapping, Sequence

from tetrisprinter.colors import BLACK, level_color
from tetrisprinter.game import ARTICLE_HEIGHT, PIECES, SPAWN_ROWS, Box, Color, Move, Plan, Well
from tetrisprinter.sprite.model import Sprite

_MOST_SCAFFOLDING_ROWS = 30


def finish_plan(
    sprite: Sprite,
    width: int,
    left: int,
    moves: Sequence[Move],
    piece_colors: Mapping[str, int] | None,
    tick: Callable[[], None] = lambda: None,
) -> Plan:
    """Dress unpainted moves that leave the sprite's shape, from column `left`, in a well.

    `piece_colors` index the sprite's palette. Without them the pieces are painted: one that
    leaves a square in the picture takes that pixel's color, and scaffolding takes the level's.
    `tick` is called at every line clear.
    """
    well = Well(width, sprite.height + _MOST_SCAFFOLDING_ROWS)
    highest, lines, colors = well.height, 0, []
    for tag, move in enumerate(moves):
        colors.append(level_color(move.piece, lines // 10))
        cleared = len(well.play(move, tag).cleared)
        highest = min(highest, well.top - cleared)
        if cleared:
            lines += cleared
            tick()
    height = max(ARTICLE_HEIGHT, well.height - highest + SPAWN_ROWS)

    inks: dict[Color, int] = {color: ink for ink, color in enumerate(sprite.palette)}
    if piece_colors is None:
        for tags, pixels in zip(well.rows[-sprite.height :], sprite.pixels, strict=True):
            for owner, pixel in zip(tags[left:], pixels, strict=False):
                if owner is not None and pixel:
                    colors[owner] = pixel
        piece_colors = {p: inks.setdefault(level_color(p, 0), len(inks)) for p in PIECES}
        moves = [
            Move(piece, turns, shift, inks.setdefault(color, len(inks)))
            for (piece, turns, shift, _), color in zip(moves, colors, strict=True)
        ]
    box, background = Box(left, sprite.width, sprite.height), sprite.background or BLACK
    return Plan(width, height, background, tuple(inks), piece_colors, box, tuple(moves))
