"""Checking stored patterns: each is there, plays under the real rules, and is as low as can be."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from tetrisprinter.convert.classic.generate import working_platform_starts
from tetrisprinter.convert.classic.letters import LETTERS, BadLetters
from tetrisprinter.convert.classic.matrix import HEADROOM, MAX_ROWS, WIDTH
from tetrisprinter.convert.classic.packing import packable
from tetrisprinter.convert.classic.parts import (
    EMITTING,
    KEY,
    MOST_SQUARES,
    STUB_COLUMN,
    Spacing,
    emitter_matrix,
    emitting,
    spacings,
)
from tetrisprinter.convert.classic.tables import (
    PLATFORMS_FILE,
    Drawing,
    columns,
    describe,
    emitters_file,
    read_drawings,
    read_emitter,
    read_platform,
)
from tetrisprinter.game import Drop, IllegalMove, Well
from tetrisprinter.system.errors import PrinterError

# The emission row, and the least room that a 32-row sprite leaves above it.
_WELL_ROWS = 1 + HEADROOM + 2


class Emitter(NamedTuple):
    spacing: Spacing
    rows: int
    pieces: int


class Report(NamedTuple):
    faults: list[str]  # Each starts with the name of its file.
    emitters: list[Emitter]
    platform_starts: list[int]


def check(folder: Path, progress: Callable[[int, int], None]) -> Report:
    report = Report([], [], [])
    for squares in range(1, MOST_SQUARES + 1):
        progress(squares - 1, MOST_SQUARES + 1)
        emitters, faults = check_emitters(folder, squares)
        report.emitters.extend(emitters)
        report.faults.extend(faults)
    progress(MOST_SQUARES, MOST_SQUARES + 1)
    report.platform_starts.extend(working_platform_starts())
    report.faults.extend(check_platforms(folder, report.platform_starts))
    return report


def check_emitters(folder: Path, squares: int) -> tuple[list[Emitter], list[str]]:
    """Return the sound emitters of one file, and its faults."""
    emitters = []

    def examine(drawing: Drawing) -> None:
        spacing, rows = drawing.spacing(squares), len(drawing.lines)
        drops = read_emitter(drawing, squares)
        for piece in EMITTING:
            well = Well(WIDTH, _WELL_ROWS)
            _play(well, [*(emitting(piece, left) for left in spacing), *drops])
            if _squares(well) != {(left + STUB_COLUMN[piece], 0) for left in spacing}:
                raise BadLetters(0, f"played with {piece}, it leaves more than its emitted squares")
        lowest = emitter_matrix(spacing)
        if lower := packable(lowest._replace(rows=n) for n in range(lowest.rows, rows, 4)):
            raise BadLetters(0, f"it has {rows} rows where {lower[0].rows} are enough")
        emitters.append(Emitter(spacing, rows, squares + len(drops)))

    faults = list(_faults(folder / emitters_file(squares), "emitter", spacings(squares), examine))
    return emitters, faults


def check_platforms(folder: Path, starts: Iterable[int]) -> list[str]:
    def examine(drawing: Drawing) -> None:
        drops = read_platform(drawing)
        for column in range(drops[0].left, drops[0].left + 3):
            well = Well(WIDTH, _WELL_ROWS)
            well.rows[-1] = tuple(0 if x == column else None for x in range(WIDTH))
            well.top -= 1
            _play(well, drops)
            if not _squares(well) >= {(x, 3) for x in range(KEY.left)}:
                raise BadLetters(0, f"built on column {column}, it is not flat")
            _play(well, [KEY])
            if _squares(well) != {(column, 0)}:
                raise BadLetters(0, f"built on column {column}, its key does not clear it")

    wanted: list[Spacing] = [(start,) for start in starts]
    return list(_faults(folder / PLATFORMS_FILE, "platform", wanted, examine))


def _faults(
    path: Path, kind: str, wanted: list[Spacing], examine: Callable[[Drawing], None]
) -> Iterator[str]:
    """Name each pattern of a file that is damaged, repeated or missing."""
    try:
        drawings = list(read_drawings(path))
    except PrinterError as error:
        yield f"{path.name}: {error.cause}"
        return
    seen = set()
    for drawing in drawings:
        spacing = drawing.spacing(len(wanted[0]))
        try:
            if len(drawing.lines) > MAX_ROWS:
                raise BadLetters(0, f"no {kind} has {len(drawing.lines)} rows")
            if spacing in seen and min(spacing) >= 0:
                raise BadLetters(0, "it is there twice")
            seen.add(spacing)
            examine(drawing)
        except BadLetters as bad:
            name = f" (the {kind} for {columns(spacing)})" if spacing in wanted else ""
            yield f"{path.name}: {describe(bad, drawing)}{name}"
    for spacing in wanted:
        if spacing not in seen:
            yield f"{path.name}: the {kind} for {columns(spacing)} is missing"


def _play(well: Well, drops: Iterable[Drop]) -> None:
    for index, drop in enumerate(drops):
        try:
            well.play(drop.shape.move_to(drop.left, WIDTH), index)
        except IllegalMove as error:
            cause = f"at the top of the well, {LETTERS[index]} cannot be played: {error}"
            raise BadLetters(0, cause) from None


def _squares(well: Well) -> set[tuple[int, int]]:
    """The (column, row) of every square, with rows counting up from the floor."""
    rows = enumerate(reversed(well.rows[well.top :]))
    return {(x, y) for y, row in rows for x, tag in enumerate(row) if tag is not None}
