"""What the score looks at. Most features count the cells of some kind in some situation."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.beam.bits import Plane, below, beside, downward, rows_in
from tetrisprinter.convert.beam.dead_ends import pockets
from tetrisprinter.convert.beam.moves import landings, reach
from tetrisprinter.convert.beam.states import States
from tetrisprinter.convert.beam.target import ABOVE, RIGHT, Picked, Target
from tetrisprinter.convert.placing import EMPTY, SPACER

Total = NDArray[np.integer] | NDArray[np.bool_]


class Survey(NamedTuple):
    """A feature is the count of `kinds[a] & situations[b]`, named "a, b", or one of `totals`."""

    kinds: dict[str, Plane]
    situations: dict[str, Plane]
    totals: dict[str, Total]


class Surveyor:
    def __init__(self, target: Target) -> None:
        self.target = target
        pixels, like_right = target.grid != EMPTY, target.alike(RIGHT)
        weak = self._without("JLT")
        self._weak, self._unhooked = map(target.by_stacking, (weak, self._without("JL")))
        near = np.any([np.roll(pixels, step, axis=1) for step in range(-3, 4)], axis=0)
        in_rows = pixels.any(axis=1, keepdims=True)
        ahead = {
            "rows": in_rows,
            "runs": pixels & ~like_right,
            "lone pixels": pixels & ~like_right & ~np.roll(like_right, 1, axis=1),
            "floating pixels": pixels & ~np.vstack([pixels[:1], pixels[:-1]]),
            "stacked pixels": target.alike(ABOVE),
            "weak pixels": weak,
            "cells far from a pixel": in_rows & ~near[:, : target.width],
        }
        # These weigh the picture rows not yet opened, so that states in different rows compare.
        self._ahead = {
            f"{name} ahead": cells.sum(axis=1)[::-1].cumsum()[::-1] for name, cells in ahead.items()
        }

    def survey(self, states: States) -> Survey:
        target, filled, stacking = self.target, states.filled, states.stacking
        closing = states.picture_rows == target.height
        empty, picture = states.empty(target), target.across(states.labels)
        missing = empty & picture
        gaps = empty ^ missing
        buried = gaps & target.across(downward(states.labels))
        last = (gaps ^ buried) & target.across(closing * np.uint8(255))
        air = empty | target.across(~closing * ~states.opened)
        ground = target.ground.take(states.done, axis=0)
        held = below(filled) | ground
        hanging = gaps & ~held & ~below(gaps)

        in_a_row = missing & _right(missing)
        paired = in_a_row & target.like_right.take(stacking, axis=0)
        clashing = in_a_row ^ paired
        kinds: dict[str, Plane] = {
            "gap": gaps,
            "open gap": gaps ^ buried ^ last,
            "buried gap": buried,
            "last gap": last,
            "hanging gap": hanging,
            "pixel": missing,
            "later pixel": missing & ~target.across(states.labels & -states.labels),
            "buried pixel": missing & picture >> 1,
            "lone pixel": missing & ~(paired | _left(paired)),
            "paired pixel": paired,
            "clashing pixel": clashing,
            "weak pixel": missing & self._weak.take(stacking, axis=0),
            "pixel without J or L": missing & self._unhooked.take(stacking, axis=0),
        }
        covered, like_above = downward(filled), target.like_above.take(stacking, axis=0)
        unreachable = ~(reach(landings(states, target, empty)) | covered)
        situations = _situations(target, filled, air, held, covered, unreachable) | {
            "over a gap": below(gaps),
            "under a like pixel": like_above,
            "under an unlike pixel": missing >> 1 & ~like_above,
            "over the picture": ground * np.uint8(255),
        }
        totals = self._row_totals(states, missing, covered)
        found = pockets(states, target, empty)
        for name, chosen in (
            ("sealed", found.outlets == 0),
            ("tight", found.outlets < found.spare),
        ):
            totals[f"{name} pockets"] = np.bincount(found.state[chosen], minlength=states.size)
        totals["closing"] = closing
        totals["closing rows"] = closing * totals["open rows"]
        totals["closing indivisible"] = _indivisible(empty, closing)
        return Survey(kinds, situations, totals)

    def _row_totals(self, states: States, missing: Plane, covered: Plane) -> dict[str, Total]:
        scaffold, to_top_picture = states.opened & ~states.labels, downward(states.labels)
        rows = {
            "open rows": np.bitwise_count(scaffold & ~to_top_picture),
            "buried rows": np.bitwise_count(scaffold & to_top_picture),
            "picture rows": np.bitwise_count(states.labels),
        }
        second_pass = rows_in(missing & covered) != 0
        opened = states.picture_rows
        at_least = {f"{n}+ {name}": total >= n for name, total in rows.items() for n in (1, 2, 3)}
        return {
            **{name: table[opened] for name, table in self._ahead.items()},
            **at_least,
            "open rows": rows["open rows"],
            "second pass": second_pass,
            "rows before a second pass": second_pass * rows["open rows"],
        }

    def _without(self, pieces: str) -> Picked:
        """The pixels whose color none of these piece types has."""
        grid, inks = self.target.grid, self.target.sharing
        if inks is None:
            return np.zeros(grid.shape, bool)
        return ~np.isin(grid, [EMPTY, SPACER, *(inks[piece] for piece in pieces)])


def _situations(
    target: Target, filled: Plane, air: Plane, held: Plane, covered: Plane, unreachable: Plane
) -> dict[str, Plane]:
    """The shape of the space around each cell. Air is what a piece may yet fill."""
    shut_left, shut_right = ~_left(air), ~_right(air)
    edge, well = shut_left | shut_right, shut_left & shut_right
    floor, lid = air & ~below(air), ~(air >> 1)
    floor_left, floor_right = _left(floor), _right(floor)
    ends = air & shut_right
    inside = target.across(np.full(len(air), 255, np.uint8))
    by_wall = ~(_left(inside) & _right(inside))
    within_1 = _widen(filled | air & held, 1)
    within_2 = _widen(within_1, 1)
    within_4 = _widen(within_2, 2)
    stuck = unreachable & floor
    return {
        "anywhere": air,
        "starting a run": shut_left,
        "starting a run of 3": shut_left & ~shut_right & beside(ends, 2),
        "in a well": well,
        "in a deep well": well & well >> 1,
        "by a cliff": shut_left & shut_left >> 1 | shut_right & shut_right >> 1,
        "by a high cliff": shut_left & shut_left >> 2 | shut_right & shut_right >> 2,
        "by the wall": by_wall,
        "in a well by the wall": by_wall & well,
        "in a pit": floor & ~(floor_left | floor_right),
        "on the flat": floor & floor_right,
        "floating": floor & ~held,
        "under a lid": lid,
        "starting a run under a lid": lid & ~_left(air & lid),
        "in a well under a lid": lid & well,
        "under an edge": edge >> 1,
        "under a well": well >> 1,
        "covered": covered,
        "deeply covered": covered >> 3,
        "covered under a lid": covered & lid,
        "2+ from support": ~within_1,
        "3+ from support": ~within_2,
        "5+ from support": ~within_4,
        "unreachable": unreachable,
        "stuck": stuck,
        "stuck on support": stuck & held,
        "stuck by an edge": stuck & edge,
        "stuck in a well": stuck & well,
    }


def _indivisible(empty: Plane, closing: Picked) -> Picked:
    """Whether a full column splits off empty cells that whole pieces cannot fill."""
    some = np.flatnonzero(closing)
    depths = np.bitwise_count(empty.take(some, axis=0))
    found = np.zeros_like(closing)
    found[some] = rows_in((depths.cumsum(axis=1, dtype=np.uint8) & 3) * (depths == 0)) != 0
    return found


def _left(plane: Plane) -> Plane:
    return beside(plane, -1)


def _right(plane: Plane) -> Plane:
    return beside(plane, 1)


def _widen(plane: Plane, columns: int) -> Plane:
    return plane | beside(plane, -columns) | beside(plane, columns)
