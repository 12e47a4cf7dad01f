"""What a strip allows, and what printing a pixel early is worth."""

from random import Random

import numpy as np
import pytest
from drawing import sprite_of

from tetrisprinter.convert.placing import well_inks
from tetrisprinter.convert.strips.band import Band
from tetrisprinter.convert.strips.strip import Ledge, Recipe, Strip
from tetrisprinter.convert.strips.sweep import NEVER, Sweep


def target_of(drawing, sharing=None):
    sprite = sprite_of(drawing)
    return Band(well_inks(sprite, sprite.width, 0), sharing)


def after(recipe, ledge):
    strip = Strip(Recipe(recipe), ledge)
    return strip.outcome(Sweep(strip.prices(), 1000, lambda: None), Random(0).random)


def pieces(ledge):
    return ledge and "".join(sorted(drop.shape.piece for drop in ledge.drops))


def test_a_strip_prints_what_it_can_of_its_top_row():
    ledge = after("Pp", Ledge.empty(target_of("r.g.. rrr..")))
    assert (pieces(ledge), ledge.row, ledge.lines) == ("J", 1, 0)
    assert ledge.printed.tolist() == [True, False, False, False, False]
    assert ledge.missing == ledge.band.worth[1, 2]


def test_a_piece_has_one_color():
    assert pieces(after("Pp", Ledge.empty(target_of("rrrr.")))) == "I"
    assert after("Pp", Ledge.empty(target_of("rrgg."))) is None


@pytest.mark.parametrize(("ink_of_i", "laid"), [(0, "I"), (1, None)])
def test_a_fixed_color_needs_a_type_that_has_it(ink_of_i, laid):
    sharing = dict.fromkeys("TJZOSL", 0) | {"I": ink_of_i}
    assert pieces(after("Pp", Ledge.empty(target_of("rrrr.", sharing)))) == laid


@pytest.mark.parametrize(("below", "laid"), [("...g..", "I"), ("....g.", None)])
def test_a_piece_needs_support(below, laid):
    nothing = np.zeros(6, bool)
    assert pieces(after("Pp", Ledge(target_of(f"rrrr.. {below}"), 1, nothing, nothing))) == laid


def test_scaffolding_fills_its_lines():
    ledge = after("PSp", Ledge.empty(target_of(".r..g.")))
    assert (pieces(ledge), ledge.lines, ledge.row) == ("TT", 1, 1)


@pytest.mark.parametrize(
    ("row", "recipe", "fits"),
    [("rg" * 8, "PSp", False), ("rg" * 8, "PSSSSp", True), ("rrrgggg" * 2 + "rr", "PSp", True)],
)
def test_lone_pixels_crowd_too_few_lines(row, recipe, fits):
    strip = Strip(Recipe(recipe), Ledge.empty(target_of(f"..{row}..")))
    assert (strip.crowding(strip.prices()) == 0) == fits
    assert fits or Sweep(strip.prices(), 1000, lambda: None).cost == NEVER


def test_awkward_pixels_are_worth_more():
    worth = target_of("rrrg.rr. rrrgg.r. rrrgg...").worth[1]
    in_a_long_run, in_a_short_run, capped, empty, floating = worth[[0, 3, 4, 5, 6]]
    assert empty == 0 < in_a_long_run < in_a_short_run < min(capped, floating)


@pytest.mark.parametrize(
    ("letters", "lines", "rise", "easier"),
    [("PSp", 1, 1, None), ("PPSSSPp", 3, 3, Recipe("PPSSSp")), ("SSs", 2, 0, None)],
)
def test_what_a_recipe_does(letters, lines, rise, easier):
    recipe = Recipe(letters)
    assert (recipe.lines, recipe.rise, recipe.easier) == (lines, rise, easier)
