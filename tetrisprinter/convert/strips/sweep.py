"""The cheapest tiling of a strip, by dynamic programming from its left wall to its right.

The sweep visits the cells column by column, each from the bottom up. Its state is the set of cells
that pieces cover in this column and the next three, and each state has a cost.

    T T T . .      The sweep is at the cell *, and has passed those marked # and the first of the
    # T . . .      T. At a covered cell it moves on. At a free one it lays a piece whose first cell
    # * . . .      this is, or moves on if the cell may stay empty.

A key is a state and its cost in one integer: a bit for each cell, and the cost below them. So one
sort brings each state's cheapest key to its front. The cost starts as that of leaving every cell
empty, and each piece takes off what its cells would have cost.

Only a few likely states go on from column to column. Where they all come to a dead end, the sweep
goes back a little and passes that place with many more.

Pixel art is flat or tiled, and there the states soon come round again. So costs are counted from
that of a column's first key, and a column that is met again with the same keys is looked up.
"""

from collections.abc import Callable, Hashable
from functools import cache
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.game import SHAPES, Drop, Shape

_COST_BITS = 16
NEVER = (1 << _COST_BITS) - 1  # The price of what is forbidden.
_COST, _STATE = np.array(NEVER), np.array(~NEVER)  # numpy takes these in quicker than ints.
_PAR = 1 << _COST_BITS - 1  # The cost that a column's first key is given.
_UNBUFFERED = 16  # With a larger buffer, numpy copies rows this short before it works on them.

_WIDER = 5  # The states that pass a dead end are this many times the usual number.
_COLUMNS_BACK = 12  # They start this far before it.
_CROWDED, _THINNED = 10, 3  # Within a column, ten times the usual number are thinned to three.

Keys = NDArray[np.int64]
Tick = Callable[[], None]


class Slot(NamedTuple):
    """A shape at some height in a strip, with its leftmost cells in column 0."""

    shape: Shape
    cells: tuple[tuple[int, int], ...]  # Column by column, as the sweep visits them.


class Prices(NamedTuple):
    """Each array is first by column."""

    laying: NDArray[np.int32]  # Of each slot.
    leaving: NDArray[np.int32]  # Of leaving each row's cell empty.
    wanted: NDArray[np.bool_]  # The cells that a piece may cover. The sweep skips the others.


@cache
def slots(height: int) -> tuple[Slot, ...]:
    return tuple(
        Slot(shape, tuple((x, row + y) for x, y in shape.cells))
        for shape in SHAPES
        for row in range(height - shape.height + 1)
    )


def spread(cells: NDArray[Any], height: int, beneath: bool = False) -> NDArray[Any]:
    """Turn values by row and column into values by a slot's cell, slot and column.

    With `beneath`, they come from the cells that it rests on. Past the right wall they are zero.
    """
    rows, width = cells.shape
    shifted = np.zeros((rows, 4, width), cells.dtype)
    for x in range(min(4, width)):
        shifted[:, x, : width - x] = cells[:, x:]
    return shifted.reshape(-1, width).take(_cell_numbers(height, beneath), axis=0)


@cache
def _cell_numbers(height: int, beneath: bool) -> NDArray[np.intp]:
    numbers = [
        [x + 4 * (dict(cells[::-1])[x] - 1 if beneath else y) for x, y in cells]
        for _, cells in slots(height)
    ]
    return np.array(numbers).T


# The keys before and after a cell, the way to each one after, and the cell's first option. A way
# is option × len(before) + the index of the key before. Moving to the next column has no ways.
_Step = tuple[Keys, Keys, NDArray[np.intp] | None, int]


class _Column(NamedTuple):
    steps: list[_Step]
    keys: Keys  # Those that go on, with `excess` taken off their costs.
    excess: int
    is_cut: bool  # Whether states were given up.


class Sweep:
    """`cost` is that of the cheapest tiling found, or NEVER if none costs less than `limit`.

    It is exact unless a column ends with more than `most_states` states.
    """

    def __init__(self, prices: Prices, most_states: int, tick: Tick, limit: int = NEVER) -> None:
        self._width, self._height = prices.leaving.shape
        self._steps: list[list[_Step]] = []  # By column.
        self._known: dict[Hashable, _Column] = {}
        self.cost, self.columns = NEVER, 0
        if _may_cover(prices):
            self._options = _Options(prices)
            with np.errstate():  # This puts the buffer's size back.
                np.setbufsize(_UNBUFFERED)
                self._run(most_states, tick, limit)

    def _run(self, most_states: int, tick: Tick, limit: int) -> None:
        options, dead_end, last_cut = self._options, -1, -inf
        # The keys at the start of each column, and what must be added to give their true costs.
        starts = [(np.array([_PAR]), options.cost_ahead[0] - _PAR)]
        while (x := len(starts) - 1) < self._width:
            tick()
            self.columns += 1
            keys, base = starts[x]
            column = self._column(x, keys, most_states * (_WIDER if x <= dead_end else 1))
            self._steps.append(column.steps)
            keys, base = column.keys, base + column.excess
            if column.is_cut:
                last_cut = x
            if limit < NEVER:
                keys = keys[keys & _COST < limit + options.cost_ahead[x + 1] - base]
            if x == options.last_choice:  # Whole pieces must fill all that is left.
                keys = keys[np.bitwise_count(keys & _STATE) % 4 == options.cells_after_it % 4]
            if len(keys):
                starts.append((keys, base))
            elif x <= dead_end or last_cut < x - _COLUMNS_BACK:
                return
            else:
                dead_end, back = x, max(0, x - _COLUMNS_BACK)
                del starts[back + 1 :], self._steps[back:]
        keys, base = starts[-1]
        self._last_key = int(keys.min())  # No piece reaches through the wall: the state is empty.
        self.cost = self._last_key + base

    def _column(self, x: int, keys: Keys, most: int) -> _Column:
        case = self._options.likeness(x), most, keys.tobytes()
        if not (known := self._known.get(case)):
            known = self._known[case] = self._new_column(x, keys, most)
        elif len(keys) <= most:  # The walk back takes any other array for a thinned one.
            return known._replace(steps=[(keys, *known.steps[0][1:]), *known.steps[1:]])
        return known

    def _new_column(self, x: int, keys: Keys, most: int) -> _Column:
        """Planning spends most of its time here, in numpy's overhead."""
        options, steps, self._is_cut = self._options, list[_Step](), False
        masks, wants, changes = options.masks, options.wants, options.changes
        if len(keys) > most:
            keys = self._thinned(keys, most, x, 0)
        for start, end in options.visits[x]:
            if len(keys) > _CROWDED * most:
                keys = self._thinned(keys, _THINNED * most, x, 1)
            ways = ((keys & masks[start:end]) == wants[start:end]).ravel().nonzero()[0]
            after = (keys + changes[start:end]).take(ways)
            steps.append((keys, after, ways, start))
            keys = after
        excess = (keys.item(0) & NEVER) - _PAR if len(keys) else 0
        moved: Keys = (keys >> options.height & _STATE) + (keys & _COST) - excess
        return _Column([*steps, (keys, moved, None, 0)], moved, excess, self._is_cut)

    def _thinned(self, keys: Keys, most: int, x: int, skip: int) -> Keys:
        """Each state's cheapest key, and of those the `most` likeliest.

        They are judged by their cost, and by their outline in two columns from `x + skip` on.
        """
        keys = keys.copy()
        keys.sort()
        states = keys & _STATE
        is_cheapest = np.empty(len(keys), bool)
        is_cheapest[0] = True
        np.not_equal(states[1:], states[:-1], out=is_cheapest[1:])
        keys = keys[is_cheapest]
        if len(keys) <= most:
            return keys
        self._is_cut, handicaps = True, _handicaps(self._height)
        outlines = (keys >> _COST_BITS + skip * self._height) & len(handicaps) - 1
        ranks = keys.astype(np.uint16) + handicaps[outlines | self._options.walls[x + skip]]
        likeliest: Keys = keys[ranks.argsort(kind="stable")[:most]]
        return likeliest

    def tiling(self, random: Callable[[], float]) -> list[Drop]:
        """Walk back from the right wall. Where several ways cost the same, take one at random."""
        laid, choices, drops = slots(self._height), self._options.choices, []
        keys, at = np.array([self._last_key]), 0
        for x in reversed(range(self._width)):
            for before, after, ways, first_option in reversed(self._steps[x]):
                if after is not keys:  # They were thinned in between.
                    equals = (after == keys[at]).nonzero()[0]
                    at = equals.item(int(random() * len(equals)))
                keys = before
                if ways is not None:
                    option, at = divmod(ways.item(at), len(keys))
                    if (choice := choices.item(first_option + option)) < len(laid):
                        shape, cells = laid[choice]
                        drops.append(Drop(shape, x, cells[0][1] - shape.cells[0][1]))
        return drops


class _Options:
    """What may be done at each cell. An option suits a key if `key & mask == want`."""

    def __init__(self, prices: Prices) -> None:
        width, height = prices.leaving.shape
        needed = prices.leaving == NEVER
        leaving, free = prices.leaving * ~needed, np.zeros_like(prices.leaving)
        gains = spread(leaving.T, height).sum(axis=0, dtype=np.int32).T
        costs = np.hstack([prices.laying - gains, free, free])
        by_row, rows, masks, wants, covers = _choices(height)
        allowed = np.hstack([prices.laying < NEVER, needed, ~needed])
        columns, chosen = np.divmod(np.flatnonzero(allowed.take(by_row, axis=1)), len(by_row))
        self.height = np.array(height)
        self.choices = by_row[chosen]
        self.masks, self.wants = masks[chosen, None], wants[chosen, None]
        self.changes = (covers[chosen] + costs[columns, self.choices])[:, None]
        self._priced = costs[columns, self.choices] * len(by_row) + chosen
        self._firsts = columns.searchsorted(np.arange(width + 1)).tolist()

        # For each column, the span of options of each cell at which there is something to do.
        counts = np.bincount(columns * height + rows[chosen], minlength=width * height)
        cells = np.flatnonzero(needed.ravel() | (counts > 1))
        ends = counts.cumsum()[cells]
        spans = list(zip((ends - counts[cells]).tolist(), ends.tolist(), strict=True))
        firsts = cells.searchsorted(np.arange(width + 1) * height).tolist()
        self.visits = [spans[start:end] for start, end in pairwise(firsts)]

        # For each column, the cost of leaving all cells from there on, and the outline of the cells
        # that no piece may cover.
        self.cost_ahead = [*leaving.sum(axis=1)[::-1].cumsum()[::-1].tolist(), 0]
        walls = np.append(_bits(~prices.wanted), [(1 << height) - 1] * 2)
        self.walls = (walls[:-1] | walls[1:] << height).tolist()

        # The last column with a cell that may be covered or left.
        self.last_choice = np.flatnonzero(_bits(prices.wanted & ~needed)).max(initial=0).item()
        self.cells_after_it = int(needed[self.last_choice + 1 :].sum())

    def likeness(self, x: int) -> Hashable:
        """Columns that are equal in this do the same to any keys."""
        priced = self._priced[self._firsts[x] : self._firsts[x + 1]]
        return priced.tobytes(), self.walls[x], self.walls[x + 1]


def _may_cover(prices: Prices) -> bool:
    """Whether each cell that must be covered lies in some allowed slot."""
    height = prices.leaving.shape[1]
    reach = np.bitwise_or.reduce((prices.laying < NEVER) * _masks(height), axis=1) >> _COST_BITS
    covered = reach.copy()
    for x in range(1, 4):
        covered[x:] |= reach[:-x] >> x * height
    return not (_bits(prices.leaving == NEVER) & ~covered).any()


def _bits(cells: NDArray[np.bool_]) -> Keys:
    """Each column's cells as the bits of one number."""
    bits: Keys = cells @ (1 << np.arange(cells.shape[1]))
    return bits


@cache
def _masks(height: int) -> Keys:
    bits = [sum(1 << x * height + y for x, y in cells) for _, cells in slots(height)]
    return np.array([each << _COST_BITS for each in bits])


@cache
def _choices(height: int) -> tuple[Keys, ...]:
    """Each slot, passing each row's cell if it is covered, and passing it in any case.

    They are sorted by row, and given as their indices, rows, masks, wants and the cells they cover.
    """
    pieces, ys = _masks(height), np.arange(height)
    cell, none = 1 << _COST_BITS + ys, 0 * ys
    rows = np.concatenate([[cells[0][1] for _, cells in slots(height)], ys, ys])
    by_row = np.argsort(rows, kind="stable")
    parts = [pieces, cell, none], [0 * pieces, cell, none], [pieces, none, none]
    return by_row, rows[by_row], *(np.concatenate(part)[by_row] for part in parts)


@cache
def _handicaps(height: int) -> NDArray[np.uint16]:
    """For each outline of two columns, how awkward it is to go on from, in the units of a price."""
    outlines = np.arange(1 << 2 * height, dtype=np.uint32)
    column, top = (1 << height) - 1, 1 << height - 1
    near, far, under_top = outlines & column, outlines >> height, top - 1
    gaps = near ^ column
    lone_gaps = gaps & under_top & ~(gaps >> 1 | gaps << 1)
    charges = [
        (22, far),  # The pieces that reach furthest are likeliest to be dead ends.
        (8, near & top),  # Its gain is counted already, but other states may yet make it.
        (10, (near ^ near >> 1) & under_top >> 1),  # A ragged edge.
        (8, gaps & far & under_top),  # A gap that is shut on its right.
        (8, lone_gaps),
        (200, lone_gaps & far),  # No piece can fill it.
        (20, ~outlines & (1 | 1 << height)),  # A gap in the lowest row.
    ]
    total = sum(np.bitwise_count(cells) * np.uint16(charge) for charge, cells in charges)
    return np.asarray(total)
