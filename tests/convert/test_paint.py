"""Dressing a planner's moves as a plan."""

from dataclasses import replace

import pytest
from drawing import INKS, sprite_of

from tetrisprinter import make_plan
from tetrisprinter.convert.paint import finish_plan
from tetrisprinter.game import PIECES, Box, Move, play_out
from tetrisprinter.game.colors import level_color, spacer_color, well_color

# In a well 4 wide, each flat I is a line.
LINE = Move("I", 0, 0)
SQUARE, TWO_SQUARES = sprite_of("rr rr"), sprite_of("gg gg rr rr")


def test_fixed_colors_leave_the_moves_unpainted():
    sharing = dict.fromkeys(PIECES, 0)
    plan = finish_plan(SQUARE, 4, 1, [LINE, Move("O", 0, 0)], sharing)
    assert (plan.moves, plan.piece_colors) == ((LINE, Move("O", 0, 0)), sharing)
    assert (plan.palette, plan.picture) == (SQUARE.palette, Box(1, 2, 2))


def test_a_piece_that_stays_takes_its_pixels_color_and_scaffolding_the_levels():
    plan = finish_plan(TWO_SQUARES, 4, 1, [LINE] * 11 + [Move("O", 0, 0)] * 2, None)
    assert play_out(plan).picture == TWO_SQUARES.pixels
    assert [plan.color_of(move) for move in plan.moves] == [
        *[level_color("I", 0)] * 10,
        level_color("I", 1),
        INKS["r"],
        INKS["g"],
    ]
    assert len(set(plan.palette)) == len(plan.palette)


def test_a_stack_counts_toward_the_height_even_if_it_clears_at_once():
    upright = [Move("I", 1, shift) for shift in (-2, -1, 0, 1)]
    towers = [move for move in upright for _ in range(11)]
    sprite = sprite_of("rr " * 30)
    assert finish_plan(sprite, 4, 1, towers + [Move("O", 0, 0)] * 15, None).height == 46


def test_long_work_can_be_watched():
    ticks = []
    plan = finish_plan(SQUARE, 4, 1, [LINE] * 3 + [Move("O", 0, 0)], None, lambda: ticks.append(1))
    play_out(plan, tick=lambda: ticks.append(2))
    assert ticks == [1, 1, 1, 2, 2, 2]


@pytest.mark.parametrize(("rows", "height"), [(2, 42), (32, 42), (34, 44), (128, 138)])
def test_the_well_is_as_tall_as_the_articles_or_has_ten_rows_over_the_picture(rows, height):
    moves = [Move("O", 0, 0)] * (rows // 2)
    assert finish_plan(sprite_of("rr " * rows), 4, 1, moves, None).height == height


@pytest.mark.parametrize("asked", [None, INKS["c"]])
def test_the_well_suits_the_picture_unless_the_sprite_asks_for_a_color(asked):
    sprite = replace(sprite_of("kk kk"), background=asked)
    plan = finish_plan(sprite, 4, 1, [Move("O", 0, 0)], None)
    assert plan.background == (asked or well_color(sprite.pixels)) != (0, 0, 0)


def test_a_painted_spacer_has_a_quiet_color():
    plan = make_plan(sprite_of("...rgby ....... ....... r......"), effort="fast")
    margin = {row[plan.picture.left - 1] for row in play_out(plan).field[-3:-1]}
    assert spacer_color(plan.background) in margin <= {spacer_color(plan.background), INKS["r"]}
