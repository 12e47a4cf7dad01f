"""Which strips to lay: for each row in turn, find the way to it that clears the fewest lines.

    row     0 ──PSp──▶ 1 ──PSSp──▶ 2 ──PSSSp──▶ 3        Every strip that leads to a row is a try,
    lines   0          1           3            6        from a stage on any row below. The tries
                       ╰────────PSSSPp────────▶ 4        are made in the order of their lines.

Most tries fail, and which layouts can succeed depends on the picture. So each tall layout has an
allowance for sweeps that come to nothing, and is passed over while that is spent.
"""

from random import Random

from tetrisprinter.convert.strips.effort import Breadth
from tetrisprinter.convert.strips.last_resort import LastResort
from tetrisprinter.convert.strips.layout import Layout
from tetrisprinter.convert.strips.meter import Meter
from tetrisprinter.convert.strips.stage import Stage
from tetrisprinter.convert.strips.strip import Strip
from tetrisprinter.convert.strips.sweep import NEVER, Sweep
from tetrisprinter.convert.strips.target import Target

_ROWS_SAVED_UP = 8  # An allowance grows with each row, up to that of so many rows.


class Search:
    def __init__(self, target: Target, breadth: Breadth, seed: int, meter: Meter) -> None:
        self._target, self._breadth, self._meter = target, breadth, meter
        # Of all Random's methods, only this one is promised to repeat in every Python version.
        self._random = Random(seed).random
        self._stages: list[list[Stage]] = [[] for _ in range(target.height + 1)]
        self._stages[0].append(Stage.empty(target))
        self._row = 0
        self._failed: set[tuple[Stage, Layout]] = set()
        self._spent = dict.fromkeys(breadth.layouts, 0)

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
        earned = self._breadth.allowance * self._target.width // 100
        self._spent = {layout: max(0, spent - earned) for layout, spent in self._spent.items()}
        found = self._stages[self._row]
        wanted = self._breadth.stages
        for stage, layout in self._tries():
            lines = stage.lines + layout.lines
            if not wanted or (found and lines > found[0].lines + 1):
                break
            if layout.rise > 1 and self._spent[layout] > _ROWS_SAVED_UP * earned:
                continue
            if after := self._lay(stage, layout, min((s.missing for s in found), default=NEVER)):
                found[:] = [*(rival for rival in found if rival.lines < lines), after]
            wanted -= bool(found)

    def _tries(self) -> list[tuple[Stage, Layout]]:
        tries = [
            (stage, layout)
            for layout in self._breadth.layouts
            if layout.rise <= self._row
            for stage in self._stages[self._row - layout.rise]
            if self._may_work(stage, layout)
        ]
        return sorted(tries, key=lambda a_try: a_try[0].lines + a_try[1].lines)

    def _may_work(self, stage: Stage, layout: Layout) -> bool:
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
        if after is None:
            self._spent[layout] += sweep.columns
            if limit == NEVER:
                self._failed.add((stage, layout))
        return after
