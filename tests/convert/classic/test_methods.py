"""The table and real-time methods."""

from dataclasses import replace

import pytest
from drawing import INKS, sprite_of, sprites
from hypothesis import given

from tetrisprinter.convert import make_plan
from tetrisprinter.convert.classic.methods import Searcher, emitted, table_pass
from tetrisprinter.convert.classic.tables import Tables
from tetrisprinter.game import play_out
from tetrisprinter.system.errors import PrinterError

each_method = pytest.mark.parametrize("method", ["table", "realtime"])

ONE_SQUARE, PLATFORM = 16, 21  # Pieces.


def pieces(drawing, method):
    return len(make_plan(sprite_of(drawing), method=method).moves)


def assert_prints(sprite, method):
    plan = make_plan(sprite, method=method)
    assert play_out(plan).picture == sprite.pixels
    assert (plan.width, plan.height, plan.picture.left) == (21, 42, 2)
    assert all(move.paint is None for move in plan.moves)
    return plan


@each_method
@given(sprites())
def test_any_sprite_prints(method, sprite):
    assert_prints(sprite, method)


@each_method
def test_a_blank_row_keeps_one_spacer_in_the_margin(method):
    blank = "." * 17
    plan = assert_prints(sprite_of(f"{blank[1:]}r {blank} {blank} {'g' * 17}"), method)
    for row in play_out(plan).field[-3:-1]:
        assert [x for x, color in enumerate(row) if color] == [0]


@each_method
@pytest.mark.parametrize(
    "top", ["...r...r...r...r.", "..g...g...g...g..", "g......b.........", "r"]
)
def test_the_top_row_of_17x32_prints_on_a_platform_in_42_rows(method, top):
    tower = " ................r" * 30 + " rrrrrrrrrgggggbbr"
    assert_prints(sprite_of(top.ljust(17, ".") + tower), method)


@each_method
def test_a_platform_is_built_only_where_support_is_lacking(method):
    assert pieces("r r", method) == 2 * ONE_SQUARE
    assert pieces(".r r.", method) == 2 * ONE_SQUARE + PLATFORM


def test_passes_are_greedy_from_the_left():
    wanted = dict(enumerate("JJTLLTJ", 2))
    assert emitted(table_pass(wanted, Tables())) == {2, 4, 6}


def test_flipped_pieces_go_first_and_print_three_pixels():
    wanted = dict(enumerate("JJJTTTLLLL", 2))
    drops = Searcher(Tables(), 0, (5000, 5000)).plan_pass(wanted, set(), lambda: None)
    first = [(drop.shape.piece, drop.shape.turn, drop.left) for drop in drops if drop.row < 0]
    assert first == [("J", 2, 2), ("T", 2, 5), ("L", 2, 8), ("L", 0, 11)]
    assert pieces("r" * 15, "realtime") == (15 + 5 * 21) / 4  # One pass, where the table needs 3.
    assert pieces("r" * 15, "table") == 3 * 17


def test_earlier_squares_give_support():
    searcher = Searcher(Tables(), 0, (5000, 5000))
    assert len(searcher.plan_pass({4: "T"}, set(), lambda: None)) == 37
    assert len(searcher.plan_pass({4: "T"}, {2}, lambda: None)) == 16


def test_a_search_out_of_attempts_adds_4_rows_and_then_uses_the_table():
    def plan_pass(*budgets):
        return Searcher(Tables(), 0, budgets).plan_pass(wanted, set(), lambda: None)

    wanted = {8: "T", 9: "T", 10: "T", 14: "J"}
    lowest, retried, fallback = plan_pass(5000, 0), plan_pass(1, 5000), plan_pass(1, 1)
    assert emitted(lowest) == emitted(retried) == set(wanted)
    assert (len(lowest), len(retried)) == ((4 + 4 * 21) / 4, (4 + 8 * 21) / 4)
    assert fallback == table_pass(wanted, Tables())


def test_a_sprite_prints_when_every_search_gives_up(monkeypatch):
    monkeypatch.setattr("tetrisprinter.convert.classic.methods.BUDGET", 1)
    sprite = sprite_of("rrrgb.r .ggg.bb")
    assert assert_prints(sprite, "realtime") == make_plan(sprite, method="table")


def test_the_seed_decides_the_plan():
    sprite = sprite_of("rrrgb.r .ggg.bb")
    first, again, other = (make_plan(sprite, method="realtime", seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@each_method
def test_the_sprites_background_is_kept(method):
    sprite = replace(sprite_of("r"), background=INKS["c"])
    assert make_plan(sprite, method=method).background == INKS["c"]


@each_method
@pytest.mark.parametrize("drawing", ["r" * 18, "r " * 33, "rgby"])
def test_past_the_articles_limits_the_default_method_is_named(method, drawing):
    with pytest.raises(PrinterError, match=f"{method} method stops at 17×32 with 3.*default.*auto"):
        make_plan(sprite_of(drawing), method=method)


@each_method
def test_progress_counts_rows_and_can_cancel(method):
    def cancel(done, total):
        if done == 1:
            raise InterruptedError

    reports = []
    make_plan(sprite_of("rg gb"), method=method, progress=lambda *report: reports.append(report))
    assert list(dict.fromkeys(reports)) == [(0, 2), (1, 2), (2, 2)]
    with pytest.raises(InterruptedError):
        make_plan(sprite_of("rg gb"), method=method, progress=cancel)
