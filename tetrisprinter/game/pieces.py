"""The seven tetriminos in their NES orientations.

piece   a tetrimino type, by its letter
turn    an index into the piece's orientations: 0 at spawn, then clockwise
pose    a piece at some turn, with its pivot in some cell of the well
move    what a player does with one piece: rotate, shift, drop
shape   one of the 19 orientations, measured from its own bottom left corner
drop    a shape at the place where a planner wants it
"""

from typing import NamedTuple

Cell = tuple[int, int]

PIECES = "TJZOSLI"  # The order of the NES statistics panel.

# Offsets (x, y) from the pivot, y pointing down.
ORIENTATIONS: dict[str, tuple[tuple[Cell, ...], ...]] = {
    "T": (
        ((-1, 0), (0, 0), (1, 0), (0, 1)),
        ((0, -1), (-1, 0), (0, 0), (0, 1)),
        ((-1, 0), (0, 0), (1, 0), (0, -1)),
        ((0, -1), (0, 0), (1, 0), (0, 1)),
    ),
    "J": (
        ((-1, 0), (0, 0), (1, 0), (1, 1)),
        ((0, -1), (0, 0), (-1, 1), (0, 1)),
        ((-1, -1), (-1, 0), (0, 0), (1, 0)),
        ((0, -1), (1, -1), (0, 0), (0, 1)),
    ),
    "Z": (((-1, 0), (0, 0), (0, 1), (1, 1)), ((1, -1), (0, 0), (1, 0), (0, 1))),
    "O": (((-1, 0), (0, 0), (-1, 1), (0, 1)),),
    "S": (((0, 0), (1, 0), (-1, 1), (0, 1)), ((0, -1), (0, 0), (1, 0), (1, 1))),
    "L": (
        ((-1, 0), (0, 0), (1, 0), (-1, 1)),
        ((-1, -1), (0, -1), (0, 0), (0, 1)),
        ((1, -1), (-1, 0), (0, 0), (1, 0)),
        ((0, -1), (0, 0), (0, 1), (1, 1)),
    ),
    "I": (((-2, 0), (-1, 0), (0, 0), (1, 0)), ((0, -2), (0, -1), (0, 0), (0, 1))),
}


class Pose(NamedTuple):
    piece: str
    turn: int
    x: int
    y: int

    def cells(self) -> list[Cell]:
        return [(self.x + dx, self.y + dy) for dx, dy in ORIENTATIONS[self.piece][self.turn]]

    def turned(self, turns: int) -> "Pose":
        return Pose(self.piece, (self.turn + turns) % len(ORIENTATIONS[self.piece]), self.x, self.y)

    def moved(self, right: int, down: int) -> "Pose":
        return Pose(self.piece, self.turn, self.x + right, self.y + down)


class Move(NamedTuple):
    """Clockwise quarter turns, then columns to the right. `paint` indexes a plan's palette."""

    piece: str
    turns: int
    shift: int
    paint: int | None = None


class Shape(NamedTuple):
    """An orientation as planners see it: `cells` are (column, row), with rows counting up."""

    piece: str
    turn: int
    cells: tuple[Cell, ...]
    width: int
    height: int
    pivot_column: int

    def move_to(self, left: int, well_width: int, paint: int | None = None) -> Move:
        """The move that drops this shape with its leftmost cell in column `left`."""
        turns = -1 if self.turn == 3 else self.turn
        return Move(self.piece, turns, left + self.pivot_column - well_width // 2, paint)


class Drop(NamedTuple):
    """A piece at rest, by the column and row of its shape's bottom left corner."""

    shape: Shape
    left: int
    row: int

    def cells(self) -> list[tuple[int, int]]:
        return [(self.left + x, self.row + y) for x, y in self.shape.cells]

    def raised(self, rows: int) -> "Drop":
        return Drop(self.shape, self.left, self.row + rows)


def _measure(piece: str, turn: int) -> Shape:
    offsets = ORIENTATIONS[piece][turn]
    left, bottom = min(x for x, _ in offsets), max(y for _, y in offsets)
    cells = tuple(sorted((x - left, bottom - y) for x, y in offsets))
    width, height = (max(axis) + 1 for axis in zip(*cells, strict=True))
    return Shape(piece, turn, cells, width, height, -left)


SHAPES = tuple(_measure(p, turn) for p in PIECES for turn in range(len(ORIENTATIONS[p])))


def shape_of(piece: str, turn: int) -> Shape:
    return next(shape for shape in SHAPES if (shape.piece, shape.turn) == (piece, turn))
