"""The straight drops worth trying from a batch of states, and the states that follow."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from tetrisprinter.convert.beam.bits import (
    ROWS,
    SQUEEZE,
    Flags,
    Ints,
    Plane,
    below,
    beside,
    count,
    downward,
    rows_in,
)
from tetrisprinter.convert.beam.states import States
from tetrisprinter.convert.beam.target import Target
from tetrisprinter.game import SHAPES, SPAWN_ROWS

# A piece must come this near to the focus, the column that is to be filled next. Candidates further
# apart commute, so trying them too would fill the beam with reorderings.
FOCUS_REACH = 2

# Labels read from the bottom: picture rows with scaffolding on top, and maybe some underneath.
_USEFUL_LABELS = np.array(
    [bool(re.fullmatch("(1{0,4}|0{1,3}1{1,2})0*", f"{n:08b}"[::-1])) for n in range(256)]
    + [False] * 15 * 256  # A label past the top of the window.
)
# The ways to label the rows that one piece opens, lowest row in bit 0.
_NEW_LABELS = np.array([0b0, 0b1, 0b11, 0b111, 0b1111, 0b10, 0b110, 0b100])

_COLUMNS = np.array(
    [[sum(1 << y for x, y in shape.cells if x == n) for n in range(4)] for shape in SHAPES],
    np.uint8,
)
_WIDTHS = np.array([shape.width for shape in SHAPES])
_ROWS_OF = np.bitwise_or.reduce(_COLUMNS, axis=1)
# The lowest cell in each column of a shape.
_UNDERSIDES = [
    tuple(cell for cell in shape.cells if (cell[0], cell[1] - 1) not in shape.cells)
    for shape in SHAPES
]
_UNDERSIDE_CELLS = sorted({cell for underside in _UNDERSIDES for cell in underside})


class Candidates(NamedTuple):
    """Drops that might be made, one array entry each."""

    parent: Ints  # The state to drop into.
    fork: Ints  # That state, with labels for any picture rows that the piece opens.
    shape: Ints  # An index into SHAPES.
    left: Ints
    level: Plane  # One bit: the row in which the piece's lowest cell comes to rest.

    def take(self, chosen: Ints) -> "Candidates":
        parent, fork, shape, left, level = self
        return Candidates(parent[chosen], fork[chosen], shape[chosen], left[chosen], level[chosen])


def landings(states: States, target: Target, empty: Plane) -> Plane:
    """By shape, where its bottom left corner can come to rest in keeping with the picture."""
    covered = downward(states.filled)
    rests = (below(covered) | target.ground.take(states.done, axis=0)) & ~covered
    picture = target.across(states.labels)
    # No piece overhangs a gap, and a pixel waits until all that lies under it is filled.
    over_a_gap, over_any_empty = below(~(states.filled | picture)), below(empty | -empty)
    starts = ~(covered | over_a_gap & ~picture | over_any_empty & picture)

    may_start = {(x, y): beside(starts, x) >> y for x, y in _UNDERSIDE_CELLS}
    may_rest = {(x, y): beside(rests, x) >> y for x, y in _UNDERSIDE_CELLS}

    resting = {}
    for underside in set(_UNDERSIDES):
        first, *others = underside
        free, held = may_start[first], may_rest[first]
        for cell in others:
            free, held = free & may_start[cell], held | may_rest[cell]
        resting[underside] = free & held

    found = target.fits.take(states.stacking, axis=1)
    for corners, underside in zip(found, _UNDERSIDES, strict=True):
        corners &= resting[underside]
    return found


def reach(found: Plane) -> Plane:
    """The cells that any of these landings fill."""
    columns = np.zeros((4, *found.shape[1:]), np.uint8)
    for corners, shape, cells in zip(found, SHAPES, _COLUMNS, strict=True):
        for x in range(shape.width):
            columns[x] |= corners if cells[x] == 1 else corners * cells[x]
    reached: Plane = columns[0]
    for x in range(1, 4):
        reached |= beside(columns[x], -x)
    return reached


def drops_from(states: States, target: Target) -> tuple[States, Candidates]:
    """Fork each state into every way to label its next rows, and find each fork's drops."""
    new_labels = (states.opened.astype(np.intp) + 1)[:, None] * _NEW_LABELS
    rows_left = target.height - states.picture_rows
    parent, way = np.nonzero(
        _USEFUL_LABELS[states.labels[:, None] | new_labels]
        & (np.bitwise_count(_NEW_LABELS) <= rows_left[:, None])
    )
    added = new_labels[parent, way].astype(np.uint8)
    promised = downward(added)
    filled, done, labels, opened = states.take(parent)
    forks = States(filled, done, labels | added, opened | promised)
    empty = forks.empty(target)
    found = landings(forks, target, empty)

    # Forks share the focus of the first, unless no row is open: then each has other lowest cells.
    leading = (way == 0) | (opened == 0)
    leaders = np.flatnonzero(leading)
    wanted = _wanted(reach(found.take(leaders, axis=1)), empty.take(leaders, axis=0))
    focus = _focus(wanted, target)
    found &= _near_focus(target.stride).take(focus[leading.cumsum() - 1], axis=1)

    places = np.flatnonzero(found != 0)
    line, left = np.divmod(places, target.stride)
    shape, fork = np.divmod(line, forks.size)
    drops = Candidates(parent[fork], fork, shape, left, found.reshape(-1)[places])
    # A piece that stops short of its fork's last picture row belongs to a plainer fork.
    rows = _ROWS_OF[shape] * drops.level
    kept = rows > promised[fork] >> 1
    if target.well_height is not None:
        kept &= _has_room(states, drops, rows, target.width, target.well_height)
    return forks, drops.take(np.flatnonzero(kept))


def play(forks: States, drops: Candidates, target: Target) -> States:
    """Make each drop, clear the full scaffolding rows, and retire the finished picture rows."""
    after = filled, done, labels, opened = forks.take(drops.fork)
    four_columns = np.ndarray(filled.size - 3, "<u4", filled, strides=(1,))
    cells = _COLUMNS.view("<u4")[drops.shape, 0] * drops.level
    four_columns[np.arange(len(filled)) * target.stride + drops.left] |= cells
    opened |= downward(_ROWS_OF[drops.shape] * drops.level)
    empty = after.empty(target)

    complete = opened & ~rows_in(empty)
    settled = complete & ~(complete + 1)  # Complete, with nothing incomplete underneath.
    gone = complete & ~labels | settled
    changed = np.flatnonzero(gone)
    done[changed] += np.bitwise_count(settled[changed] & labels[changed])
    kept = (~gone[changed]).astype(np.intp) * 256
    filled[changed] = SQUEEZE.take(kept[:, None] + filled[changed])
    labels[changed] = SQUEEZE.take(kept + labels[changed])
    opened[changed] = SQUEEZE.take(kept + opened[changed])

    # Once the last picture row is open, divisibility by 4 says how many more lines must clear.
    closing = np.flatnonzero(after.picture_rows == target.height)
    forced = -count(empty.take(closing, axis=0)) % 4 // (target.width % 4)
    ceiling = ((opened[closing].astype(np.intp) + 1) << forced) - 1
    opened[closing] = np.minimum(ceiling, (1 << ROWS) - 1)
    return after


def _has_room(states: States, drops: Candidates, rows: Plane, width: int, height: int) -> Flags:
    """Whether each piece has a free way from the spawn to its column, and locks inside the well."""
    room = height - states.done
    in_the_way = states.filled >> (room - SPAWN_ROWS)[:, None] != 0
    before = in_the_way.cumsum(axis=1) - in_the_way
    first = np.minimum(drops.left, width // 2 - 2)
    end = np.maximum(drops.left + _WIDTHS[drops.shape], width // 2 + 2)
    free: Flags = before[drops.parent, first] == before[drops.parent, end]
    free &= rows >> room[drops.parent] == 0
    return free


def _wanted(reachable: Plane, empty: Plane) -> Plane:
    """The empty cells that a piece can fill, or failing those, any that it can."""
    wanted = reachable & empty
    return np.where(rows_in(wanted)[:, None], wanted, reachable)


def _focus(wanted: Plane, target: Target) -> Ints:
    """The column of the leftmost wanted cell in the lowest row that has one."""
    rows = rows_in(wanted)
    focus: Ints = (wanted & target.across(rows & -rows) != 0).argmax(axis=1)
    return focus


@cache
def _near_focus(stride: int) -> Plane:
    """By shape and focus, the left columns that bring the shape near enough."""
    widths = _WIDTHS[:, None, None]
    offsets = np.arange(stride) - np.arange(stride)[:, None]
    return np.where((offsets <= FOCUS_REACH) & (offsets + widths > -FOCUS_REACH), 255, 0).astype(
        np.uint8
    )
