"""States that can never be finished, found before they take a place in the beam."""

from typing import NamedTuple

import numpy as np

from tetrisprinter.convert.beam.bits import Flags, Ints, Plane, below, beside, downward, rows_in
from tetrisprinter.convert.beam.states import States
from tetrisprinter.convert.beam.target import Target

_AN_OUTLET = 512  # More than the gaps in any pocket, so that one running sum counts both.


class Pockets(NamedTuple):
    """Runs of columns with gaps under a picture row. An outlet is a missing pixel over a gap."""

    state: Ints
    outlets: Ints
    spare: Ints  # The cells that whole pieces in the pocket must leave outside it, at least.


def alive(states: States, target: Target) -> Flags:
    empty, picture = states.empty(target), target.across(states.labels)
    sealed = empty & downward(states.filled & picture)  # A picture square never goes.
    living: Flags = rows_in(sealed | _stranded(states, target, empty, picture)) == 0
    found = pockets(states, target, empty)
    living[found.state[(found.outlets == 0) & (found.spare > 0)]] = False
    return living


def pockets(states: States, target: Target, empty: Plane) -> Pockets:
    buried = downward(states.labels) & ~states.labels
    some = np.flatnonzero(buried)
    empty = empty.take(some, axis=0)
    gaps = empty & target.across(buried[some])
    outlets = (empty & ~gaps & below(gaps) != 0).reshape(-1)
    depths = np.bitwise_count(gaps).reshape(-1)
    ends = np.flatnonzero((depths[:-1] != 0) & (depths[1:] == 0))
    # The running sum wraps around, which its differences do not mind.
    running = np.cumsum(outlets * np.uint16(_AN_OUTLET) + depths, dtype=np.uint16)[ends]
    running[1:] -= running[:-1]
    totals = running.astype(np.intp)
    return Pockets(some[ends // target.stride], totals // _AN_OUTLET, -totals & 3)


def _stranded(states: States, target: Target, empty: Plane, picture: Plane) -> Plane:
    """The right end of each run of gaps with no support, and no edge low enough to hook over."""
    ground = target.ground.take(states.done, axis=0)
    hanging = empty & ~(picture | below(states.filled | empty) | ground)
    low_edges = ~(states.filled >> 2) & target.across(np.full(states.size, 255, np.uint8))
    from_a_cliff = hanging & ~beside(low_edges, -1)
    span = 1
    while span < target.width:
        from_a_cliff |= hanging & beside(from_a_cliff, -span)
        hanging &= beside(hanging, -span)
        span *= 2
    return from_a_cliff & ~beside(low_edges, 1)
