"""A well of any size, and everything that may happen in it. Row 0 is the top."""

from typing import NamedTuple

from tetrisprinter.game.pieces import ORIENTATIONS, Move, Pose

ARTICLE_WIDTH, ARTICLE_HEIGHT = 21, 42  # The 2013 printer's well.
NES_WIDTH, NES_HEIGHT = 10, 20

# A square is the tag that its piece was locked with, such as the number of its move.
Row = tuple[int | None, ...]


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
        pose = pose.moved(0, max(0, self.top - 2 - pose.y))  # Nothing is in the way up here.
        while self.fits(lower := pose.moved(0, 1)):
            pose = lower
        return pose

    def lock(self, pose: Pose, tag: int) -> Lock:
        """Leave a piece's squares in the well, and clear the rows that they fill."""
        cells = pose.cells()
        touched = sorted({y for _, y in cells})
        if touched[0] < 0:
            raise IllegalMove("it locks above the top of the well")
        for x, y in cells:
            row = self.rows[y]
            self.rows[y] = (*row[:x], tag, *row[x + 1 :])
        cleared = tuple(y for y in touched if None not in self.rows[y])
        for y in cleared:
            del self.rows[y]
            self.rows.insert(0, self._empty)
        self.top = min(self.top, touched[0]) + len(cleared)
        return Lock(pose, cleared)

    def play(self, move: Move, tag: int) -> Lock:
        """Spawn, rotate, shift, drop and lock one piece, checking every step."""
        pose = self.spawn(move.piece)
        for turns in _steps(move.turns):
            if not self.fits(pose.turned(turns)):
                raise IllegalMove("there is no room to spawn and rotate")
        pose = pose.turned(move.turns)
        # With the two top rows empty only a wall can stop a shift, and its last step shows that.
        for shift in (move.shift,) if self.top >= 2 else _steps(move.shift):
            if not self.fits(pose.moved(shift, 0)):
                raise IllegalMove("its shift is blocked")
        return self.lock(self.drop(pose.moved(move.shift, 0)), tag)


def _steps(count: int) -> range:
    """Every value from 0 to `count`, in either direction."""
    return range(count + 1) if count >= 0 else range(0, count - 1, -1)
