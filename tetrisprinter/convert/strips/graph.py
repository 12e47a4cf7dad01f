"""Every way in which a sweep can go on from one cell to the next, whatever the picture.

A sweep visits a strip's cells column by column, each from the bottom up. Its state is the set of
cells ahead that pieces laid earlier cover: bit i stands for the cell i visits from now.

    2 5 8      The sweep is at cell 0 of a strip 3 high. A flat T whose first cell this is
    1 4 7      covers cells 0, 3, 4 and 6, so at the next cell the state is 0b101100.
    0 3 6

At each cell it makes a choice: lay a placement, leave the cell as it is, or pass a covered one.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.game import SHAPES, Shape

Numbers = NDArray[np.intp]


class Placement(NamedTuple):
    """A shape with its lowest cell in some row of a strip, and its leftmost in column 0."""

    shape: Shape
    cells: tuple[tuple[int, int], ...]


class Step(NamedTuple):
    """The edges that lead past one cell of a column, laid out for whole-array operations.

    States are numbered by falling count of edges into them. Layer n holds the nth edge into each
    state that has so many, so its edges lead to states 0, 1, 2… in turn.
    """

    sources: Numbers
    choices: Numbers
    layers: tuple[int, ...]  # Where each starts, and where the last ends.
    counts: Numbers  # Of the edges into each state.


class Graph(NamedTuple):
    steps: tuple[Step, ...]  # One for each row. The last leads back to the first.
    flush: int  # The state between columns in which no piece sticks out.


class _Edges(NamedTuple):
    sources: Numbers
    choices: Numbers
    targets: Numbers

    def where(self, picked: Numbers | NDArray[np.bool_]) -> "_Edges":
        return _Edges(*(part[picked] for part in self))


@cache
def placements(height: int) -> tuple[Placement, ...]:
    """These are the first choices. Then come "leave" for each row, and last "pass"."""
    return tuple(
        Placement(shape, tuple((x, row + y) for x, y in shape.cells))
        for shape in SHAPES
        for row in range(height - shape.height + 1)
    )


@cache
def graph_for(leavable: tuple[bool, ...]) -> Graph:
    """The graph of a strip, given for each row whether any of its cells may be left."""
    edges = _without_dead_ends(_reachable(leavable))
    states = [_by_falling_count(row.targets) for row in edges]
    steps = tuple(_step(row, states[y - 1], states[y]) for y, row in enumerate(edges))
    return Graph(steps, states[-1].tolist().index(0))


def _reachable(leavable: tuple[bool, ...]) -> list[_Edges]:
    """Follow the edges from the flush state, column after column, until no new state turns up."""
    known = np.zeros(1, np.intp)
    while True:
        edges, states = [], known
        for y in range(len(leavable)):
            edges.append(_edges_from(states, y, leavable))
            states = _distinct(edges[-1].targets)
        states = _distinct(np.concatenate([known, states]))
        if len(states) == len(known):
            return edges
        known = states


def _edges_from(states: Numbers, y: int, leavable: tuple[bool, ...]) -> _Edges:
    height = len(leavable)
    passing = len(placements(height)) + height
    covered, free = states[states & 1 == 1], states[states & 1 == 0]
    parts = [(covered, np.full(len(covered), passing), covered >> 1)]
    for choice, cells in _choices_at(y, leavable):
        fitting = free[free & cells == 0]
        parts.append((fitting, np.full(len(fitting), choice), (fitting | cells) >> 1))
    return _Edges(*map(np.concatenate, zip(*parts, strict=True)))


def _choices_at(y: int, leavable: tuple[bool, ...]) -> Iterator[tuple[int, int]]:
    """Each choice at a free cell in row `y`, with the bits of the cells that it covers."""
    height = len(leavable)
    if leavable[y]:
        yield len(placements(height)) + y, 0
    for choice, placement in enumerate(placements(height)):
        if placement.cells[0] == (0, y):
            yield choice, sum(1 << x * height + row - y for x, row in placement.cells)


def _without_dead_ends(edges: list[_Edges]) -> list[_Edges]:
    """Drop each edge into a state that has no way on, until there is none."""
    edges, before = list(edges), 0
    while (count := sum(len(row.sources) for row in edges)) != before:
        before = count
        for y in reversed(range(len(edges))):
            row = edges[y - 1]
            edges[y - 1] = row.where(np.isin(row.targets, edges[y].sources, kind="table"))
    return edges


def _distinct(states: Numbers) -> Numbers:
    return np.unique(states, return_counts=True)[0]  # With counts it sorts, which is faster here.


def _by_falling_count(targets: Numbers) -> Numbers:
    states, counts = np.unique(targets, return_counts=True)
    return states[np.argsort(-counts, kind="stable")]


def _step(edges: _Edges, before: Numbers, after: Numbers) -> Step:
    """Number the states by their places in `before` and `after`, and sort the edges in layers."""
    edges = _Edges(_places(edges.sources, before), edges.choices, _places(edges.targets, after))
    edges = edges.where(np.argsort(edges.targets, kind="stable"))
    layer = np.arange(len(edges.targets)) - np.searchsorted(edges.targets, edges.targets)
    edges = edges.where(np.argsort(layer, kind="stable"))
    layers = (0, *np.cumsum(np.bincount(layer)).tolist())
    return Step(edges.sources, edges.choices, layers, np.bincount(edges.targets))


def _places(states: Numbers, listing: Numbers) -> Numbers:
    order = np.argsort(listing, kind="stable")
    return order[np.searchsorted(listing[order], states)]
