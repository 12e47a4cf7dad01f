"""The packed-matrix search, against the rules and against a search with no pruning."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tetrisprinter.convert.classic.letters import draw
from tetrisprinter.convert.classic.matrix import (
    HEADROOM,
    WIDTH,
    Matrix,
    filled_by,
    least_rows,
    mask_of,
    placements,
)
from tetrisprinter.convert.classic.packing import ATTEMPTS_A_START, pack, packable
from tetrisprinter.convert.classic.parts import emitter_matrix, emitting, platform_matrix, spacings
from tetrisprinter.game import SHAPES, Well


def matrix_of(drawing):
    """Rows of # and dots, top first. The last line is the row under the matrix."""
    *lines, under = drawing.split()
    rows = enumerate(reversed(lines))
    filled = mask_of((x, y) for y, line in rows for x in range(WIDTH) if line[x] == "#")
    return Matrix(len(lines), filled, mask_of((x, 0) for x in range(WIDTH) if under[x] == "#"))


def plainly_packable(heights, rows, support):
    """The article's rules for a drop, with none of the search's short cuts."""

    # A drop into a full column would stick out of the matrix.
    drops = [(s, x) for s, x in placements() if max(heights[x : x + s.width]) < rows]

    @cache
    def solve(heights):
        completed = min(heights)
        if completed == max(heights) > 0:
            return True
        for shape, left in drops:
            span = range(left, left + shape.width)
            cells = [[y for x, y in shape.cells if left + x == column] for column in span]
            row = heights[left] - min(cells[0])
            flush = all(heights[x] == row + min(ys) for x, ys in zip(span, cells, strict=True))
            held = any(heights[x] > completed or x in support for x in span)
            if flush and held and row + shape.height <= rows:
                raised = (row + max(ys) + 1 for ys in cells)
                if solve((*heights[:left], *raised, *heights[span.stop :])):
                    return True
        return False

    return solve(heights)


def test_there_are_19_orientations_and_371_placements():
    assert (len(SHAPES), len(placements())) == (19, 371)


def test_spacings_are_counted_by_the_articles_binomial():
    assert [len(spacings(n)) for n in range(1, 8)] == [19, 136, 455, 715, 462, 84, 1]


@pytest.mark.parametrize(("cells", "rows"), [(3, 3), (6, 2), (9, 1), (8, 4), (21, 1)])
def test_the_least_height_leaves_a_multiple_of_4(cells, rows):
    assert least_rows((1 << cells) - 1) == rows


@settings(max_examples=300)
@given(st.integers(2, 4), st.integers(4, 8), st.data())
def test_pruning_loses_no_solution(rows, open_columns, data):
    left = data.draw(st.integers(0, WIDTH - open_columns))
    low = data.draw(st.lists(st.integers(0, rows), min_size=open_columns, max_size=open_columns))
    while (rows * open_columns - sum(low)) % 4:
        low[low.index(min(low))] += 1
    heights = (rows,) * left + tuple(low) + (rows,) * (WIDTH - left - open_columns)
    support = data.draw(st.sets(st.integers(left, left + open_columns - 1), max_size=2))
    filled = mask_of((x, y) for x, height in enumerate(heights) for y in range(height))
    matrix = Matrix(rows, filled, mask_of((x, 0) for x in support))
    expected = plainly_packable(heights, rows, support)
    assert bool(packable([matrix])) == expected
    assert (pack(matrix, "any") is not None) == expected


def test_a_piece_needs_support():
    assert pack(matrix_of("#################.... ....................."), "") is None
    drops = pack(matrix_of("#################.... ...................#."), "")
    assert draw(drops, 1) == [".................AAAA"]


def test_a_cleared_row_supports_nothing():
    matrix = matrix_of(
        """
        #################....
        #####################
        .....................
        """
    )
    assert pack(matrix, "") is None


def test_an_earlier_square_saves_four_rows():
    lowest = emitter_matrix((3,))
    assert pack(lowest, "") is None
    assert len(pack(lowest._replace(support=1 << 2), "")) == 15


def test_the_single_emitters_that_need_7_rows():
    matrices = [emitter_matrix((left,)) for left in range(19)]
    possible = packable(matrices)
    assert [left for left in range(19) if matrices[left] not in possible] == [3, 7, 11, 15]


@given(
    st.sampled_from([spacing for n in (1, 2, 3) for spacing in spacings(n)]), st.integers().map(str)
)
def test_drops_land_where_the_search_says_and_stay_low(spacing, seed):
    first = [emitting("T", left) for left in spacing]
    lowest = emitter_matrix(spacing)
    drops = pack(lowest._replace(rows=lowest.rows + 4), seed)
    well, cleared = Well(WIDTH, 20), 0
    for drop in first + drops:
        pose, full_rows = well.play(drop.shape.move_to(drop.left, WIDTH), 0)
        assert sorted((x, 18 - y + cleared) for x, y in pose.cells()) == sorted(drop.cells())
        assert drop.row + drop.shape.height - cleared <= HEADROOM
        cleared += len(full_rows)
    assert well.top == 19


def test_a_notch_stays_empty():
    matrix = platform_matrix(4)
    assert not filled_by(pack(matrix, "")) & matrix.notch


def test_a_budget_ends_a_search_and_each_start_ticks():
    ticks = []
    assert pack(platform_matrix(1), "", 5 * ATTEMPTS_A_START, lambda: ticks.append(1)) is None
    assert len(ticks) == 5
