"""A whole game: the opening, each row of the picture, and the clearing of what is left above it.

A try puts a row at some height above the one before. If the beam dies, another height is a fresh
chance with the same pieces, and so is a wider beam. If all tries fail, the row before is printed
again. The last stage is a row of gaps with a ceiling, so it ends with no scaffolding.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import compress, count, takewhile, tee

import numpy as np

from tetrisprinter.convert.dealt.beam import Beam, Front, Fronts, OutOfWork, Path, placements_of
from tetrisprinter.convert.dealt.needs import ANY_TYPE, CEILING, FOOTED, JOINED, Shorts
from tetrisprinter.convert.dealt.skyline import (
    DONE,
    WALL,
    WALL_COLUMNS,
    Skylines,
    doomed,
    skip_gaps,
    walled,
)
from tetrisprinter.convert.placing import Placement
from tetrisprinter.game import SHAPES

_LEAST_HEIGHT = 3  # The lines of scaffolding under a row, at its first try.
# For each round of tries: how many times wider its beam is, and how many heights it tries.
_ROUNDS = ((1, 6), (3, 8))
_LAST_ROUNDS = ((1, 3), (2, 2))
_FIRST_ROUNDS = (*_ROUNDS, (6, 50))  # The first row has no row before it to fall back on.
_LEEWAY = 4  # In pieces.


def play_game(beam: Beam, needs: Shorts, rooms: Sequence[int], width: int) -> list[Placement]:
    """The drops that print the rows, or none if the tries or the beam's work run out.

    `rooms` has the lines that may stand on the picture while each row prints.
    """
    rounds = [_FIRST_ROUNDS, *[_ROUNDS] * (len(needs) - 2), _LAST_ROUNDS]
    stack = [_openings(beam, needs.shape[1], rooms[0], width)]
    with suppress(OutOfWork):
        while stack:
            row, ends = len(stack) - 1, next(stack[-1], None)
            if ends is None:
                stack.pop()
            elif row == len(needs):
                return placements_of(ends[min(ends)].paths[0])
            else:
                beam.rows_done = row
                widths = [(width * times, tries) for times, tries in rounds[row]]
                stack.append(_tries(beam, ends, walled(needs[row], 0), rooms[row], widths))
    return []


def _tries(
    beam: Beam, ends: Fronts, needs: Shorts, room: int, rounds: Sequence[tuple[int, int]]
) -> Iterator[Fronts]:
    """The outcome of each try that prints a row after one of `ends`."""
    for width, tries in rounds:
        heights = _starts(beam, ends, needs, room)
        for _ in range(tries):
            starts = next(heights, None)
            if starts and (printed := beam.print_row(starts, needs, room, width)):
                # A row that waited long for its pieces ends under a tower of unwanted ones. Higher
                # up it may be done as soon, with those pieces beneath it, where they clear.
                heights, higher = tee(heights)
                for starts in _as_quick(higher, min(printed)):
                    more = beam.print_row(starts, needs, room, width, min(printed) + _LEEWAY)
                    for played, front in more.items():
                        printed[played] = (
                            front.joined(printed[played]) if played in printed else front
                        )
                yield printed


def _as_quick(heights: Iterator[Fronts], played: int) -> list[Fronts]:
    """Two of the heights at which a row might be done by then: the highest, and one halfway."""
    quick = list(takewhile(lambda starts: _soonest(starts) + _LEEWAY <= played, heights))
    return quick[:: -max(2, (len(quick) + 1) // 2)]


def _soonest(starts: Fronts) -> int:
    """The least number of pieces after which the row could be done."""
    return min(
        played + int(np.maximum(DONE - front.heights, 0).sum(axis=1).min()) // 4
        for played, front in starts.items()
    )


def _starts(beam: Beam, ends: Fronts, needs: Shorts, room: int) -> Iterator[Fronts]:
    """For each height at which a row could go, lowest first: the skylines that could print it."""
    lowest = min(int(front.heights.min()) for front in ends.values())
    for height in range(lowest + _LEAST_HEIGHT, lowest + room + 1):
        starts = {}
        for played, front in ends.items():
            columns = front.heights[:, WALL_COLUMNS:-WALL_COLUMNS] - height
            heights = skip_gaps(walled(columns, WALL), needs)
            fit = columns.max(axis=1) <= 0
            if fit.any():
                fit &= ~doomed(Skylines(heights, np.tile(needs, (len(heights), 1))))
            if (needs & CEILING).any():
                fit[fit] = [_could_close(beam, played, depths) for depths in -columns[fit]]
            if fit.any():
                starts[played] = Front(heights[fit], list(compress(front.paths, fit)))
        if starts:
            yield starts


def _could_close(beam: Beam, played: int, depths: Shorts) -> bool:
    """Whether the pieces to come pass two tests for filling every cell under the ceiling.

    The last must have a flat top. And on a checkerboard, each piece covers two dark cells but a T,
    which covers one or three.
    """
    pieces = [beam.piece(played + number) for number in range(depths.sum() // 4)]
    dark = int(((depths + np.arange(len(depths)) % 2) // 2).sum())
    return bool(pieces) and pieces[-1] not in "SZ" and pieces.count("T") % 2 == dark % 2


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
