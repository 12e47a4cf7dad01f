"""A well of any size, and everything that may happen in it. Row 0 is the top."""

from typing import NamedTuple

from tetrisprinter.game.pieces import ORIENTATIONS, Move, Pose

ARTICLE_WIDTH, ARTICLE_HEIGHT = 21, 42  # The 2013 printer's well.
NES_WIDTH, NES_HEIGHT = 10, 20
SPAWN_ROWS = 2  # With this many rows free at the top, any piece can turn and shift.

# A square is the tag that its piece was locked with, such as the number of its move.
Row = tuple[int | None, ...]

_BLOCKED = "its shift is blocked"

# By piece and turn: each row's offset from the pivot, top first, with those of its cells.
_BY_ROW = {
    piece: [
        [(row, [x for x, y in cells if y == row]) for row in sorted({y for _, y in cells})]
        for cells in turns
    ]
    for piece, turns in ORIENTATIONS.items()
}


class IllegalMove(Exception):
    """A step that the rules forbid."""


class Lock(NamedTuple):
    """Where a piece came to rest, and the rows that it filled, top first."""

    pose: Pose
    cleared: tuple[int, ...]


class Well:
    """Rows are immutable, so a copy or a snapshot of `rows` is cheap."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._empty: Row = (None,) * width
        self.rows: list[Row] = [self._empty] * height
        self.top = height  # The highest row with a square in it.

    def copy(self) -> "Well":
        twin = Well(self.width, self.height)
        twin.rows, twin.top = list(self.rows), self.top
        return twin

    def spawn(self, piece: str) -> Pose:
        return Pose(piece, 0, self.width // 2, 0)

    def fits(self, pose: Pose) -> bool:
        """Whether a moving piece may be here. Its cells may stand above the top."""
        piece, turn, pivot_x, pivot_y = pose
        for dx, dy in ORIENTATIONS[piece][turn]:
            x, y = pivot_x + dx, pivot_y + dy
            if not 0 <= x < self.width or y >= self.height:
                return False
            if y >= 0 and self.rows[y][x] is not None:
                return False
        return True

    def drop(self, pose: Pose) -> Pose:
        """Return where a piece comes to rest if it falls straight down."""
        piece, turn, x, y = pose
        y = max(y, self.top - 2)  # Nothing is in the way up here.
        offsets, rows = ORIENTATIONS[piece][turn], self.rows
        while True:
            for dx, dy in offsets:
                below = y + dy + 1
                if below >= self.height or (below >= 0 and rows[below][x + dx] is not None):
                    return Pose(piece, turn, x, y)
            y += 1

    def lock(self, pose: Pose, tag: int) -> Lock:
        """Leave a piece's squares in the well, and clear the rows that they fill."""
        piece, turn, x, y = pose
        rows = _BY_ROW[piece][turn]
        highest, cleared = y + rows[0][0], []
        if highest < 0:
            raise IllegalMove("it locks above the top of the well")
        for dy, columns in rows:
            squares = list(self.rows[y + dy])
            for dx in columns:
                squares[x + dx] = tag
            self.rows[y + dy] = tuple(squares)
            if None not in squares:
                cleared.append(y + dy)
        for full in cleared:
            del self.rows[full]
            self.rows.insert(0, self._empty)
        self.top = min(self.top, highest) + len(cleared)
        return Lock(pose, tuple(cleared))

    def play(self, move: Move, tag: int) -> Lock:
        """Spawn, rotate, shift, drop and lock one piece, checking every step."""
        piece, turns, shift, _ = move
        # With the top rows empty only a wall can stop a piece, and its last step shows that.
        if self.top < SPAWN_ROWS or self.width < 4:
            self._check_steps(move)
        pose = Pose(piece, turns % len(ORIENTATIONS[piece]), self.width // 2 + shift, 0)
        if not self.fits(pose):
            raise IllegalMove(_BLOCKED)
        return self.lock(self.drop(pose), tag)

    def _check_steps(self, move: Move) -> None:
        pose = self.spawn(move.piece)
        if not all(self.fits(pose.turned(turns)) for turns in _steps(move.turns)):
            raise IllegalMove("there is no room to spawn and rotate")
        pose = pose.turned(move.turns)
        if not all(self.fits(pose.moved(shift, 0)) for shift in _steps(move.shift)):
            raise IllegalMove(_BLOCKED)


def _steps(count: int) -> range:
    """Every value from 0 to `count`, in either direction."""
    return range(count + 1) if count >= 0 else range(0, count - 1, -1)
