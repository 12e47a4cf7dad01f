"""The cheapest tiling of a strip, by dynamic programming from its left wall to its right.

The sweep visits the cells column by column, each from the bottom up. Its state is the set of cells
ahead that pieces laid earlier cover, and for each state it keeps only the cheapest way there.

    T T T . .      The sweep is at the cell *, and has passed those marked # and the first of the
    # T . . .      T. Its other three are the state. At a covered cell the sweep moves on. At a
    # * . . .      free one it lays a piece whose first cell this is, or leaves the cell empty.

A key is a state and its cost in one integer: a bit for each cell of four columns, the first cell
highest, and the cost below them. So one sort brings each state's cheapest key to its front, and
puts the states in which the current cell is free before those in which it is covered.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.game import SHAPES, Drop, Shape

_COST_BITS = 24
_COST = (1 << _COST_BITS) - 1
_FIRST_CELL = 1 << 62  # Four columns of up to 9 rows fit between this bit and the cost.
NEVER = _COST  # The price of what is forbidden.

# When states must go, those whose pieces reach furthest are likeliest to be dead ends.
_HANDICAP = 30  # The price that a state is charged for each cell over a column ahead.

Keys = NDArray[np.int64]
Tick = Callable[[], None]


class Placement(NamedTuple):
    """A shape at some height in a strip, with its leftmost cells in column 0."""

    shape: Shape
    cells: tuple[tuple[int, int], ...]  # Column by column, as the sweep visits them.


class Prices(NamedTuple):
    """Each array is first by column."""

    laying: NDArray[np.int32]  # Of each placement.
    leaving: NDArray[np.int32]  # Of leaving each row's cell empty.
    wanted: NDArray[np.bool_]  # The cells that a piece may cover. The sweep skips the others.


@cache
def placements(height: int) -> tuple[Placement, ...]:
    return tuple(
        Placement(shape, tuple((x, row + y) for x, y in shape.cells))
        for shape in SHAPES
        for row in range(height - shape.height + 1)
    )


class Sweep:
    """`cost` is that of the cheapest tiling found, or NEVER if none costs less than `limit`.

    It is exact unless a cell has over twice `most_states` states. Then only `most_states` go on.
    """

    def __init__(self, prices: Prices, most_states: int, tick: Tick, limit: int = NEVER) -> None:
        self._height = prices.leaving.shape[1]
        self._options = _Options.of(prices)
        self._visits: list[tuple[int, int, Keys]] = []  # Each cell, and the keys before it.
        self.cost, self.columns = NEVER, 0
        keys = np.zeros(1, np.int64)
        for x, column in enumerate(prices.wanted.tolist()):
            for y, is_wanted in enumerate(column):
                if is_wanted:
                    self._visits.append((x, y, keys))
                    keys = self._visit(x, y, keys)
                    if len(keys) > 2 * most_states:
                        keys = _likeliest(keys, most_states, y + 1 + self._height)
            keys = _next_column(keys, self._height, limit)
            self.columns += 1
            if not len(keys):
                return
            tick()
        self.cost = int(keys[0])  # No piece reaches through the wall, so its state is empty.

    def _visit(self, x: int, y: int, keys: Keys) -> Keys:
        """The keys after a cell. Planning spends most of its time here."""
        options, cell, bit = self._options, x * self._height + y, _FIRST_CELL >> y
        start, end = options.starts[cell], options.starts[cell + 1]
        split = keys.searchsorted(bit)
        free, covered = keys[:split], keys[split:]
        fits = (free & options.masks[start:end]) == 0
        chosen = (free + options.steps[start:end]).compress(fits.ravel())
        keys = np.concatenate((chosen, covered - bit))
        keys.sort()
        states = keys >> _COST_BITS
        is_cheapest = np.empty(len(keys), bool)
        is_cheapest[:1] = True
        np.not_equal(states[1:], states[:-1], out=is_cheapest[1:])
        return keys.compress(is_cheapest)

    def tiling(self, random: Callable[[], float]) -> list[Drop]:
        """Walk back from the right wall. Where several ways cost the same, take one at random."""
        laid, drops = placements(self._height), []
        key, column = self.cost, self.columns
        for x, y, keys in reversed(self._visits):
            if x < column:
                cost = key & _COST
                key, column = ((key - cost) >> self._height * (column - x)) + cost, x
            key, choice = self._way_back(x, y, key, keys.data, random())
            if choice is not None and choice < len(laid):
                shape = laid[choice].shape
                drops.append(Drop(shape, x, y - shape.cells[0][1]))
        return drops

    def _way_back(
        self, x: int, y: int, key: int, earlier: Sequence[int], chance: float
    ) -> tuple[int, int | None]:
        """A key before the cell that leads to `key`, and the choice made. None for moving on."""
        options, cell = self._options, x * self._height + y
        ways = [None, *range(options.starts[cell], options.starts[cell + 1])]
        first = int(chance * len(ways))
        for option in ways[first:] + ways[:first]:
            if option is None:
                before = key + (_FIRST_CELL >> y)
            elif options.masks.item(option) & ~key:
                continue
            else:
                before = key - options.steps.item(option)
            if earlier[bisect_left(earlier, before) % len(earlier)] == before:
                break
        return before, None if option is None else options.choices.item(option)


class _Options(NamedTuple):
    """What may be done at a free cell. Those of cell n are from `starts[n]` to `starts[n + 1]`."""

    starts: list[int]
    choices: NDArray[np.intp]  # An index into the placements or, past their end, leaving the cell.
    masks: Keys  # The cells ahead that it covers, as a column vector.
    steps: Keys  # What it adds to a key: those cells, and its price.

    @classmethod
    def of(cls, prices: Prices) -> "_Options":
        width, height = prices.leaving.shape
        choices, rows, masks = _choices(height)
        table = np.hstack([prices.laying, prices.leaving])[:, choices]
        columns, allowed = np.nonzero(table < NEVER)
        starts = np.searchsorted(columns * height + rows[allowed], np.arange(width * height + 1))
        steps = masks[allowed] + table[columns, allowed]
        return cls(starts.tolist(), choices[allowed], masks[allowed, None], steps[:, None])


@cache
def _choices(height: int) -> tuple[NDArray[np.intp], NDArray[np.intp], Keys]:
    """Each placement, and leaving each row: their indices, first cells' rows and masks, by row."""
    covers = [placement.cells for placement in placements(height)]
    covers += [((0, y),) for y in range(height)]
    rows = np.array([cells[0][1] for cells in covers])
    masks = [sum(_FIRST_CELL >> x * height + y for x, y in cells[1:]) for cells in covers]
    by_row = np.argsort(rows, kind="stable")
    return by_row, rows[by_row], np.array(masks, np.int64)[by_row]


def _likeliest(keys: Keys, count: int, near_cells: int) -> Keys:
    """The `count` keys that cost least, and reach least far past the first `near_cells` bits."""
    far = (_FIRST_CELL >> near_cells - 1) - 1 & ~_COST
    ranks = (keys & _COST) + _HANDICAP * np.bitwise_count(keys & far).astype(np.int64)
    ranks = (ranks << 32) + np.arange(len(keys))  # No ties, so any numpy keeps the same ones.
    return keys.compress(ranks < np.partition(ranks, count)[count])


def _next_column(keys: Keys, height: int, limit: int) -> Keys:
    """Move the states' bits up by a column, and drop the keys that cost `limit` or more."""
    costs = keys & _COST
    keys = ((keys - costs) << height) + costs
    return keys if limit == NEVER else keys.compress(costs < limit)
