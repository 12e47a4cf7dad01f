"""What surrounds the words. Tetris cannot leave a blank row, so something must cross each one."""

from typing import NamedTuple

from tetrisprinter.game import Color, Pixels
from tetrisprinter.words.face import DEEP, LIGHT, ROSE, Squares

_BACKING: Color = (48, 56, 168)


class Border(NamedTuple):
    """A line around the words, the space within it, and the rows between lines of text."""

    thickness: int
    padding: int
    line_gap: int

    @property
    def margin(self) -> int:
        return self.thickness + self.padding

    def around(self, squares: Squares, width: int, height: int) -> Pixels:
        if not self.thickness:
            return _bare(squares, width, height)
        margin = self.margin
        rows = [
            self._row(y, width + 2 * margin, height + 2 * margin)
            for y in range(height + 2 * margin)
        ]
        for (x, y), color in squares.items():
            rows[margin + y][margin + x] = color
        return tuple(map(tuple, rows))

    def _row(self, y: int, width: int, height: int) -> list[Color | None]:
        """The border's squares in a row. Its corners are rounded."""
        depth = min(y, height - 1 - y)
        cut = max(0, self.thickness - depth)
        if depth < self.thickness:
            return [*[None] * cut, *[ROSE] * (width - 2 * cut), *[None] * cut]
        side = [ROSE] * (self.thickness + (depth == self.thickness > 1))
        return [*side, *[None] * (width - 2 * len(side)), *side]


# Best first. Each later one leaves more room for the words.
BORDERS = (Border(2, 3, 2), Border(1, 1, 1), Border(0, 0, 1))


def _bare(squares: Squares, width: int, height: int) -> Pixels:
    """The words alone, or, if they have a blank row, in one shade on a backing."""
    backing = None
    if len({y for _, y in squares}) < height:
        backing = _BACKING
        squares = {place: LIGHT if color == DEEP else color for place, color in squares.items()}
    return tuple(tuple(squares.get((x, y), backing) for x in range(width)) for y in range(height))
