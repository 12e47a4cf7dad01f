"""The well while one row of the picture prints, and the drops that a piece may make in it.

Picture the game with no line ever removed. It is one tall tiling, in which the picture's rows
alternate with scaffolding. Heights count from the row that is printing:

     2   . . . # # # . . . .     Above the row, any piece may go. The unwanted ones do.
     1   . . # # # # # . . .
     0       A A a b   b         The row. A piece must leave the right colors and spare the gaps.
    -1   # # # # . . . # # #     Below it, every cell must be filled, so that the lines clear.
    -2   # # # # # . # # # #
         - - x x x x x x - -     The row before. Pieces land on it once those lines have gone.

No piece may cover an empty cell but a gap, so a state is a skyline: one height for each column.
A column that reaches a gap skips it. The row is done when the line above it has cleared.

Arrays hold many skylines, one to a row, with walls on both sides.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.dealt.needs import ALL_NEEDS, ANY_TYPE, CEILING, FOOTED, JOINED, Shorts
from tetrisprinter.game import PIECES, SHAPES

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

WALL = 200  # A wall's height.
WALL_COLUMNS = 2  # On each side.
DONE = 2  # The lowest column is this high when the line above the row has cleared.


class Skylines(NamedTuple):
    heights: Shorts
    needs: Shorts

    def pick(self, chosen: Ints | Flags) -> "Skylines":
        return Skylines(self.heights[chosen], self.needs[chosen])

    def lowest(self) -> Shorts:
        """The height of each skyline's lowest line that has not cleared."""
        lowest: Shorts = np.ascontiguousarray(self.heights.T).min(axis=0)
        return lowest


class Drops(NamedTuple):
    """For each drop: the skyline that it was made on, its index in SHAPES, and its left column."""

    parents: Ints
    shapes: Ints
    lefts: Ints


def walled(columns: NDArray[np.integer], wall: int) -> Shorts:
    """Add the walls to the last axis."""
    sides = [(0, 0)] * (columns.ndim - 1) + [(WALL_COLUMNS, WALL_COLUMNS)]
    return np.pad(columns.astype(np.int16), sides, constant_values=wall)


def skip_gaps(heights: Shorts, needs: Shorts) -> Shorts:
    """Raise the columns that have reached a gap past it. At the ceiling they become walls."""
    return np.where(heights == 0, _SKIP[needs], heights)


_SKIP = np.where(ALL_NEEDS & CEILING, WALL, ALL_NEEDS & ANY_TYPE == 0).astype(np.int16)

# By cell and shape: its column and row, the height of its column, and whether a cell is beside it.
_X, _Y = np.array([shape.cells for shape in SHAPES]).T
_TOP = np.array([[1 + max(b for a, b in s.cells if a == x) for x, _ in s.cells] for s in SHAPES]).T
_JOINS = np.array([[(x + 1, y) in s.cells for x, y in s.cells] for s in SHAPES]).T
TYPES = np.array([PIECES.index(shape.piece) for shape in SHAPES])
# The bits that a cell of the row must have, to take this cell of a shape.
_WANTS = (1 << TYPES | _JOINS * JOINED).astype(np.int16)
_Y, _TOP = _Y.astype(np.int16), _TOP.astype(np.int16)


def _flush_shapes() -> Flags:
    """By three steps from column to column, each from -3 to 3: the shapes that lie flush there."""
    flush = np.zeros((7, 7, 7, len(SHAPES)), bool)
    for index, shape in enumerate(SHAPES):
        bottoms = [min(y for x, y in shape.cells if x == column) for column in range(shape.width)]
        flush[(*np.diff(bottoms) + 3, ..., index)] = True
    return flush.reshape(-1, len(SHAPES))


_FLUSH = _flush_shapes()


def play(skylines: Skylines, piece: int, room: int) -> tuple[Drops, Skylines]:
    """Every drop of one type that can be made, with the skyline that it leaves.

    `room` is the number of lines that may stand on the rows that have been printed.
    """
    stride = skylines.heights.shape[1]
    heights, needs = skylines.heights.ravel(), skylines.needs.ravel()
    steps = (np.roll(heights, -1) - heights).clip(-3, 3) + 3
    own = np.flatnonzero(piece == TYPES)
    flush = _FLUSH[:, own].take(steps[:-2] * 49 + steps[1:-1] * 7 + steps[2:], axis=0)
    flush[heights[:-2] == WALL] = False
    places, turns = np.divmod(np.flatnonzero(flush), len(own))
    parents, shapes = places // stride, own[turns]

    columns = places + _X[:, shapes]
    under, asked, wants = heights[columns], needs[columns], _WANTS[:, shapes]
    base = under[0] - _Y[0, shapes]
    rows, tops = base + _Y[:, shapes], base + _TOP[:, shapes]
    lowest = skylines.lowest()[parents]
    # A column holds a piece up unless it ends at a gap, in this row or in the row before.
    holds = np.where(under == 1, asked & ANY_TYPE, (under > lowest) | asked & FOOTED)
    legal = holds.any(axis=0) & ((rows != 0) | (asked & wants == wants)).all(axis=0)
    legal &= tops.max(axis=0) - np.minimum(lowest, 0) <= room
    kept = np.flatnonzero(legal)

    drops = Drops(parents[kept], shapes[kept], places[kept] % stride - WALL_COLUMNS)
    after = skylines.pick(drops.parents)
    tops = skip_gaps(tops[:, kept], asked[:, kept])
    after.heights[np.arange(len(kept)), columns[:, kept] % stride] = tops
    return drops, after


def pockets(skylines: Skylines) -> tuple[Ints, Ints, Ints]:
    """Each run of columns that end below the row: its last column, empty cells and pixels.

    The columns are counted through all the skylines.
    """
    depths = np.maximum(-skylines.heights.ravel(), 0)
    below = depths > 0
    starts, ends = _runs(below)
    pixels = below & (skylines.needs.ravel() & ANY_TYPE > 0)
    if not len(starts):
        return ends, ends, ends
    cells = np.add.reduceat(depths, starts, dtype=np.intp)
    return ends, cells, np.add.reduceat(pixels, starts, dtype=np.intp)


def doomed(skylines: Skylines) -> Flags:
    """Skylines that no deal can finish, for one of two reasons that are quick to see.

    They would live on in a search, as unwanted pieces can always go on top.
    """
    heights, needs = skylines
    count, stride = heights.shape
    dead = np.zeros(count, bool)
    # A pocket that no piece can reach out of takes whole pieces.
    ends, cells, pixels = pockets(skylines)
    dead[ends[(pixels == 0) & (cells % 4 > 0)] // stride] = True
    # Columns that hold nothing up must be bridged from a side.
    over_lowest = heights - skylines.lowest()[:, None]
    for rises, loose in (
        (over_lowest, (over_lowest == 0) & (heights <= 0) & (needs & FOOTED == 0)),
        (heights - 1, (heights <= 1) & (needs & (ANY_TYPE | CEILING) == 0)),
    ):
        starts, ends = _runs(loose.ravel())
        reach = sum(_REACH[rises.ravel()[side].clip(0, 3)] for side in (starts - 1, ends + 1))
        dead[ends[reach <= ends - starts] // stride] = True
    return dead


_REACH = np.array([WALL, WALL, 1, 0])  # By a side's height: the columns that it can bridge.


def _runs(flags: Flags) -> tuple[Ints, Ints]:
    """The first and last index of each run of true flags. Both ends of `flags` are false."""
    edges = np.flatnonzero(flags[1:] != flags[:-1])
    return edges[::2] + 1, edges[1::2]
