"""The order in which a tiling's pieces drop: across the well, like a print head.

A piece must follow those beneath it. Tetriminos cannot interlock, so that is always possible. The
catch is a row of scaffolding that fills early, and takes a later piece's only support with it:

    . . . . . . C C      A and B fill the lower row. If both drop before C, the row is cleared
    . . . . . . C C      and C falls too far. So some piece with a cell in that row must wait,
    A A A A B B B B      and the order from left to right is B, C, A.

The order is therefore found backwards, by lifting pieces off the finished strip. A row is there
from the moment that one of its pieces is lifted, and a piece may be lifted once it has support.
Lifting only ever adds support, so this finds an order whenever there is one.
"""

from collections import defaultdict
from heapq import heapify, heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from tetrisprinter.game import Drop


class Tiling(NamedTuple):
    """`filled` tells by row and column what the tiled strip holds. Its row -1 is the ground."""

    drops: list[Drop]
    filled: list[list[bool]]
    scaffolding: frozenset[int]  # The rows that are cleared.


def drop_order(tiling: Tiling, rightwards: bool = True) -> list[Drop] | None:
    """Order the drops as nearly in one direction as they allow. None if there is no order."""
    beneath, loads = _stacking(tiling.drops)
    direction = 1 if rightwards else -1
    turns = [
        (-direction * (2 * drop.left + drop.shape.width), piece)
        for piece, drop in enumerate(tiling.drops)
    ]
    bare = [turn for turn, load in zip(turns, loads, strict=True) if not load]
    heapify(bare)
    cleared, waiting, lifted = set(tiling.scaffolding), [], []
    while bare:
        _, piece = heappop(bare)
        if cleared:
            cells = tiling.drops[piece].cells()
            if not _has_support(cells, tiling.filled, cleared):
                waiting.append(piece)
                continue
            cleared.difference_update(y for _, y in cells)
            while waiting:
                heappush(bare, turns[waiting.pop()])
        lifted.append(tiling.drops[piece])
        for lower in beneath[piece]:
            loads[lower] -= 1
            if not loads[lower]:
                heappush(bare, turns[lower])
    return lifted[::-1] if len(lifted) == len(turns) else None


def _stacking(drops: list[Drop]) -> tuple[list[list[int]], list[int]]:
    """For each piece, the next pieces down in its columns, and how often it is listed as one."""
    columns = defaultdict(list)
    for piece, (shape, left, row) in enumerate(drops):
        for x, y in dict(shape.cells).items():
            columns[left + x].append((row + y, piece))
    beneath: list[list[int]] = [[] for _ in drops]
    loads = [0] * len(drops)
    for column in columns.values():
        column.sort()
        for (_, lower), (_, upper) in pairwise(column):
            beneath[upper].append(lower)
            loads[lower] += 1
    return beneath, loads


def _has_support(cells: list[tuple[int, int]], filled: list[list[bool]], cleared: set[int]) -> bool:
    """Whether a piece rests in its place while the `cleared` rows, other than its own, are gone."""
    gone = cleared.difference(y for _, y in cells)
    for x, y in cells:
        below = y - 1
        while below in gone:
            below -= 1
        if (x, below) not in cells and filled[below][x]:
            return True
    return False
