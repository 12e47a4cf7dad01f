"""Which strips to lay: for each row in turn, find the way to it that clears the fewest lines.

Every strip that leads to the row is a try, from a ledge on any row below. The tries are made in
the order of their total lines, so the first that succeeds is the best:

    row 1, 1 line    ── PSSSPp ──>  row 3, 4 lines      first, though less likely to fit
    row 2, 3 lines   ── PSSp ────>  row 3, 5 lines
"""

from random import Random

from tetrisprinter.convert.strips.budget import Budget
from tetrisprinter.convert.strips.effort import Breadth
from tetrisprinter.convert.strips.last_resort import LastResort
from tetrisprinter.convert.strips.ledge import Ledge
from tetrisprinter.convert.strips.meter import Meter
from tetrisprinter.convert.strips.recipe import Recipe
from tetrisprinter.convert.strips.strip import Strip
from tetrisprinter.convert.strips.sweep import NEVER, Sweep
from tetrisprinter.convert.strips.target import Target

_SPARE_LINES = 1  # A ledge with so many more than the best may be kept, if less is missing.


class Search:
    def __init__(self, target: Target, breadth: Breadth, seed: int, meter: Meter) -> None:
        self._target, self._breadth, self._meter = target, breadth, meter
        # Of all Random's methods, only this one is promised to repeat in every Python version.
        self._random = Random(seed).random
        self._ledges: list[list[Ledge]] = [[] for _ in range(target.height + 1)]
        self._ledges[0].append(Ledge.empty(target))
        self._row = 0
        self._failed: set[tuple[Ledge, Recipe]] = set()
        self._budget = Budget(breadth, target)

    def run(self, rows: int) -> Ledge:
        """The best ledge with so many rows finished, or more. Raises NoWay if there is none."""
        while self._row < rows:
            self._row += 1
            self._reach_row()
            if not any(self._ledges[self._row :]):
                start = self._ledges[self._row - 1][0]
                ledge = LastResort(self._random, self._meter.tick).get_past(start)
                self._ledges[ledge.row].append(ledge)
            self._meter.count_row()
        return next(ledges[0] for ledges in self._ledges[rows:] if ledges)

    def _reach_row(self) -> None:
        """List the row's ledges, by rising lines and falling `missing`."""
        self._budget.begin_row()
        found = self._ledges[self._row]
        tries_left = self._breadth.fixed_tries if self._target.sharing else self._breadth.tries
        for ledge, recipe in self._tries():
            lines = ledge.lines + recipe.lines
            if not tries_left or (found and lines > found[0].lines + _SPARE_LINES):
                break
            if not self._budget.allows(recipe):
                continue
            limit = min((rival.missing for rival in found if rival.lines <= lines), default=NEVER)
            if after := self._lay(ledge, recipe, limit):
                found[:] = [*(rival for rival in found if rival.lines < lines), after]
            if after or limit < NEVER:
                tries_left -= 1

    def _tries(self) -> list[tuple[Ledge, Recipe]]:
        tries = [
            (ledge, recipe)
            for recipe in self._breadth.recipes
            if recipe.rise <= self._row
            for ledge in self._ledges[self._row - recipe.rise]
            if self._may_work(ledge, recipe)
        ]
        if self._budget.is_behind and not self._target.sharing:
            tries.sort(key=lambda a_try: a_try[1].height)  # Quicker, but it leaves more missing.
        return sorted(tries, key=lambda a_try: a_try[0].lines + a_try[1].lines)

    def _may_work(self, ledge: Ledge, recipe: Recipe) -> bool:
        """Not if an easier strip failed, or if the whole picture would take a part of a piece."""
        if (ledge, recipe.easier) in self._failed:
            self._failed.add((ledge, recipe))
            return False
        cells = self._target.squares + self._target.width * (ledge.lines + recipe.lines)
        return self._row < self._target.height or cells % 4 == 0

    def _lay(self, ledge: Ledge, recipe: Recipe, limit: int) -> Ledge | None:
        """The ledge after a strip, if it can be laid and leaves less than `limit` missing."""
        strip = Strip(recipe, ledge)
        sweep = Sweep(strip.prices(), self._breadth.most_states, self._meter.tick, limit)
        after = strip.outcome(sweep, self._random)
        self._budget.charge(recipe, sweep.columns, in_vain=after is None)
        if after is None and limit == NEVER:
            self._failed.add((ledge, recipe))
        return after
