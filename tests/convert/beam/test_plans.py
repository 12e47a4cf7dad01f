"""The beam planner."""

import random
from dataclasses import replace

import pytest
from drawing import INKS, sprite_of, sprites
from hypothesis import given, settings

from tetrisprinter import PrinterError, load_sprite, make_plan, play_out
from tetrisprinter.colors import distance
from tetrisprinter.convert.beam import recovery
from tetrisprinter.convert.beam.search import Search
from tetrisprinter.files import bundled

SPRITES = bundled("assets") / "sprites"
MUSHROOM = sprite_of("""
    ...kkkkkk...
    .kkrrwwrrkk.
    krrrrwwrrrrk
    kwwrrrrrrwwk
    .kkkkkkkkkk.
    ...kwwwwk...
    ...kkkkkk...
""")


def assert_prints(sprite, **options):
    plan = make_plan(sprite, **{"effort": "fast"} | options)
    assert play_out(plan).picture == sprite.pixels
    return plan


def is_painted(plan):
    return any(move.paint is not None for move in plan.moves)


def noise(width, height, letters):
    pick = random.Random(0).choice
    return sprite_of(" ".join("".join(pick(letters) for _ in range(width)) for _ in range(height)))


def stall_at(monkeypatch, row):
    """Make every search stall rather than finish `row`. Return the rows that get constructed."""
    run, construct_row, constructed = Search.run, recovery.construct_row, []

    def stalling(search, start, width):
        for beam in run(search, start, width):
            if start.lead <= row < beam.lead:
                return
            yield beam

    def noting(target, row, tick):
        constructed.append(row)
        return construct_row(target, row, tick)

    monkeypatch.setattr(Search, "run", stalling)
    monkeypatch.setattr(recovery, "construct_row", noting)
    return constructed


@given(sprites())
def test_any_sprite_of_three_colors_prints_with_fixed_colors(sprite):
    plan = assert_prints(sprite)
    assert (plan.width, plan.height) == (21, 42)
    assert not is_painted(plan)
    assert set(plan.piece_colors) == set("TJZOSLI")


@settings(max_examples=20)
@given(sprites(max_width=64, max_height=3, inks="rgbywkpc"))
def test_any_sprite_of_any_width_and_colors_prints(sprite):
    assert is_painted(assert_prints(sprite)) == (len(sprite.palette) > 3)


@pytest.mark.parametrize(
    "drawing",
    [
        "r",
        "r . . g",
        "r.... ..... ....g ..b..",
        "r.r.r .g.g. b.b.b",
        "r" + "." * 62 + "g",
        "r " * 32,
    ],
)
def test_awkward_sprites_print(drawing):
    assert_prints(sprite_of(drawing))


@pytest.mark.parametrize(("width", "well"), [(17, 21), (18, 25), (21, 25), (22, 29), (64, 69)])
def test_the_well_widens_only_as_far_as_it_must(width, well):
    plan = assert_prints(noise(width, 1, "rg"))
    assert (plan.width, plan.picture.left) == (well, (well - width) // 2)


def test_the_well_grows_for_a_tall_sprite():
    assert 66 <= assert_prints(sprite_of("rrrr " * 64)).height <= 74


def test_it_needs_far_fewer_pieces_than_the_article():
    # Plans differ in steps of 21 pieces, which is too coarse to judge by one small sprite.
    chosen = [MUSHROOM, *(load_sprite(SPRITES / f"{name}.png") for name in ("ghost", "penguin"))]
    baseline = sum(len(make_plan(sprite, method="realtime").moves) for sprite in chosen)
    pieces = sum(len(assert_prints(sprite, effort="normal").moves) for sprite in chosen)
    assert pieces <= 0.23 * baseline


@pytest.mark.parametrize("effort", ["fast", "normal", "best"])
def test_a_seed_gives_the_same_plan_every_time(effort):
    sprite = noise(9, 2, "rgb")
    assert assert_prints(sprite, effort=effort, seed=7) == make_plan(sprite, effort=effort, seed=7)


@pytest.mark.parametrize("row", [0, 3, 6])
def test_a_stalled_row_is_constructed_and_the_search_goes_on(monkeypatch, row):
    constructed = stall_at(monkeypatch, row)
    assert_prints(MUSHROOM)
    assert row in constructed
    assert len(constructed) <= 2


@pytest.mark.parametrize("letters", ["rgby", "rgbyw", "rgbywk"])
def test_four_to_six_colors_print_with_fixed_colors(letters):
    row = "".join(2 * letter for letter in letters)
    sprite = sprite_of(f"{row} {row[1:]}r {row}")
    plan = assert_prints(sprite, fixed_colors=True)
    assert not is_painted(plan)
    assert {plan.palette[ink] for ink in plan.piece_colors.values()} == set(sprite.palette)


def test_fixed_colors_that_find_no_way_name_the_alternatives(monkeypatch):
    stall_at(monkeypatch, 0)
    with pytest.raises(PrinterError, match=r"no way .* leave out --fixed-colors .* --colors 3"):
        make_plan(sprite_of("rgby"), effort="fast", fixed_colors=True)


def test_painted_scaffolding_shows_against_the_background():
    plan = assert_prints(replace(noise(8, 2, "rgbyk"), background=(8, 8, 8)))
    assert plan.background == (8, 8, 8)
    scaffolding = {plan.palette[ink] for ink in plan.piece_colors.values()}
    assert len(scaffolding) > 1
    assert INKS["k"] not in scaffolding
    assert all(distance(color, plan.background) > 100 for color in scaffolding)


def test_progress_counts_rows_and_can_cancel():
    reports = []
    make_plan(MUSHROOM, effort="fast", progress=lambda *report: reports.append(report))
    assert (reports[0], reports[-1]) == ((0, 7), (7, 7))
    assert reports == sorted(reports)

    def cancel(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        make_plan(MUSHROOM, progress=cancel)


def test_wider_retries_are_rationed(monkeypatch):
    widths = []
    monkeypatch.setattr(Search, "run", lambda search, start, width: widths.append(width) or ())
    assert_prints(sprite_of("rg " * 10))
    assert widths.count(max(widths)) == recovery.RETRIES
    assert widths.count(min(widths)) == 10
