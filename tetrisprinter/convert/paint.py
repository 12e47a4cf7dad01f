"""A planner's moves → Plan: the well's height, and the color of every piece."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from tetrisprinter.convert.job import Job
from tetrisprinter.convert.placing import Placement, picture_left, well_inks
from tetrisprinter.convert.sharing import Sharing
from tetrisprinter.game import (
    ARTICLE_HEIGHT,
    NES_HEIGHT,
    PIECES,
    SPAWN_ROWS,
    Box,
    Color,
    Move,
    Plan,
    Well,
)
from tetrisprinter.game.colors import level_color, spacer_color, well_color
from tetrisprinter.sprite.model import Sprite

# Neither the beam nor the strips stack higher above the picture, so their well is known up front.
_USUAL_SCAFFOLDING_ROWS = 8
MOST_SCAFFOLDING_ROWS = 60  # No planner may stack higher above the picture.


class Painter:
    """Makes a job's plans, for a sprite in the middle of a well of `width`."""

    def __init__(self, sprite: Sprite, width: int, job: Job) -> None:
        self._sprite = replace(sprite, background=sprite.background or well_color(sprite.pixels))
        self._width, self._job = width, job
        self._left = picture_left(sprite, width)
        self.inks = well_inks(sprite, width, self._left)

    def plan(
        self,
        placements: Sequence[Placement],
        sharing: Sharing | None,
        scaffolding: Collection[int] = (),
        tick: Callable[[], None] = lambda: None,
    ) -> Plan:
        moves = [shape.move_to(left, self._width) for shape, left in placements]
        plan = finish_plan(self._sprite, self._width, self._left, moves, sharing, tick, scaffolding)
        return replace(plan, height=NES_HEIGHT) if self._job.options.well else plan

    def settle(self, plan: Plan, count: int | None = None) -> None:
        """Report that the final plan will start with this one's moves, or its first `count`."""
        self._job.settle(replace(plan, moves=plan.moves[:count]))


def finish_plan(
    sprite: Sprite,
    width: int,
    left: int,
    moves: Sequence[Move],
    piece_colors: Sharing | None,
    tick: Callable[[], None] = lambda: None,
    scaffolding: Collection[int] = (),
) -> Plan:
    """Dress unpainted moves that leave the sprite's shape, from column `left`, in a well.

    `piece_colors` index the sprite's palette. Without them the pieces are painted: one that
    leaves a square in the picture takes that pixel's color, one that leaves a spacer takes a quiet
    color, and scaffolding takes the level's.

    `tick` is called at every line clear. If the moves stop short of the picture, `scaffolding`
    names the rows that they leave to be cleared, counted from the floor.
    """
    well = Well(width, sprite.height + MOST_SCAFFOLDING_ROWS)
    highest, lines, colors = well.height, 0, []
    for tag, move in enumerate(moves):
        colors.append(level_color(move.piece, lines // 10))
        cleared = len(well.play(move, tag).cleared)
        highest = min(highest, well.top - cleared)
        if cleared:
            lines += cleared
            tick()
    stack = max(well.height - highest, sprite.height + _USUAL_SCAFFOLDING_ROWS)
    height = max(ARTICLE_HEIGHT, stack + SPAWN_ROWS)

    background = sprite.background or well_color(sprite.pixels)
    inks: dict[Color, int] = {color: ink for ink, color in enumerate(sprite.palette)}
    if piece_colors is None:
        staying = (tags for row, tags in enumerate(reversed(well.rows)) if row not in scaffolding)
        kept: dict[int | None, Color] = {}
        for tags, row in zip(staying, reversed(sprite.pixels), strict=False):
            if not any(row):
                kept = dict.fromkeys(tags, spacer_color(background)) | kept
            kept |= {tag: pixel for tag, pixel in zip(tags[left:], row, strict=False) if pixel}
        colors = [kept.get(tag, color) for tag, color in enumerate(colors)]
        piece_colors = {p: inks.setdefault(level_color(p, 0), len(inks)) for p in PIECES}
        moves = [
            Move(piece, turns, shift, inks.setdefault(color, len(inks)))
            for (piece, turns, shift, _), color in zip(moves, colors, strict=True)
        ]
    box = Box(left, sprite.width, sprite.height)
    return Plan(width, height, background, tuple(inks), piece_colors, box, tuple(moves))
