"""What surrounds the words. Tetris cannot leave a blank row, so something must cross each one."""

from typing import NamedTuple

from tetrisprinter.game import Color, Pixels
from tetrisprinter.words.face import Squares
from tetrisprinter.words.inks import Inks


class Border(NamedTuple):
    """A line around the words, the space within it, and the rows between lines of text."""

    thickness: int
    padding: int
    line_gap: int
    filled: bool = False

    @property
    def margin(self) -> int:
        return self.thickness + self.padding

    def around(self, squares: Squares, width: int, height: int, inks: Inks) -> Pixels:
        """`width` and `height` are those of the words."""
        filled = self.filled
        if not self.thickness and len({y for _, y in squares}) < height:
            filled, inks = True, inks._replace(deep=inks.light)
        fill, margin = inks.backing if filled else None, self.margin
        width, height = width + 2 * margin, height + 2 * margin
        rows = [self._row(min(y, height - 1 - y), width, inks.trim, fill) for y in range(height)]
        for (x, y), ink in squares.items():
            rows[margin + y][margin + x] = inks[ink]
        return tuple(map(tuple, rows))

    def _row(self, depth: int, width: int, line: Color, fill: Color | None) -> list[Color | None]:
        """The row that is `depth` from the top or the bottom. The corners are rounded."""
        if (cut := self.thickness - depth) > 0:
            return [*[None] * cut, *[line] * (width - 2 * cut), *[None] * cut]
        side = [line] * (self.thickness + (depth == self.thickness > 1))
        return [*side, *[fill] * (width - 2 * len(side)), *side]


# Best first. Each later one leaves more room for the words.
BORDERS = (Border(2, 3, 2), Border(1, 1, 1), Border(0, 0, 1))
PLAQUES = (Border(1, 2, 2, True), Border(0, 1, 1, True), Border(0, 0, 1, True))
