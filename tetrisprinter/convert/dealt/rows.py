"""A whole game: the opening, each row of the picture, and the clearing of what is left above it.

A try puts a row at some height above the one before. If the beam dies, another height is a fresh
chance with the same pieces, and so is a wider beam. If all tries fail, the row before is printed
again. The last stage is a row of gaps with a ceiling, so it ends with no scaffolding.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

import numpy as np

from tetrisprinter.convert.dealt.beam import Beam, Front, Fronts, Path, placements_of
from tetrisprinter.convert.dealt.skyline import (
    ANY_TYPE,
    CEILING,
    FOOTED,
    JOINED,
    WALL,
    WALL_COLUMNS,
    Shorts,
    Skylines,
    doomed,
    skip_gaps,
    walled,
)
from tetrisprinter.convert.placing import EMPTY, Inks, Placement
from tetrisprinter.convert.sharing import Sharing
from tetrisprinter.game import PIECES, SHAPES

_LEAST_HEIGHT = 3
# Each round of tries: how many times wider its beam is, and how many heights it tries.
_ROUNDS = ((1, 5), (3, 8))
_LAST_WIDENING = 4  # The game's last pieces must all fit, which takes a wider beam.


def row_needs(inks: Inks, sharing: Sharing | None) -> Shorts:
    """What each row needs, bottom row first, and then the ceiling."""
    types = np.where(inks == EMPTY, 0, ANY_TYPE)
    for piece, ink in (sharing or {}).items():
        types[(inks >= 0) & (inks != ink)] &= ~(1 << PIECES.index(piece))
    joined = (inks >= 0) & (inks == np.roll(inks, -1, axis=1))
    needs = np.vstack([types | joined * JOINED, np.full(inks.shape[1], CEILING)])
    footed = np.vstack([np.ones(inks.shape[1], bool), inks != EMPTY])
    return walled(needs | footed * FOOTED, 0)


def play_game(
    beam: Beam, needs: Shorts, rooms: Sequence[int], width: int, report: Callable[[int], None]
) -> list[Placement]:
    """The drops that print the rows, or none if every try fails. `report` gets the rows done.

    `rooms` has the lines that may stand on the picture while each row prints.
    """
    stack = [_openings(beam, needs.shape[1] - 2 * WALL_COLUMNS, rooms[0], width)]
    while stack:
        row, ends = len(stack) - 1, next(stack[-1], None)
        if ends is None:
            stack.pop()
        elif row == len(needs):
            return placements_of(ends[min(ends)].paths[0])
        else:
            report(row)
            stack.append(_tries(beam, ends, needs[row], rooms[row], width))
    return []


def _tries(beam: Beam, ends: Fronts, needs: Shorts, room: int, width: int) -> Iterator[Fronts]:
    """The outcome of each try that prints a row after one of `ends`."""
    last = bool((needs & CEILING).any())
    for widening, tries in _ROUNDS:
        for height in range(_LEAST_HEIGHT, room + 1):
            starts = {played: _under_row(front, needs, height) for played, front in ends.items()}
            starts = {played: front for played, front in starts.items() if front.paths}
            if not starts or (last and not _checkers_match(beam, starts)):
                continue
            wider = width * widening * (_LAST_WIDENING if last else 1)
            if printed := beam.print_row(starts, needs, room, wider):
                yield printed
            if not (tries := tries - 1):
                break


def _under_row(front: Front, needs: Shorts, height: int) -> Front:
    """The skylines that can print a row `height` lines above their lowest, measured from it."""
    columns = front.heights[:, WALL_COLUMNS:-WALL_COLUMNS]
    columns = columns - columns.min(axis=1, keepdims=True) - height
    heights = skip_gaps(walled(columns, WALL), needs)
    fit = (columns.max(axis=1) <= 0) & ~doomed(Skylines(heights, np.tile(needs, (len(heights), 1))))
    return Front(heights[fit], [front.paths[index] for index in np.flatnonzero(fit)])


def _checkers_match(beam: Beam, starts: Fronts) -> bool:
    """Whether the pieces to come could fill some skyline to the ceiling, by a checkerboard's count.

    Every piece covers two dark cells but a T, which covers one or three.
    """
    for played, front in starts.items():
        depths = np.maximum(-front.heights, 0)
        darks = ((depths + np.arange(depths.shape[1]) % 2) // 2).sum(axis=1)
        for cells, dark in set(zip(depths.sum(axis=1).tolist(), darks.tolist(), strict=True)):
            if sum(beam.piece(played + n) == "T" for n in range(cells // 4)) % 2 == dark % 2:
                return True
    return False


def _openings(beam: Beam, columns: int, room: int, width: int) -> Iterator[Fronts]:
    """The skylines from which the first row can start: mostly just the floor.

    An S or Z cannot lie flush on the floor, nor on O pieces. So it lies flat against a wall, over
    one empty cell. The beam then fills the two lowest lines as if that column were wall. The upper
    one clears, and uncovers the cell.

        O O . . . . . . S S
        O O . . . . . S S .
    """
    first = next(played for played in count() if beam.piece(played) != "O")
    heights, path = np.zeros((1, columns), np.int16), None
    if beam.piece(first) not in "SZ":
        yield {0: Front(walled(heights, WALL), [path])}
        return
    flat = {shape.piece: index for index, shape in enumerate(SHAPES) if shape.turn == 0}
    on_right = beam.piece(first) == "S"
    for played in range(first):
        left = played % 2 * 2 if on_right else columns - 2 - played % 2 * 2
        heights[0, left : left + 2] += 2
        path = Path(flat["O"], left, path)
    left, covered = (columns - 3, columns - 1) if on_right else (0, 0)
    heights[0, left : left + 3] = (1, 2, WALL) if on_right else (WALL, 2, 1)
    start = Front(walled(heights, WALL), [Path(flat[beam.piece(first)], left, path)])
    needs = walled(np.full(columns, ANY_TYPE | JOINED | FOOTED), 0)
    for widening, _ in _ROUNDS:
        if ends := beam.print_row({first + 1: start}, needs, room, width * widening):
            for front in ends.values():
                front.heights[:, WALL_COLUMNS + covered] = 1  # One line lower than the rest.
            yield ends
