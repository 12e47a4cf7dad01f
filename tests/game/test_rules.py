"""The rules of play. Wells are drawn as ASCII, top row first."""

from dataclasses import replace

import pytest
from drawing import well_of
from hypothesis import given
from hypothesis import strategies as st

from tetrisprinter.game import (
    ORIENTATIONS,
    PIECES,
    SHAPES,
    Box,
    IllegalMove,
    Move,
    Plan,
    Well,
    play_out,
)

RED, BLUE = (216, 40, 0), (0, 88, 248)
BAR = Plan(
    10, 6, (0, 0, 0), (RED, BLUE), dict.fromkeys(PIECES, 0), Box(3, 4, 1), (Move("I", 0, 0),)
)

any_move = st.builds(Move, st.sampled_from(PIECES), st.integers(-3, 3), st.integers(-4, 4))


def drawn(well):
    return " ".join("".join("." if tag is None else "#" for tag in row) for row in well.rows)


def one_step_at_a_time(well, move):
    """Where a move ends if no step is skipped, or None if one is blocked."""
    path = [well.spawn(move.piece)]
    for _ in range(abs(move.turns)):
        path.append(path[-1].turned(1 if move.turns > 0 else -1))
    for _ in range(abs(move.shift)):
        path.append(path[-1].moved(1 if move.shift > 0 else -1, 0))
    if not all(map(well.fits, path)):
        return None
    while well.fits(path[-1].moved(0, 1)):
        path.append(path[-1].moved(0, 1))
    return path[-1] if all(y >= 0 for _, y in path[-1].cells()) else None


@pytest.mark.parametrize(
    ("piece", "bottom"),
    [
        ("T", ".###. ..#.."),
        ("J", ".###. ...#."),
        ("L", ".###. .#..."),
        ("Z", ".##.. ..##."),
        ("S", "..##. .##.."),
        ("O", ".##.. .##.."),
        ("I", "..... ####."),
    ],
)
def test_pieces_spawn_as_on_the_nes(piece, bottom):
    well = Well(5, 3)
    well.play(Move(piece, 0, 0), 0)
    assert drawn(well) == f"..... {bottom}"


@pytest.mark.parametrize("piece", "TJL")
def test_a_turn_is_a_clockwise_quarter_about_the_pivot(piece):
    turns = ORIENTATIONS[piece]
    for before, after in zip(turns, turns[1:] + turns[:1], strict=True):
        assert {(-y, x) for x, y in before} == set(after)


def test_there_are_19_shapes_and_each_lands_where_it_is_sent():
    assert len({shape.cells for shape in SHAPES}) == 19
    for shape in SHAPES:
        for left in range(10 - shape.width + 1):
            cells = Well(10, 8).play(shape.move_to(left, 10), 0).pose.cells()
            assert {(x - left, 7 - y) for x, y in cells} == set(shape.cells)


def test_rows_above_a_cleared_line_move_down_whole():
    well = well_of("..... ..... ..... ##... ####. .###. ####.")
    assert well.play(Move("I", 1, 2), 0).cleared == (4, 6)
    assert drawn(well) == "..... ..... ..... ..... ..... ##..# .####"


@pytest.mark.parametrize(
    ("drawing", "move", "cause"),
    [
        ("..#.. ..#.. ..#..", Move("T", 0, 0), "no room to spawn"),
        ("..... ..#.. ..#..", Move("I", 2, 0), "no room to spawn and rotate"),
        ("..... ..... .....", Move("O", 0, -2), "shift is blocked"),
        ("......... ......#.. ......#..", Move("O", 0, 4), "shift is blocked"),
        ("..... ..... ..#..", Move("I", 1, 0), "above the top"),
    ],
)
def test_a_forbidden_step_is_refused_and_changes_nothing(drawing, move, cause):
    well = well_of(drawing)
    with pytest.raises(IllegalMove, match=cause):
        well.play(move, 0)
    assert drawn(well) == drawing


@given(st.integers(4, 9), st.integers(4, 12), st.lists(any_move, min_size=20, max_size=60))
def test_play_matches_single_steps_and_loses_no_square(width, height, moves):
    well, squares = Well(width, height), 0
    for move in moves:
        expected = one_step_at_a_time(well, move)
        if expected is None:
            with pytest.raises(IllegalMove):
                well.play(move, 0)
        else:
            lock = well.play(move, 0)
            assert lock.pose == expected
            squares += 4 - width * len(lock.cleared)
        assert drawn(well).count("#") == squares
        assert all(None in row for row in well.rows)


def test_a_square_has_its_paint_or_else_the_color_of_its_type():
    plan = replace(BAR, picture=Box(3, 4, 2), moves=(Move("I", 0, 0), Move("I", 0, 0, 1)))
    assert play_out(plan).picture == ((BLUE,) * 4, (RED,) * 4)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"moves": BAR.moves * 2}, "above the picture"),
        ({"picture": Box(3, 3, 1)}, "beside the picture"),
        ({"moves": (*BAR.moves, Move("T", 1, 9))}, r"move 2 \(T 1 9\)"),
    ],
)
def test_a_plan_must_leave_its_picture_and_nothing_else(changes, cause):
    with pytest.raises(IllegalMove, match=cause):
        play_out(replace(BAR, **changes))
