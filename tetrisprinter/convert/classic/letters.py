"""Drops as the article draws them: a letter for each piece, from A up in the order of play."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from tetrisprinter.convert.classic.matrix import WIDTH
from tetrisprinter.game import SHAPES, Drop

EMPTY = "."
LETTERS = "".join(map(chr, range(ord("A"), ord("~") + 1)))

_SHAPE_WITH = {shape.cells: shape for shape in SHAPES}

Letter = list[tuple[int, int]]


class BadLetters(Exception):
    """A fault in a drawing, at a line that counts from 0 at its top."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line, self.cause = line, cause


def draw(drops: Iterable[Drop], rows: int) -> list[str]:
    """Draw rows 0 to `rows - 1`, top first. Cells under row 0 are left out."""
    grid = [[EMPTY] * WIDTH for _ in range(rows)]
    for index, drop in enumerate(drops):
        for x, y in drop.cells():
            if y >= 0:
                grid[y][x] = LETTERS[index]
    return ["".join(row) for row in reversed(grid)]


def row_fault(line: str) -> str | None:
    """What is wrong with one line of a drawing, if anything."""
    if len(line) != WIDTH:
        return f"the row is {len(line)} wide, not {WIDTH}"
    for column, letter in enumerate(line, 1):
        if letter != EMPTY and letter not in LETTERS:
            return f"{letter!r} in column {column} is neither a letter from A to ~ nor a dot"
    return None


def read_cells(lines: Sequence[str]) -> list[Letter]:
    """Return each letter's (column, row) cells, from A up. Row 0 is the last line."""
    cells: defaultdict[str, Letter] = defaultdict(list)
    for index, line in enumerate(lines):
        if fault := row_fault(line):
            raise BadLetters(index, fault)
        for x, letter in enumerate(line):
            if letter != EMPTY:
                cells[letter].append((x, len(lines) - 1 - index))
    expected = LETTERS[: len(cells)]
    if skipped := set(expected) - set(cells):
        last = max(cells)
        if len(cells[last]) != 4:
            raise _no_tetrimino(last, cells[last], len(lines))
        raise BadLetters(0, f"the block that starts here skips the letter {min(skipped)}")
    return [cells[letter] for letter in expected]


def read_drops(pieces: Sequence[Letter], rows: int, first: int = 0) -> list[Drop]:
    """Recognize the pieces of a drawing with `rows` lines, from the letter at index `first`."""
    drops = []
    for letter, cells in zip(LETTERS[first:], pieces[first:], strict=False):
        left, bottom = min(x for x, _ in cells), min(y for _, y in cells)
        shape = _SHAPE_WITH.get(tuple(sorted((x - left, y - bottom) for x, y in cells)))
        if shape is None:
            raise _no_tetrimino(letter, cells, rows)
        drops.append(Drop(shape, left, bottom))
    return drops


def _no_tetrimino(letter: str, cells: Letter, rows: int) -> BadLetters:
    count = f"{len(cells)} cell{'s' * (len(cells) > 1)}"
    why = "its cells do not join" if len(cells) == 4 else f"it has {count}"
    line = rows - 1 - max(y for _, y in cells)
    return BadLetters(line, f"the letter {letter} is no tetrimino ({why})")
