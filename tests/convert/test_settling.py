"""The moves that a planner reports before it has finished."""

from dataclasses import replace
from random import Random

import pytest
from drawing import sprite_of

from tetrisprinter import make_plan
from tetrisprinter.convert import as_printed, plan_sprite
from tetrisprinter.convert.beam import race
from tetrisprinter.convert.beam.search import Search
from tetrisprinter.convert.job import Job, PlanOptions
from tetrisprinter.convert.strips import search


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    """A narrow beam, and strips that settle at every row."""
    monkeypatch.setattr(race, "NARROWEST", 24)
    monkeypatch.setitem(race.ROUNDS, "normal", (race.ROUNDS["normal"][0]._replace(widest=24),))
    monkeypatch.setattr(search, "_FIRST_WAIT", 0)
    monkeypatch.setattr(search, "_COLUMNS_A_MOVE", 0)


def patches(width, height, letters):
    pick = Random(letters).choice
    rows = ("".join(pick(letters) * 2 for _ in range(width // 2)) for _ in range(height))
    return sprite_of(" ".join(rows))


def reports_and_plan(sprite, **options):
    reports, options = [], PlanOptions(**options)
    plan = plan_sprite(as_printed(sprite, options), Job(options, settle=reports.append)).plan
    return reports, plan


def assert_is_start_of(part, plan):
    moves, palette = plan.moves[: len(part.moves)], plan.palette[: len(part.palette)]
    assert part.moves
    assert [*map(part.color_of, moves)] == [*map(plan.color_of, moves)]
    assert replace(part, palette=palette) == replace(plan, moves=moves, palette=palette)


@pytest.mark.parametrize("letters", ["rgb", "rgbyw", "rgby....."])
@pytest.mark.parametrize(
    ("size", "options"),
    [((10, 8), {}), ((24, 4), {}), ((4, 36), {"effort": "fast"}), ((8, 10), {"well": "10x20"})],
)
def test_the_settled_moves_are_always_the_start_of_the_plan(size, options, letters):
    reports, plan = reports_and_plan(patches(*size, letters), **options)
    counts = [len(part.moves) for part in reports]
    assert counts == sorted(counts)
    assert counts[0] < counts[-1]
    for part in reports:
        assert_is_start_of(part, plan)


def test_a_listener_does_not_change_the_plan():
    sprite = patches(6, 3, "rgby")
    assert reports_and_plan(sprite)[1] == make_plan(sprite)


@pytest.mark.parametrize("row", [0, 4])
def test_a_stall_does_not_take_back_a_settled_move(monkeypatch, row):
    run, stalls = Search.run, []

    def stalling_once(search, start, width):
        for beam in run(search, start, width):
            if start.pieces and beam.lead > row and not stalls:
                stalls.append(beam)
                return
            yield beam

    monkeypatch.setattr(Search, "run", stalling_once)
    reports, plan = reports_and_plan(patches(10, 6, "rgby"))
    assert stalls
    for part in reports:
        assert_is_start_of(part, plan)


def test_a_race_settles_nothing():
    assert reports_and_plan(sprite_of("r" * 20 + " " + "r" * 20), effort="best")[0] == []
