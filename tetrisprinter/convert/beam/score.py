"""A state's score: a weighted sum of its features. Lower is better.

Most features count the cells of some kind in some situation.

The weights are whole numbers, so every machine ranks states alike. A gap of 100 between two
scores makes the lower state about e times as likely to lie on the way to the best plan.
`tools/fit_score.py` fits them.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tetrisprinter.convert.beam.bits import Ints, Plane, below, beside, downward, rows_in, words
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


Weights = Mapping[str, int]

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_BYTES_A_PLANE = 40_000  # Scoring this much at a time keeps the planes in the processor's cache.


@cache
def stored_weights(name: str) -> Weights:
    weights: Weights = json.loads(WEIGHTS_FILE.read_bytes())[name]
    return weights


class Scorer:
    def __init__(self, target: Target, weights: Weights | None = None) -> None:
        weights = weights or stored_weights("painted" if target.sharing is None else "fixed")
        self.surveyor = Surveyor(target)
        self._batch = _BYTES_A_PLANE // target.stride
        self._counted = [name.split(", ") for name in weights if ", " in name]
        self._totaled = [name for name in weights if ", " not in name]
        self._count_weights = _floats([weights[", ".join(pair)] for pair in self._counted])
        self._total_weights = _floats([weights[name] for name in self._totaled])

    def score(self, states: States) -> Ints:
        batches = -(-states.size // self._batch)
        size = -(-states.size // batches)
        parts = (states.part(slice(at, at + size)) for at in range(0, states.size, size))
        return np.concatenate([self._score_batch(part) for part in parts])

    def _score_batch(self, states: States) -> Ints:
        kinds, situations, totals = self.surveyor.survey(states)
        cells = np.empty_like(states.filled)
        cell_words = words(cells).reshape(-1)
        counts = np.empty((len(self._counted), cell_words.size), np.uint8)
        for counted, (kind, situation) in zip(counts, self._counted, strict=True):
            np.bitwise_and(kinds[kind], situations[situation], out=cells)
            np.bitwise_count(cell_words, out=counted)
        by_word = (self._count_weights @ counts.astype(np.float32)).reshape(states.size, -1)
        total = self._total_weights @ _floats([totals[name] for name in self._totaled])
        for word in by_word.T:
            total += word
        return total.astype(np.intp)


def _floats(numbers: ArrayLike) -> NDArray[np.float32]:
    """numpy multiplies floats fastest, and whole numbers of this size stay exact in them."""
    return np.array(numbers, np.float32)
