"""The cheapest tiling of a strip, by dynamic programming from its left wall to its right.

Several strips of one layout are swept at once. Each is a lane, along the last axis of every array.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.strips.graph import Graph, Step, placements
from tetrisprinter.search.matrix import Drop

NEVER = 2**15 - 1  # The price of what is forbidden. The sum of two still fits in a cost.

Costs = NDArray[np.uint16]
Tick = Callable[[], None]

_COLUMNS_A_CHECK = 8  # How often a sweep reports progress, and stops if no lane can go on.


class Sweep:
    """`prices` are by column, choice and lane. `costs` has each lane's least total, or NEVER."""

    def __init__(self, graph: Graph, prices: Costs, tick: Tick) -> None:
        lanes = prices.shape[2]
        self._graph, self._prices = graph, _padded(prices)
        self._history: list[Costs] = []  # The cost of every state, before every cell and after.
        self.costs: list[int] = self._run(tick)[graph.flush, :lanes].tolist()

    def _run(self, tick: Tick) -> Costs:
        lanes = self._prices.shape[2]
        steps = [_stepper(step, lanes) for step in self._graph.steps]
        costs = np.full((len(self._graph.steps[-1].counts), lanes), NEVER, np.uint16)
        costs[self._graph.flush] = 0
        self._history.append(costs)
        for x, prices in enumerate(self._prices, 1):
            for step in steps:
                costs = step(costs, prices)
                self._history.append(costs)
            if x % _COLUMNS_A_CHECK == 0:
                tick()
                if costs.min() == NEVER:
                    break
        return costs

    def tiling(self, lane: int, random: Callable[[], float]) -> list[Drop]:
        """Walk back from the right wall along edges that account for the cost, any of equals."""
        height = len(self._graph.steps)
        laid = placements(height)
        steps = [
            (s.sources.data, s.choices.data, s.layers, s.counts.data) for s in self._graph.steps
        ]
        price_of = self._prices.item
        state, cost, drops = self._graph.flush, self.costs[lane], []
        for cell in reversed(range(len(self._history) - 1)):
            x, y = divmod(cell, height)
            sources, choices, layers, counts = steps[y]
            cost_of = self._history[cell].item
            count = counts[state]
            first = int(random() * count)
            for layer in range(first, first + count):
                edge = layers[layer % count] + state
                source, choice = sources[edge], choices[edge]
                earlier = cost_of(source, lane)
                if earlier + price_of(x, choice, lane) == cost:
                    break
            state, cost = source, earlier
            if choice < len(laid):
                shape = laid[choice].shape
                drops.append(Drop(shape, x, y - shape.cells[0][1]))
        return drops


def _stepper(step: Step, lanes: int) -> Callable[[Costs, Costs], Costs]:
    """A function from the costs before a cell, and its column's prices, to the costs after it.

    Planning spends most of its time here, so the arrays and their views are made only once.
    """
    sources, choices = step.sources, step.choices
    totals, paid = np.empty((2, len(sources), lanes), np.uint16)
    least, *others = (totals[start:end] for start, end in pairwise(step.layers))
    rivals = [(least[: len(other)], other) for other in others]
    never = np.full_like(least, NEVER)
    add, minimum = np.add, np.minimum

    def take_step(costs: Costs, prices: Costs) -> Costs:
        costs.take(sources, 0, totals, "clip")  # In this mode numpy writes straight to `totals`.
        prices.take(choices, 0, paid, "clip")
        add(totals, paid, out=totals)
        for best, other in rivals:
            minimum(best, other, out=best)
        after: Costs = minimum(least, never)
        return after

    return take_step


def _padded(prices: Costs) -> Costs:
    """Repeat the last lane up to a power of two: numpy gathers rows of those lengths fastest."""
    lanes = prices.shape[2]
    return prices.take(range(1 << (lanes - 1).bit_length()), 2, mode="clip")
