"""Which strips to lay: for each row in turn, find the way to it that clears the fewest lines.

Every strip that leads to the row is a try, from a stage on any row below. The tries are made in
the order of their total lines, so the first that succeeds is the best:

    row 1, 1 line    ── PSSSPp ──>  row 3, 4 lines      first, though less likely to fit
    row 2, 3 lines   ── PSSp ────>  row 3, 5 lines
"""

from random import Random

from tetrisprinter.convert.strips.budget import Budget
from tetrisprinter.convert.strips.effort import Breadth
from tetrisprinter.convert.strips.last_resort import LastResort
from tetrisprinter.convert.strips.layout import Layout
from tetrisprinter.convert.strips.meter import Meter
from tetrisprinter.convert.strips.stage import Stage
from tetrisprinter.convert.strips.strip import Strip
from tetrisprinter.convert.strips.sweep import NEVER, Sweep
from tetrisprinter.convert.strips.target import Target

_SPARE_LINES = 1  # A stage with so many more than the best may be kept, if less is missing.
_MORE_TRIES_IF_FIXED = 2  # With fixed colors, the next strip depends far more on what is missing.


class Search:
    def __init__(self, target: Target, breadth: Breadth, seed: int, meter: Meter) -> None:
        self._target, self._breadth, self._meter = target, breadth, meter
        # Of all Random's methods, only this one is promised to repeat in every Python version.
        self._random = Random(seed).random
        self._stages: list[list[Stage]] = [[] for _ in range(target.height + 1)]
        self._stages[0].append(Stage.empty(target))
        self._row = 0
        self._failed: set[tuple[Stage, Layout]] = set()
        self._budget = Budget(breadth, target)

    def run(self, rows: int) -> Stage:
        """The best stage with so many rows finished, or more. Raises NoWay if there is none."""
        while self._row < rows:
            self._row += 1
            self._reach_row()
            if not any(self._stages[self._row :]):
                start = self._stages[self._row - 1][0]
                stage = LastResort(self._random, self._meter.tick).get_past(start)
                self._stages[stage.row].append(stage)
            self._meter.count_row()
        return next(stages[0] for stages in self._stages[rows:] if stages)

    def _reach_row(self) -> None:
        """List the row's stages, by rising lines and falling `missing`."""
        self._budget.begin_row()
        found = self._stages[self._row]
        tries_left = self._breadth.tries + (_MORE_TRIES_IF_FIXED if self._target.sharing else 0)
        for stage, layout in self._tries():
            lines = stage.lines + layout.lines
            if not tries_left or (found and lines > found[0].lines + _SPARE_LINES):
                break
            if not self._budget.allows(layout):
                continue
            limit = min((rival.missing for rival in found if rival.lines <= lines), default=NEVER)
            if after := self._lay(stage, layout, limit):
                found[:] = [*(rival for rival in found if rival.lines < lines), after]
            if after or limit < NEVER:
                tries_left -= 1

    def _tries(self) -> list[tuple[Stage, Layout]]:
        tries = [
            (stage, layout)
            for layout in self._breadth.layouts
            if layout.rise <= self._row
            for stage in self._stages[self._row - layout.rise]
            if self._may_work(stage, layout)
        ]
        if self._budget.is_behind and not self._target.sharing:
            tries.sort(key=lambda a_try: a_try[1].height)  # Quicker, but it leaves more missing.
        return sorted(tries, key=lambda a_try: a_try[0].lines + a_try[1].lines)

    def _may_work(self, stage: Stage, layout: Layout) -> bool:
        """Not if an easier strip failed, or if the whole picture would take a part of a piece."""
        if (stage, layout.easier) in self._failed:
            self._failed.add((stage, layout))
            return False
        cells = self._target.squares + self._target.width * (stage.lines + layout.lines)
        return self._row < self._target.height or cells % 4 == 0

    def _lay(self, stage: Stage, layout: Layout, limit: int) -> Stage | None:
        """The stage after a strip, if it can be laid and leaves less than `limit` missing."""
        strip = Strip(layout, stage)
        sweep = Sweep(strip.prices(), self._breadth.most_states, self._meter.tick, limit)
        after = strip.outcome(sweep, self._random)
        self._budget.charge(layout, sweep.columns, in_vain=after is None)
        if after is None and limit == NEVER:
            self._failed.add((stage, layout))
        return after
