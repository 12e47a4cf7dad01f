"""The stored patterns: `emitters1.txt` to `emitters7.txt`, and `platforms.txt`.

A file holds matrices in the article's letters, with a blank line after each. In an emitter, the
first letters are the three cells of its emitting pieces, whose stubs are not drawn.
"""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from tetrisprinter.convert.classic.letters import EMPTY, LETTERS, BadLetters, read_cells, read_drops
from tetrisprinter.convert.classic.matrix import filled_by
from tetrisprinter.convert.classic.parts import KEY, PLATFORM_ROWS, Spacing, platform_base
from tetrisprinter.game import Drop
from tetrisprinter.system.errors import PrinterError
from tetrisprinter.system.files import bundled, open_input

PLATFORMS_FILE = "platforms.txt"
REGENERATE = "restore the patterns, or write them again with `patterns generate`"
_MAX_FILE_BYTES = 1_000_000


class Drawing(NamedTuple):
    """One matrix of a file, and the number of its first line."""

    number: int
    lines: list[str]

    def spacing(self, squares: int) -> Spacing:
        """Where the first letters start in the bottom line. Only reading proves it whole."""
        return tuple(sorted(self.lines[-1].find(letter) for letter in LETTERS[:squares]))


def emitters_file(squares: int) -> str:
    return f"emitters{squares}.txt"


def read_drawings(path: Path) -> Iterator[Drawing]:
    try:
        with open_input(path) as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except PrinterError as error:
        raise PrinterError(error.cause, REGENERATE, path) from None
    if len(data) > _MAX_FILE_BYTES:
        raise PrinterError("this is too large for a pattern file", REGENERATE, path)
    lines = enumerate(map(str.strip, data.decode("utf-8-sig", "replace").split("\n")), 1)
    for is_text, group in groupby(lines, lambda line: bool(line[1])):
        if is_text:
            numbers, texts = zip(*group, strict=True)
            yield Drawing(numbers[0], list(texts))


def read_emitter(drawing: Drawing, squares: int) -> list[Drop]:
    """Return the drops that follow an emitter's emitting pieces."""
    pieces = read_cells(drawing.lines)
    three_cells = [[(left + x, 0) for x in range(3)] for left in drawing.spacing(squares)]
    if sorted(pieces[:squares]) != three_cells:
        cause = f"each letter up to {LETTERS[squares - 1]} must be three cells in a row here"
        raise BadLetters(len(drawing.lines) - 1, cause)
    for index, line in enumerate(drawing.lines):
        if EMPTY in line:
            raise BadLetters(index, "the matrix has an empty cell")
    return read_drops(pieces, len(drawing.lines), squares)


def read_platform(drawing: Drawing) -> list[Drop]:
    """Return a platform's drops, from its T up to its key, which is left out."""
    drops = read_drops(read_cells(drawing.lines), len(drawing.lines))
    if len(drawing.lines) != PLATFORM_ROWS or drops[:1] != [platform_base(*drawing.spacing(1))]:
        raise BadLetters(0, f"a platform has {PLATFORM_ROWS} rows and starts with a flat T")
    if filled_by(drops) & filled_by([KEY]):
        raise BadLetters(0, "the platform leaves no room for its key")
    return drops


class Tables:
    """Looks patterns up. A sprite needs few of them, so each is read only when asked for."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or bundled("patterns")
        self._indexes: dict[str, dict[Spacing, Drawing]] = {}

    def emitter(self, spacing: Spacing) -> list[Drop]:
        """The drops that clear the emitting pieces of `spacing`."""
        name = emitters_file(len(spacing))
        drawing = self._index(name, len(spacing)).get(spacing)
        if drawing is None:
            raise self._error(name, f"the emitter for {columns(spacing)} is missing")
        try:
            return read_emitter(drawing, len(spacing))
        except BadLetters as bad:
            raise self._error(name, describe(bad, drawing)) from None

    def platform(self, squares: set[int]) -> list[Drop]:
        """A platform that stands on a row with squares in these columns."""
        for (start,), drawing in self._index(PLATFORMS_FILE, 1).items():
            if squares & {start, start + 1, start + 2}:
                try:
                    return read_platform(drawing)
                except BadLetters as bad:
                    raise self._error(PLATFORMS_FILE, describe(bad, drawing)) from None
        raise self._error(PLATFORMS_FILE, f"the platform for column {min(squares)} is missing")

    def _index(self, name: str, letters: int) -> dict[Spacing, Drawing]:
        if name not in self._indexes:
            drawings = read_drawings(self.folder / name)
            self._indexes[name] = {drawing.spacing(letters): drawing for drawing in drawings}
        return self._indexes[name]

    def _error(self, name: str, cause: str) -> PrinterError:
        return PrinterError(cause, REGENERATE, self.folder / name)


def columns(spacing: Spacing) -> str:
    return f"column{'s' * (len(spacing) > 1)} {', '.join(map(str, spacing))}"


def describe(bad: BadLetters, drawing: Drawing) -> str:
    return f"line {drawing.number + bad.line}: {bad.cause}"
