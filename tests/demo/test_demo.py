import json
from functools import partial
from itertools import islice, pairwise

import pytest
from drawing import well_of
from hypothesis import given
from hypothesis import strategies as st

from tetrisprinter.cli import main
from tetrisprinter.demo import PLAYERS, el_ashi, play, points
from tetrisprinter.demo.reach import after, every_lock, every_path, straight_paths
from tetrisprinter.demo.stack import covered_cells, roughness
from tetrisprinter.game import ORIENTATIONS, PIECES, IllegalMove, Move, Pose, Well

demo_well = partial(well_of, size=(10, 20))

ROWS = st.text("#..", min_size=10, max_size=10).filter(lambda row: len(set(row)) == 2)
WELLS = st.integers(0, 20).flatmap(lambda n: st.lists(ROWS, min_size=n, max_size=n))
WELLS = WELLS.map(" ".join).map(demo_well)


def assert_legal(well, path):
    assert path[0] == well.spawn(path[0].piece)
    assert all(map(well.fits, path))
    for a, b in pairwise(path):
        assert b in (a.turned(1), a.turned(-1), a.moved(-1, 0), a.moved(1, 0), a.moved(0, 1))
    assert not well.fits(path[-1].moved(0, 1))


@given(WELLS, st.sampled_from(PIECES))
def test_paths_are_legal_and_the_shortcut_finds_the_same_locks(well, piece):
    paths = every_path(well, piece)
    for path in paths:
        assert_legal(well, path)
    assert sorted(every_lock(well, piece)) == sorted(path[-1] for path in paths)


@given(WELLS, st.sampled_from(PIECES))
def test_straight_paths_are_the_moves_of_a_print(well, piece):
    played = set()
    for turns in (0, 1, -1, 2)[: len(ORIENTATIONS[piece])]:
        for shift in range(-5, 5):
            try:
                played.add(well.copy().play(Move(piece, turns, shift), 0).pose)
            except IllegalMove:
                continue
    paths = list(straight_paths(well, piece))
    for path in paths:
        assert_legal(well, path)
    assert {path[-1] for path in paths} == played


def test_an_empty_well_has_the_known_number_of_locks():
    counts = {piece: len(every_lock(Well(10, 20), piece)) for piece in PIECES}
    assert counts == {"T": 34, "J": 34, "L": 34, "S": 17, "Z": 17, "I": 17, "O": 9}


def test_el_ashi_spins_a_t_into_a_slot_that_no_drop_reaches():
    well = demo_well("""
        ####......
        ###...####
        ####.#####
    """)
    slot = Pose("T", 0, 4, 18)
    assert slot not in {path[-1] for path in straight_paths(well, "T")}
    path = el_ashi.choose(well, "T", "O")
    assert path[-1] == slot
    assert path[-2].turn != slot.turn


def test_the_terms_follow_their_definitions():
    well = demo_well("""
        .#.#......
        .#.##.#..#
        ##...##.#.
        #..#######
    """)
    assert roughness(well)._asdict() == {
        "well_cells": 2 + 3 + 2 + 1,
        "column_holes": 4,
        "column_transitions": 7,
        "row_transitions": 6 + 8 + 6 + 2,
    }
    assert covered_cells(demo_well("#......... .#........ .#........")) == 2


def test_the_top_square_of_a_column_is_a_well_cell_but_not_those_under_it():
    assert roughness(demo_well("...###....")).well_cells == 1
    assert roughness(demo_well("....#..... ...###....")).well_cells == 0


def test_el_ashi_weighs_lock_height_from_the_lowest_square():
    well, lock = after(demo_well("#........."), Pose("I", 1, 0, 17))
    assert el_ashi.cost(well, lock) == pytest.approx(12.885 + 5 * 2 * 30.185, abs=0.01)


@pytest.mark.parametrize(
    ("drawing", "pose", "expected"),
    [
        ("#########. " * 1, Pose("I", 1, 9, 18), 1),
        ("#########. " * 2, Pose("I", 1, 9, 18), 3),
        ("#########. " * 3, Pose("I", 1, 9, 18), 7),
        ("#########. " * 4, Pose("I", 1, 9, 18), 13),
        ("#......... " * 5, Pose("O", 0, 1, 13), -20),
        ("#......... " * 6, Pose("O", 0, 1, 12), -24 - 15),
        ("##........ " * 10, Pose("O", 0, 1, 8), 0),
        ("##........ " * 13, Pose("O", 0, 1, 5), -6),
    ],
)
def test_points_scores(drawing, pose, expected):
    well = demo_well(drawing)
    assert points.score(well, *after(well, pose)) == expected


@pytest.mark.parametrize("choose", [el_ashi.choose, points.choose])
def test_a_blocked_spawn_ends_the_game(choose):
    assert choose(demo_well(".#########  " * 20), "T", "I") is None


@pytest.mark.parametrize("player", PLAYERS)
def test_a_game_replays_under_the_rules_and_repeats_for_a_seed(player):
    turns = list(islice(play(player, 3), 40))
    well = Well(10, 20)
    for turn, following in pairwise(turns):
        assert turn.before == tuple(well.rows)
        assert_legal(well, turn.path)
        assert well.lock(turn.path[-1], PIECES.index(turn.lock.pose.piece)) == turn.lock
        assert following.path[0].piece == turn.next_piece
    assert sum(len(turn.lock.cleared) for turn in turns) >= 11
    assert list(islice(play(player, 3), 8)) == turns[:8] != list(islice(play(player, 4), 8))


def test_headless_prints_one_line_of_json(capsys):
    assert main(["demo", "--headless", "--pieces", "20", "--seed", "1"]) == 0
    (line,) = capsys.readouterr().out.splitlines()
    result = json.loads(line)
    assert list(result) == ["pieces", "lines", "topped_out", "lock_rows"]
    assert (result["pieces"], result["topped_out"]) == (20, False)
    assert (len(result["lock_rows"]), sum(result["lock_rows"][14:])) == (20, 20)


def test_headless_reports_a_top_out(capsys, monkeypatch):
    monkeypatch.setattr("tetrisprinter.demo._deal", lambda seed: iter("SZ" * 1000))
    assert main(["demo", "--headless", "--player", "points"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["topped_out"]
    assert result["pieces"] == sum(result["lock_rows"]) < 1000
