"""The order of drops. In a drawing a letter is a piece, # is there already, and ground is last."""

from itertools import pairwise, permutations
from random import Random

import numpy as np
from drawing import sprite_of, well_of
from hypothesis import given
from hypothesis import strategies as st

from tetrisprinter.convert.job import Job, PlanOptions
from tetrisprinter.convert.placing import well_inks
from tetrisprinter.convert.strips import plan_for
from tetrisprinter.convert.strips.band import Band
from tetrisprinter.convert.strips.order import Tiling, drop_order
from tetrisprinter.convert.strips.strip import Ledge, Recipe, Strip
from tetrisprinter.convert.strips.sweep import NEVER, Sweep, slots
from tetrisprinter.game import SHAPES, Drop


def drop_of(cells):
    left, row = min(x for x, _ in cells), min(y for _, y in cells)
    moved = tuple(sorted((x - left, y - row) for x, y in cells))
    return Drop(next(shape for shape in SHAPES if shape.cells == moved), left, row)


def tiling_of(drawing):
    """The tiling, and the letter of each of its drops."""
    *rows, ground = drawing.split()
    rows.reverse()
    cells = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}
    letters = sorted(filter(str.isalpha, set(cells.values())))
    names = {drop_of([at for at in cells if cells[at] == letter]): letter for letter in letters}
    filled = [[cell != "." for cell in row] for row in [*rows, ground]]
    full = frozenset(y for y, row in enumerate(rows) if "." not in row)
    return Tiling(list(names), filled, full), names


def order_of(drawing, rightwards=True):
    tiling, names = tiling_of(drawing)
    drops = drop_order(tiling, rightwards)
    return drops and "".join(names[drop] for drop in drops)


def lands_in_place(drops, ground):
    """Whether, in a real well, each piece comes to rest where the tiling has it."""
    well, cleared = well_of(ground, (len(ground), 16)), []
    for drop in drops:
        lock = well.play(drop.shape.move_to(drop.left, well.width), 1)
        rows = [row for row in range(15) if row not in cleared]
        if {(x, rows[14 - y]) for x, y in lock.pose.cells() if y < 15} != set(drop.cells()):
            return False
        cleared += [rows[14 - y] for y in lock.cleared]
    return True


def test_free_pieces_drop_from_one_wall_to_the_other():
    drawing = "AABBCCDD AABBCCDD ########"
    assert (order_of(drawing), order_of(drawing, rightwards=False)) == ("ABCD", "DCBA")


def test_a_piece_waits_for_the_one_that_it_rests_on():
    assert order_of("AAAB. ABBB. .##..") == "BA"


def test_a_line_is_held_open_for_a_piece_that_needs_its_support():
    assert order_of("......CC ......CC AAAABBBB #####...", rightwards=True) == "BCA"


def test_a_tiling_whose_support_must_go_first_has_no_order():
    assert order_of("...CC... ...CC... AAAABBBB ##....##") is None


@given(st.text(".#", min_size=5, max_size=5), st.integers(0, 10**6))
def test_an_order_is_found_just_when_the_rules_allow_one(ground, seed):
    ground = f"{ground}."
    inks = well_inks(sprite_of(f"rrrrr. {ground.replace('#', 'r')}"), 6, 0)
    nothing = np.zeros(6, bool)
    strip = Strip(Recipe("SSSp"), Ledge(Band(inks, None), 1, nothing, nothing))
    sweep = Sweep(strip.prices(), 1000, lambda: None)
    if sweep.cost == NEVER or "#" not in ground:
        return
    tiling = strip.tiling(sweep, Random(seed).random)
    if drops := drop_order(tiling, seed % 2):
        assert sorted(drops) == sorted(tiling.drops)
        assert lands_in_place(drops, ground)
    else:
        assert not any(lands_in_place(drops, ground) for drops in permutations(tiling.drops))


def test_the_head_turns_round_from_strip_to_strip():
    ledge = Ledge.empty(Band(well_inks(sprite_of("rrggbb. " * 6), 7, 0), None))
    for _ in range(3):
        strip = Strip(Recipe("PPp"), ledge)
        prices = strip.prices()
        prices.laying[:, [laid.shape.piece != "O" for laid in slots(3)]] = NEVER
        ledge = strip.outcome(Sweep(prices, 1000, lambda: None), Random(0).random)
    assert [drop.left for drop in ledge.all_drops()] == [0, 2, 4, 4, 2, 0, 0, 2, 4]


def test_a_whole_print_moves_in_small_steps():
    pick = Random(0).choice
    sprite = sprite_of(" ".join("".join(pick("rgby") * 3 for _ in range(20)) for _ in range(6)))
    moves = plan_for(sprite, Job(PlanOptions(effort="fast"))).plan.moves
    steps = [abs(one.shift - other.shift) for one, other in pairwise(moves)]
    assert sum(step > 8 for step in steps) <= len(steps) // 25
