"""A strip laid on some stages: its cells, the price of every choice, and the stages it leads to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.placing import EMPTY, SPACER
from tetrisprinter.convert.strips.graph import Numbers, graph_for, placements
from tetrisprinter.convert.strips.order import Tiling, drop_order
from tetrisprinter.convert.strips.stage import Stage
from tetrisprinter.convert.strips.sweep import NEVER, Costs, Sweep, Tick
from tetrisprinter.convert.strips.worth import Worth
from tetrisprinter.search.matrix import Drop

_OVERHANG = 3  # How far a piece can reach past the right wall.
_TILINGS_TRIED = 6  # Equally cheap ones, in search of one whose pieces have an order.


@dataclass(frozen=True)
class Layout:
    """A strip's rows, from the bottom up. P is a picture row, and S one of scaffolding.

    A row with a capital must be finished, and one with a small letter may stay partly filled.
    The first picture row is that of the stage on which the strip is laid.
    """

    letters: str

    @property
    def height(self) -> int:
        return len(self.letters)

    @property
    def lines(self) -> int:
        return self.letters.count("S")

    @property
    def rise(self) -> int:
        """By how much a stage's row goes up."""
        return max(0, len(self.rows("Pp")) - 1)

    def rows(self, letters: str) -> list[int]:
        return [y for y, letter in enumerate(self.letters) if letter in letters]


class Strip:
    """One lane for each of `stages`, which share a row. Arrays are by row, column and lane.

    As in a tiling, an extra row at the end of an array is row -1, the ground.
    """

    def __init__(self, layout: Layout, stages: Sequence[Stage]) -> None:
        target = stages[0].target
        self._layout, self._stages, self._width = layout, stages, target.width
        row, picture_rows = stages[0].row, layout.rows("Pp")
        shape = (layout.height + 1, target.width + _OVERHANG, len(stages))
        inside = slice(target.width)

        self._inks = np.full(shape[:2], EMPTY, np.int16)
        self._inks[layout.rows("Ss"), inside] = SPACER  # Any piece may be scaffolding, too.
        for y, inks in zip(picture_rows, target.inks[row:], strict=False):
            self._inks[y, inside] = inks

        self._there = np.zeros(shape, bool)
        self._there[-1, inside] = target.pixels(row - 1)[:, None]
        if picture_rows:
            self._there[picture_rows[0], inside] = np.transpose([s.printed for s in stages])
        if layout.lines:
            self._there[layout.rows("S")[0], inside] = np.transpose([s.leftover for s in stages])

        wanted = (self._inks != EMPTY)[..., None] & ~self._there
        self._cover = np.where(wanted, 0, NEVER).astype(np.int32)
        self._cover[:-2][self._there[1:-1]] = NEVER  # No piece can fall through leftovers.
        self._leave = np.zeros(shape, np.int32)
        self._leave[layout.rows("PS")] = NEVER
        if "p" in layout.letters and row + layout.rise < target.height:
            worth = [stage.target.worth[row + layout.rise] for stage in stages]
            self._leave[picture_rows[-1], inside] = np.transpose(worth)
        self._leave *= wanted

    def price_leftovers(self, cover: Worth, leave: Worth) -> None:
        """Set, by column, the prices of covering and of leaving a cell of the layout's `s` row."""
        for y in self._layout.rows("s"):
            self._cover[y, : self._width] = cover[:, None]
            self._leave[y, : self._width] = leave[:, None]

    def sweep(self, tick: Tick) -> Sweep:
        leave = self._leave[:-1, : self._width]
        graph = graph_for(tuple(bool((row < NEVER).any()) for row in leave))
        prices = [self._placement_prices(), leave.swapaxes(0, 1), np.zeros_like(leave[0, :, None])]
        costs: Costs = np.concatenate(prices, axis=1, dtype=np.uint16, casting="unsafe")
        return Sweep(graph, costs, tick)

    def outcome(self, sweep: Sweep, lane: int, random: Callable[[], float]) -> Stage | None:
        """The stage to which a lane's cheapest tiling leads. None if none can be dropped."""
        if sweep.costs[lane] == NEVER:
            return None
        tilings = (self._tiling(sweep.tiling(lane, random), lane) for _ in range(_TILINGS_TRIED))
        tiling = next((tiling for tiling in tilings if drop_order(tiling) is not None), None)
        if tiling is None:
            return None
        layout, before, filled = self._layout, self._stages[lane], tiling.filled

        def last(letters: str) -> NDArray[np.bool_]:
            rows = layout.rows(letters)
            return np.array(filled[rows[-1]]) if rows else np.zeros(self._width, bool)

        return replace(
            before,
            row=before.row + layout.rise,
            printed=last("Pp"),
            leftover=last("s"),
            lines=before.lines + layout.lines,
            missing=sweep.costs[lane],
            before=before,
            tiling=tiling,
        )

    def _tiling(self, drops: list[Drop], lane: int) -> Tiling:
        filled = self._there[:, : self._width, lane].tolist()
        for drop in drops:
            for x, y in drop.cells():
                filled[y][x] = True
        return Tiling(drops, filled, frozenset(self._layout.rows("S")))

    def _placement_prices(self) -> Worth:
        """By column, placement and lane: what its cells cost, or NEVER if it is not allowed."""
        cells, under = _cell_numbers(self._layout.height, self._width)
        lanes = len(self._stages)
        sure = self._there | (self._leave == NEVER)
        supported = sure.reshape(-1, lanes).take(under, axis=0).any(axis=0)
        prices = self._cover.reshape(-1, lanes).take(cells, axis=0).sum(axis=0, dtype=np.int32)
        allowed = supported & self._suits_colors(self._inks.take(cells))
        return np.where(allowed, np.minimum(prices, NEVER), NEVER)

    def _suits_colors(self, inks: NDArray[np.int16]) -> NDArray[np.bool_]:
        """Given the inks under its four cells, whether a placement can have all of them."""
        ink = inks.max(axis=0)
        suits: NDArray[np.bool_] = ((inks == ink) | (inks == SPACER)).all(axis=0)[..., None]
        sharings = [stage.target.sharing for stage in self._stages if stage.target.sharing]
        if sharings:
            pieces = [placement.shape.piece for placement in placements(self._layout.height)]
            carried = np.array([[sharing[piece] for sharing in sharings] for piece in pieces])
            suits = suits & ((ink == SPACER)[..., None] | (ink[..., None] == carried))
        return suits


@lru_cache(maxsize=8)
def _cell_numbers(height: int, width: int) -> tuple[Numbers, Numbers]:
    """By cell, column and placement, flat indices: of its cells, and of the cells it rests on."""
    own = [placement.cells for placement in placements(height)]
    under = [
        [(x, min(y for column, y in cells if column == x) - 1) for x, _ in cells] for cells in own
    ]

    def numbers(cells: Sequence[Sequence[tuple[int, int]]]) -> Numbers:
        x, y = np.array(cells).T
        start: Numbers = y % (height + 1) * (width + _OVERHANG) + x
        return start[:, None] + np.arange(width)[:, None]

    return numbers(own), numbers(under)
