"""The beam planner's way that always works."""

import pytest
from drawing import sprites
from hypothesis import given, settings

from tetrisprinter.convert.beam.construct import construct_row, emitter, platform
from tetrisprinter.convert.beam.inks import MARGIN, targets_for
from tetrisprinter.convert.beam.paint import finish_plan
from tetrisprinter.game import Well, play_out
from tetrisprinter.search.parts import emitting, platform_key

each_well = pytest.mark.parametrize("width", range(21, 70, 4))


def no_tick():
    pass


def squares_left(well, drops):
    for drop in drops:
        well.play(drop.shape.move_to(drop.left, well.width), 0)
    rows = enumerate(reversed(well.rows))
    return [(x, y) for y, row in rows for x, tag in enumerate(row) if tag is not None]


@each_well
def test_a_lone_square_can_be_left_in_every_column(width):
    for left in range(width - 2):
        drops = emitter([emitting("T", left)], set(), width, no_tick)
        assert squares_left(Well(width, 12), drops) == [(left + 1, 0)]


@each_well
def test_a_platform_can_stand_on_every_column(width):
    for column in range(MARGIN - 1, width - MARGIN):
        well = Well(width, 12)
        well.rows[-1], well.top = tuple(0 if x == column else None for x in range(width)), 11
        drops = [*platform(column, width, no_tick), platform_key(width)]
        assert squares_left(well, drops) == [(column, 0)]


@settings(max_examples=30)
@given(sprites(max_width=64, max_height=3) | sprites(max_width=30, inks="rgbywk"))
def test_any_sprite_prints_by_construction_alone(sprite):
    target = next(targets_for(sprite, painted=len(sprite.palette) > 3))
    drops = [drop for row in range(sprite.height) for drop in construct_row(target, row, no_tick)]
    assert play_out(finish_plan(sprite, target, drops)).picture == sprite.pixels
