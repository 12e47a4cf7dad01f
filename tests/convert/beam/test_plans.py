"""The beam planner, from end to end."""

import hashlib

import pytest
from drawing import sprite_of, sprites
from hypothesis import given, settings

from tetrisprinter import load_sprite, make_plan, play_out
from tetrisprinter.convert import beam
from tetrisprinter.convert.beam import race
from tetrisprinter.convert.beam.race import Round, beam_width
from tetrisprinter.convert.beam.search import Search
from tetrisprinter.convert.beam.target import Target
from tetrisprinter.convert.job import Job, PlanOptions
from tetrisprinter.convert.placing import well_inks
from tetrisprinter.system.files import bundled
from tetrisprinter.system.progress import no_progress

MUSHROOM = sprite_of("""
    ...kkkkkk...
    .kkrrwwrrkk.
    krrrrwwrrrrk
    kwwrrrrrrwwk
    .kkkkkkkkkk.
    ...kwwwwk...
    ...kkkkkk...
""")
BRICKS = sprite_of("rrggbb .rrgg. bbrrgg")


@pytest.fixture
def narrow(monkeypatch):
    """The same rounds with narrow beams, which are quicker."""
    monkeypatch.setattr(race, "NARROWEST", 16)
    monkeypatch.setitem(race.ROUNDS, "normal", (race.ROUNDS["normal"][0]._replace(widest=16),))
    monkeypatch.setitem(race.ROUNDS, "best", (Round(3, 10**6, 16, 1), Round(1, 10**6, 40, 0)))


def assert_prints(sprite, progress=no_progress, **options):
    plan, _, _ = beam.plan_for(sprite, Job(PlanOptions(**options), progress))
    assert play_out(plan).picture == sprite.pixels
    return plan


def is_painted(plan):
    return any(move.paint is not None for move in plan.moves)


def watch_runs(monkeypatch, stalls=lambda start, beam, width: False):
    """Return the first row and the width of every run. A run ends where `stalls` says."""
    run, runs = Search.run, []

    def watched(search, start, width):
        runs.append((start.lead, width))
        for later in run(search, start, width):
            if stalls(start, later, width):
                return
            yield later

    monkeypatch.setattr(Search, "run", watched)
    return runs


@settings(max_examples=12)
@given(sprite=sprites(max_height=3) | sprites(max_height=3, inks="rgbywkpc"))
def test_any_sprite_prints_with_up_to_three_colors_fixed(narrow, sprite):
    plan = make_plan(sprite)
    assert play_out(plan).picture == sprite.pixels
    assert (plan.width, plan.height) == (21, 42)
    assert is_painted(plan) == (len(sprite.palette) > 3)


@pytest.mark.parametrize("drawing", ["r", "r . g", "r.... ....g", "r.r.r .g.g."])
def test_awkward_sprites_print(narrow, drawing):
    assert_prints(sprite_of(drawing))


def test_a_tower_of_lone_pixels_is_left_to_the_strips(monkeypatch):
    runs = watch_runs(monkeypatch)
    assert len(make_plan(sprite_of("r g b " * 4)).moves) == 12 * 16
    assert not runs


def test_the_well_grows_for_the_tallest_sprite(narrow):
    sprite = sprite_of("rrrr " * 128)
    assert assert_prints(sprite).height == 138


@pytest.mark.parametrize("letters", ["rgby", "rgbywk"])
def test_four_to_six_colors_print_with_fixed_colors(narrow, letters):
    row = "".join(2 * letter for letter in letters)
    sprite = sprite_of(f"{row} {row[1:]}r")
    plan = assert_prints(sprite, fixed_colors=True)
    assert not is_painted(plan)
    assert {plan.palette[ink] for ink in plan.piece_colors.values()} == set(sprite.palette)


def test_a_plan_is_the_same_on_every_machine_and_far_shorter_than_the_articles():
    ghost = load_sprite(bundled("assets") / "sprites" / "ghost.png")
    plans = [make_plan(sprite) for sprite in (MUSHROOM, ghost)]
    moves = repr([tuple(move) for move in plans[0].moves])
    assert hashlib.sha256(moves.encode()).hexdigest()[:16] == "64fceaf8eee6f607"
    baseline = sum(len(make_plan(sprite, method="realtime").moves) for sprite in (MUSHROOM, ghost))
    assert sum(len(plan.moves) for plan in plans) <= 0.23 * baseline


def test_the_seed_decides_the_plan(narrow):
    first, again, *others = (assert_prints(BRICKS, seed=seed) for seed in (1, 1, 2, 3, 4))
    assert first == again
    assert any(other != first for other in others)


def test_the_best_effort_widens_on_the_most_promising_sharing(narrow, monkeypatch):
    search_through, results, reports = race.search_through, [], []

    def noting(search, width, retries, painter):
        results.append(
            (race.Finisher(search.target, search_through(search, width, retries)), width)
        )
        return results[-1][0].end

    monkeypatch.setattr(race, "search_through", noting)
    plan = assert_prints(BRICKS, effort="best", progress=lambda *report: reports.append(report))
    *heat, final = (result for result, _ in results)
    assert [width for _, width in results] == [16, 16, 16, 40]
    assert len({str(result.target.sharing) for result in heat}) == 3
    assert final.target is min(heat, key=race.Finisher.promise).target
    assert len(plan.moves) == min(result.end.pieces for result, _ in results)
    assert reports == sorted(reports)
    assert set(reports) == {(0, 3), (1, 3), (2, 3), (3, 3)}


def test_a_longer_game_gets_a_narrower_beam():
    def width(rows):
        inks = well_inks(sprite_of("rgrgrg " * rows), 21, 7)
        return beam_width(Target(inks, None), Round(1, 560_000, 240, 0))

    assert [width(rows) for rows in (4, 32, 128)] == [240, 187, race.NARROWEST]


def test_a_stall_is_retried_wider_from_two_rows_back(narrow, monkeypatch):
    runs = watch_runs(
        monkeypatch, lambda start, at, width: width == 16 and start.lead < 4 < at.lead
    )
    assert_prints(sprite_of("rrrr " * 8))
    _opening, first, (back, wide), (on, usual) = runs
    assert (first, wide, usual) == ((0, 16), 64, 16)
    assert back <= 2 < on


def test_retries_are_rationed(narrow, monkeypatch):
    runs = watch_runs(monkeypatch, lambda start, later, width: width == 16)
    assert beam.plan_for(sprite_of("rrrr " * 40), Job()) is None
    assert [width for _, width in runs] == [16] + [16, 64] * race.RETRIES + [16]


def test_when_the_beam_stalls_for_good_strips_print_the_picture(narrow, monkeypatch):
    runs = watch_runs(monkeypatch, lambda start, later, width: True)
    assert play_out(make_plan(BRICKS)).picture == BRICKS.pixels
    assert runs == [(0, 16), (0, 16), (0, 64)]


def test_progress_comes_with_every_piece_and_can_cancel(narrow):
    reports = []
    plan = make_plan(BRICKS, progress=lambda *report: reports.append(report))
    assert (reports[0], reports[-1]) == ((0, 3), (3, 3))
    assert len(reports) > len(plan.moves)

    def cancel(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        make_plan(BRICKS, progress=cancel)
