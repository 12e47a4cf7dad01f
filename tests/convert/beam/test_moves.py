"""The beam's drops, against known answers and against the rules."""

import random

import numpy as np
import pytest
from boards import board, children, target_of, tidy

from tetrisprinter.convert.beam.bits import count
from tetrisprinter.convert.beam.dead_ends import alive
from tetrisprinter.convert.beam.states import States
from tetrisprinter.convert.placing import EMPTY
from tetrisprinter.game import PIECES, SHAPES, Well

SHARING = dict(zip(PIECES, (0, 1, 2, 0, 1, 2, 0), strict=True))


def outcomes(*drawing, **options):
    """Each drop, such as "T0@3", with the drawings that it can lead to."""
    states, target = board(*drawing, **options)
    after, drops = children(states, target)
    found = {}
    for index, (shape, left) in enumerate(zip(drops.shape, drops.left, strict=True)):
        name = f"{SHAPES[shape].piece}{SHAPES[shape].turn}@{left}"
        found.setdefault(name, set()).add(after.text(target, index))
    return found


LAST_PIXEL = """
    S #...#
    P  AbA
"""


def test_a_full_row_clears_and_a_complete_picture_row_is_finished():
    assert outcomes(LAST_PIXEL, 5)["T0@1"] == {"=  ABA"}


def test_a_pixel_takes_only_a_type_of_its_color():
    assert "T0@1" in outcomes(LAST_PIXEL, 5, sharing=SHARING | {"T": 1})
    assert "T0@1" not in outcomes(LAST_PIXEL, 5, sharing=SHARING)


def test_a_painted_piece_has_one_color():
    assert "I0@0" in outcomes("P aaaa", 5)
    assert "I0@0" not in outcomes("P aaab", 5)


def test_a_piece_may_open_its_rows_as_scaffolding_or_as_picture():
    found = outcomes("", 5, ahead=["a", "aa"])["O0@0"]
    assert found == {"S ##...\nS ##...", "P AA\nS ##...", "S ##...\n= AA"}


def test_a_piece_needs_support_and_leaves_no_gap_under_itself():
    found = outcomes("S .....\n= A", 5, ahead=["    a"])
    assert {"I0@0", "O0@0"} <= found.keys()
    assert not {"I0@1", "O0@1", "T0@0", "S0@0"} & found.keys()


def test_only_drops_near_the_focus_are_tried():
    lefts = {int(name[3:]) for name in outcomes("S ########.............", 21, ahead=["a"])}
    assert (min(lefts), max(lefts)) == (3, 10)


def test_the_last_picture_row_opens_the_lines_that_divisibility_asks_for():
    ending = """
        S .....
        S .....
        S ###..
        =  A
    """
    assert tidy(ending) in outcomes("", 5, ahead=[" a"])["T0@0"]


def test_in_a_well_that_cannot_grow_a_piece_needs_a_way_and_room():
    towers = """
        S .#........
        S .#........
        S .#........
    """
    assert "I1@0" in outcomes(towers, 10, ahead=["aa"], well_height=5)
    assert "I1@0" not in outcomes(towers, 10, ahead=["aa"], well_height=4)
    assert "I1@2" in outcomes(towers, 10, ahead=["aa"], well_height=4)
    assert "I1@2" not in outcomes("S ##........", 10, ahead=["aa"], well_height=3)


def assert_invariants(states, target):
    opened, empty = states.opened.astype(int), states.empty(target)
    assert not (opened & opened + 1).any()
    assert not (states.labels & ~states.opened).any()
    assert not (states.filled & ~target.across(states.opened)).any()
    incomplete = np.bitwise_or.reduce(empty, axis=1)
    assert not (states.opened & (~states.labels | 1) & ~incomplete).any()
    closing = (states.picture_rows == target.height) & (opened < 255)
    assert not (count(empty)[closing] % 4).any()


def assert_same(states, index, target, well):
    """The well has the state's squares, and each pixel is of a piece that has its color."""
    done, rows = states.done[index], well.rows[::-1]
    expected = [*(target.inks[:done] != EMPTY), *(states.filled[index] >> n & 1 for n in range(8))]
    assert [[tag is not None for tag in row] for row in rows[: done + 8]] == [
        [bool(cell) for cell in row[: target.width]] for row in expected
    ][: len(rows)]
    pictures = [*range(done), *(done + n for n in range(8) if states.labels[index] >> n & 1)]
    inks = {}
    for row, pixels in zip(pictures, target.inks, strict=False):
        for tag, ink in zip(rows[row], pixels, strict=True):
            if tag is not None:
                fixed = target.sharing[tag[1]] if target.sharing else ink
                assert inks.setdefault(tag, fixed) == ink != EMPTY


@pytest.mark.parametrize("sharing", [None, SHARING], ids=["painted", "fixed"])
@pytest.mark.parametrize(("width", "height"), [(5, None), (21, None), (10, 7)])
def test_every_drop_on_random_walks_does_what_the_rules_do(width, height, sharing):
    pick, checked = random.Random(width), 0
    for _ in range(6):
        rows = [" " + "".join(pick.choices("aab c", k=width - 2)) for _ in range(3)]
        rows[0] = " a" + "a" * ("".join(rows[1:]).count(" ") % 2 == 0)  # An even count.
        target = target_of(rows, width, sharing=sharing, well_height=height)
        states, well = States.clean(target, 0), Well(width, height or 14)
        for piece in range(20):
            after, drops = children(states, target)
            assert_invariants(after, target)
            wells = [well.copy() for _ in drops.left]
            for index, (shape, left) in enumerate(zip(drops.shape, drops.left, strict=True)):
                wells[index].play(SHAPES[shape].move_to(left, width), (piece, SHAPES[shape].piece))
            for index in pick.sample(range(after.size), min(after.size, 6)):
                assert_same(after, index, target, wells[index])
                checked += 1
            if not after.size or not (living := np.flatnonzero(alive(after, target))).size:
                break
            index = pick.choice(living)
            states, well = after.take([index]), wells[index]
    assert checked > 100
