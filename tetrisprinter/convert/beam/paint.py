"""Drops → Plan: the well's height, and the color of every piece."""

from collections.abc import Sequence

from tetrisprinter.colors import background_for, distance
from tetrisprinter.convert.beam.bits import ROWS
from tetrisprinter.convert.beam.inks import picture_left
from tetrisprinter.convert.beam.search import Placement
from tetrisprinter.convert.beam.target import Target
from tetrisprinter.convert.job import STANDARD_HEIGHT
from tetrisprinter.game import PIECES, Box, Color, Plan, Well
from tetrisprinter.sprite.model import Sprite

_SPAWN_ROWS = 2  # With this many rows free, any piece can turn and shift.
_SCAFFOLD_COLORS = 4
_TOLD_APART = 120


def finish_plan(sprite: Sprite, target: Target, placements: Sequence[Placement]) -> Plan:
    moves = [shape.move_to(left, target.width) for shape, left in placements]
    well = Well(target.width, sprite.height + 2 * ROWS)
    highest = min(y for tag, move in enumerate(moves) for _, y in well.play(move, tag).pose.cells())
    height = max(STANDARD_HEIGHT, well.height - highest + _SPAWN_ROWS)
    box = Box(picture_left(sprite), sprite.width, sprite.height)
    palette = sprite.palette
    background = sprite.background or background_for(palette)
    piece_colors = target.piece_inks
    if piece_colors is None:
        scaffold = _scaffold_inks(palette, background)
        piece_colors = {piece: scaffold[n % len(scaffold)] for n, piece in enumerate(PIECES)}
        # Only a piece that leaves a square in the picture needs paint.
        for tags, inks in zip(reversed(well.rows), target.inks.tolist(), strict=False):
            for tag, ink in zip(tags, inks, strict=True):
                if tag is not None and ink >= 0:
                    moves[tag] = moves[tag]._replace(paint=ink)
    return Plan(target.width, height, background, palette, piece_colors, box, tuple(moves))


def _scaffold_inks(palette: Sequence[Color], background: Color) -> list[int]:
    """A few of the picture's own colors: common, vivid, and distinct on this background."""

    def appeal(ink: int) -> float:
        color = palette[ink]
        return distance(color, background) + 2 * (max(color) - min(color)) - 10 * ink

    chosen: list[int] = []
    for ink in sorted(range(len(palette)), key=appeal, reverse=True):
        taken = [background, *(palette[other] for other in chosen)]
        if not chosen or all(distance(palette[ink], color) >= _TOLD_APART for color in taken):
            chosen.append(ink)
    return chosen[:_SCAFFOLD_COLORS]
