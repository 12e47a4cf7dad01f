"""The stored pairs. With these tests, every picture that fits the NES's well is sure to print."""

from drawing import sprites, well_of
from hypothesis import given, settings

from tetrisprinter import Sprite, play_out
from tetrisprinter.convert.job import Job, PlanOptions
from tetrisprinter.convert.nes_well.pairs import by_pairs, every_pair, placements_in, stored_pairs
from tetrisprinter.convert.paint import Painter
from tetrisprinter.convert.room import MAX_HEIGHT, fit_nes_well
from tools.find_pairs import solve


def assert_adds(pair, placements):
    """Play at the greatest height, where the support is all that there is to stand on."""
    base = MAX_HEIGHT - 1 - pair.second[0]
    well = well_of("".join(".#"[x == pair.support] for x in range(10)) + " ." * base, (10, 20))
    well.rows[20 - base :] = [(None,) * 10] * base
    for tag, (shape, left) in enumerate(placements, 1):
        well.play(shape.move_to(left, 10), tag)
    rows = enumerate(reversed(well.rows), -base)
    tags = {(y, x): tag for y, row in rows for x, tag in enumerate(row) if tag is not None}
    assert tags.keys() == {(0, pair.support), pair.first, pair.second}, pair
    assert len(set(tags.values())) == 3, pair


def test_every_pair_is_stored_and_plays():
    stored, pairs = stored_pairs(), list(every_pair())
    assert list(stored) == list(map(str, pairs))
    assert len(pairs) == 1289
    for pair in pairs:
        assert_adds(pair, placements_in(stored[str(pair)]))


def test_the_tool_finds_moves_for_each_kind_of_pair():
    for pair in {(pair.first[0], pair.second[0]): pair for pair in every_pair()}.values():
        assert_adds(pair, solve(pair))


def assert_prints_by_pairs(sprite):
    painter = Painter(sprite, 10, Job(PlanOptions(well="10x20")))
    plan = painter.finish(by_pairs(painter.inks), None).plan
    assert (plan.height, play_out(plan).picture) == (20, sprite.pixels)


@settings(max_examples=30)
@given(sprites(8, MAX_HEIGHT, "rgby") | sprites(8, MAX_HEIGHT, "r......"))
def test_any_picture_prints_by_pairs_alone(sprite):
    assert_prints_by_pairs(fit_nes_well(sprite))


def test_a_full_picture_in_128_colors_prints_by_pairs_alone():
    assert_prints_by_pairs(Sprite(tuple(tuple((x, y, 0) for x in range(8)) for y in range(16))))
