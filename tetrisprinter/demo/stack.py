"""Measures of the squares in a well, which the players weigh."""

from functools import lru_cache
from typing import NamedTuple

from tetrisprinter.game import Pose, Row, Well


class Roughness(NamedTuple):
    """What is wrong with a stack. The walls count as filled, and empty rows do not count.

    well_cells          cells with both neighbors filled and no square above them
    column_holes        empty cells directly under a square
    column_transitions  changes between filled and empty down a column, below its top square
    row_transitions     changes between filled and empty along a row

    A column's top square can be a well cell. El-Ashi's published lock rows come out only so.
    """

    well_cells: int
    column_holes: int
    column_transitions: int
    row_transitions: int


def roughness(well: Well) -> Roughness:
    well_cells = holes = column_transitions = row_transitions = 0
    above = covered = 0
    for row in well.rows[well.top :]:
        filled, flanked, changes = _read(row)
        well_cells += (flanked & ~covered).bit_count()
        holes += (above & ~filled).bit_count()
        column_transitions += ((above ^ filled) & covered).bit_count()
        row_transitions += changes
        above = filled
        covered |= filled
    return Roughness(well_cells, holes, column_transitions, row_transitions)


def covered_cells(well: Well) -> int:
    """Count the empty cells that have a square anywhere above them."""
    count = covered = 0
    for row in well.rows[well.top :]:
        filled = _read(row)[0]
        count += (covered & ~filled).bit_count()
        covered |= filled
    return count


def heights(well: Well, pose: Pose) -> range:
    """The rows that a piece occupies, counted up from 0 at the floor."""
    rows = [well.height - 1 - y for _, y in pose.cells()]
    return range(min(rows), max(rows) + 1)


@lru_cache(maxsize=4096)
def _read(row: Row) -> tuple[int, int, int]:
    """A row's squares and its cells between two squares, as bits, and its transitions."""
    filled = sum(1 << x for x, square in enumerate(row) if square is not None)
    walled = 1 | filled << 1 | 1 << (len(row) + 1)
    flanked = walled & walled >> 2
    changes = (walled ^ walled >> 1).bit_count() - 1  # Less the far side of the last wall.
    return filled, flanked, changes
