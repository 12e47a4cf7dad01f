"""Which strips to lay: for each row in turn, find the way to it that clears the fewest lines.

Every strip that leads to the row is a try, from a ledge on any row below. The tries with the
fewest total lines are made first, so the first that succeeds is the best:

    row 1, 1 line    ── PSSSPp ──>  row 3, 4 lines      first, though less likely to fit
    row 2, 3 lines   ── PSSp ────>  row 3, 5 lines

In a large painted picture, a strip may also leap past the row, if it takes few more lines for each
of its rows than the picture has so far. If it fits, the rows in between need no search.
"""

from collections.abc import Callable, Hashable
from dataclasses import replace
from itertools import islice
from math import inf
from random import Random
from typing import NamedTuple

from tetrisprinter.convert.placing import Inks
from tetrisprinter.convert.sharing import Sharing, sharings
from tetrisprinter.convert.strips.band import Band
from tetrisprinter.convert.strips.last_resort import LastResort, NoWay
from tetrisprinter.convert.strips.strip import Ledge, Recipe, Strip, recipes
from tetrisprinter.convert.strips.sweep import NEVER, Sweep


class Breadth(NamedTuple):
    recipes: tuple[Recipe, ...]  # Among tries with equal lines, the first listed goes first.
    most_states: int  # A sweep takes this many states from one column to the next.
    allowance: int  # How much of a row's width, in percent, a recipe may sweep in vain.
    tries: int = 1  # The tries that a row gets, counted from the first one that succeeds.
    fixed_tries: int = 3  # Fixed colors get more, as the next strip depends more on this one.


class Effort(NamedTuple):
    breadths: tuple[Breadth, ...]  # Each is a search of the whole picture, and the best one counts.
    racers: int = 1  # How many sharings of fixed colors race.


BASIC = recipes("PSSSSp PSSSp PSSp PSp Pp")  # These are always tried.
_TALL = recipes("PSSSSPp PSSSPp PSSPp PSPp PPp")
_TALLER = recipes("PSSSPPp PPSSSPp PPSSSp PSSPSp PSSPSSp")
_TALLEST = recipes("PPSSSPPp PPSSSSPp PSSPPp PPSSPp PSPSSp")
# Rows of lone pixels need these, and so may the top row, to make its cells divide by 4.
_DEEP = recipes("PSSSSSp PSSSSSPp PSSSSSSp")

_QUICK = Breadth(_TALL + BASIC + _DEEP, 24, 8, fixed_tries=1)
_NORMAL = Breadth(_TALLER + _TALL + BASIC + _DEEP, 40, 100)
_WIDE = Breadth(_TALLEST + _TALLER + _TALL + BASIC + _DEEP, 200, 200, 4, 6)

EFFORTS = {
    "fast": Effort((_QUICK,)),
    "normal": Effort((_NORMAL,)),
    "best": Effort((_NORMAL, _WIDE), racers=8),  # A wider search does not win on every picture.
}


_ROWS_SAVED_UP = 5  # An unspent allowance adds up over this many rows at most.
LARGE_WELL = 4000  # Past this many cells, the allowance for a row shrinks, and strips may leap.


class Budget:
    """Most tries fail, and which recipes can succeed depends on the picture.

    So a recipe that is not basic has an allowance for sweeps that come to nothing, and is passed
    over while that is spent.
    """

    def __init__(self, breadth: Breadth, band: Band) -> None:
        cells = max(band.inks.size, LARGE_WELL)
        self._allowance = breadth.allowance * band.width * LARGE_WELL // (100 * cells)
        self._wasted = dict.fromkeys(breadth.recipes, 0)

    def begin_row(self) -> None:
        for recipe, wasted in self._wasted.items():
            self._wasted[recipe] = max(0, wasted - self._allowance)

    def allows(self, recipe: Recipe) -> bool:
        return recipe in BASIC or self._wasted[recipe] <= _ROWS_SAVED_UP * self._allowance

    def charge(self, recipe: Recipe, columns: int) -> None:
        self._wasted[recipe] += columns


_LEAPING_PACE = 128  # A leap may take this percentage of the lines that rows have taken so far.
_LANDING_ROWS = 4  # No leap ends in the top rows, where only some totals of lines can finish.
_SPARE_LINES = 1  # A ledge may have this many more lines than the best one, if less is missing.
_FIRST_WAIT = 400  # The first strip is settled once this many columns have been swept.
_COLUMNS_A_MOVE = 1000  # Sweeping this many columns takes far less time than watching one move.
_MOST_SHARINGS = 12  # The planner gives up when this many sharings have found no way.
_COURSE_ROWS = 32  # A race is run over this many rows.


class Meter:
    """Counts the work of one or more searches. `report` gets their rows, and may raise."""

    def __init__(self, report: Callable[[int], None]) -> None:
        self._report = report
        self.rows = self.columns = 0

    def tick(self) -> None:
        """Every sweep ticks once a column."""
        self.columns += 1
        self._report(self.rows)


class LedgeSearch:
    def __init__(self, band: Band, breadth: Breadth, seed: int, meter: Meter) -> None:
        self._band, self._breadth, self._meter = band, breadth, meter
        # Of all Random's methods, only this one is promised to repeat in every Python version.
        self._random = Random(seed).random
        self._ledges: list[list[Ledge]] = [[] for _ in range(band.height + 1)]
        self._ledges[0].append(Ledge.empty(band))
        self._row = 0
        self._failed: set[tuple[Ledge, Recipe]] = set()
        self._laid: dict[Hashable, Ledge | None] = {}  # Rows that repeat are swept only once.
        self._budget = Budget(breadth, band)

    def run(self, rows: int, settle: Callable[[Ledge], None] | None = None) -> Ledge:
        """The best ledge with so many rows finished, or more. Raises NoWay if there is none.

        `settle` gets ledges that the best one is sure to come from, soon enough that a viewer of
        their moves never waits.
        """
        settled, due = self._ledges[0][0], _FIRST_WAIT
        while self._row < rows:
            self._row += 1
            self._budget.begin_row()
            if not any(self._ledges[self._row :]):
                self._reach_row()
            if not any(self._ledges[self._row :]):
                start = self._ledges[self._row - 1][0]
                ledge = LastResort(self._random, self._meter.tick).get_past(start)
                self._ledges[ledge.row].append(ledge)
            self._meter.rows += 1
            if settle and self._row < rows and self._meter.columns >= due:
                settled = self._commit_after(settled)
                due = _COLUMNS_A_MOVE * len(settled.all_drops())
                settle(settled)
        return self._best()

    def _best(self) -> Ledge:
        return next(ledges[0] for ledges in self._ledges[self._row :] if ledges)

    def _commit_after(self, settled: Ledge) -> Ledge:
        """Take the next step towards the best ledge, and forget the ledges off that way."""
        path = self._best().path()
        step = next((ledge for ledge in path[path.index(settled) + 1 :] if ledge.drops), path[-1])
        for ledges in self._ledges:
            ledges[:] = [ledge for ledge in ledges if step in ledge.path()]
        return step

    def _reach_row(self) -> None:
        """List the ledges of this row or a higher one, by rising lines and falling `missing`."""
        tries_left = self._breadth.fixed_tries if self._band.sharing else self._breadth.tries
        for ledge, recipe in self._tries():
            lines, found = ledge.lines + recipe.lines, self._ledges[ledge.row + recipe.rise]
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
        """The strips that lead to this row or leap past it, the most promising first."""
        last, band = self._ledges[self._row - 1][0], self._band
        may_leap = self._breadth.tries == 1 and not band.sharing and band.inks.size > LARGE_WELL
        # The pace is in lines for 100 rows. It starts as if 6 rows had taken a line each.
        pace = _LEAPING_PACE * (last.lines + 6) // (last.row + 6)

        def lands(recipe: Recipe, row: int) -> bool:
            leaps = may_leap and 100 * recipe.lines <= pace * recipe.rise
            return row == self._row or (leaps and row < band.height - _LANDING_ROWS)

        def lines_behind_pace(a_try: tuple[Ledge, Recipe]) -> int:
            ledge, recipe = a_try
            return 100 * (ledge.lines + recipe.lines) - pace * (ledge.row + recipe.rise)

        tries = [
            (ledge, recipe)
            for recipe in self._breadth.recipes
            for row in range(max(0, self._row - recipe.rise), self._row)
            for ledge in self._ledges[row]
            if lands(recipe, row + recipe.rise) and self._may_work(ledge, recipe)
        ]
        return sorted(tries, key=lines_behind_pace)

    def _may_work(self, ledge: Ledge, recipe: Recipe) -> bool:
        """A strip cannot work if an easier one failed, or if the squares do not divide by 4."""
        if (ledge, recipe.easier) in self._failed:
            self._failed.add((ledge, recipe))
        cells = self._band.squares + self._band.width * (ledge.lines + recipe.lines)
        divides = ledge.row + recipe.rise < self._band.height or cells % 4 == 0
        return divides and (ledge, recipe) not in self._failed

    def _lay(self, ledge: Ledge, recipe: Recipe, limit: int) -> Ledge | None:
        """The ledge after a strip, if it can be laid and leaves less than `limit` missing."""
        strip = Strip(recipe, ledge)
        likeness = strip.likeness(), limit
        if likeness not in self._laid:
            self._laid[likeness] = self._swept(strip, recipe, limit)
        if after := self._laid[likeness]:
            row, lines = ledge.row + recipe.rise, ledge.lines + recipe.lines
            after = replace(after, row=row, lines=lines, before=ledge)
        if after is None and limit == NEVER:
            self._failed.add((ledge, recipe))
        return after

    def _swept(self, strip: Strip, recipe: Recipe, limit: int) -> Ledge | None:
        prices = strip.prices()
        if crowding := strip.crowding(prices):
            # The further it is from fitting, the longer its recipe rests.
            self._budget.charge(recipe, min(crowding, self._band.width))
            return None
        sweep = Sweep(prices, self._breadth.most_states, self._meter.tick, limit)
        if (after := strip.outcome(sweep, self._random)) is None:
            self._budget.charge(recipe, sweep.columns)
        return after


def ranked_sharings(inks: Inks, effort: Effort, seed: int, meter: Meter) -> list[Sharing]:
    """The likeliest sharings. The first few each print the picture's middle rows, as a race."""
    likeliest = list(islice(sharings(inks), _MOST_SHARINGS))
    racers, others = likeliest[: effort.racers], likeliest[effort.racers :]
    if len(racers) < 2:
        return likeliest
    rows = min(_COURSE_ROWS, len(inks))
    course = inks[(len(inks) - rows) // 2 :]

    def result(sharing: Sharing) -> tuple[float, int]:
        try:
            ledge = LedgeSearch(Band(course, sharing), effort.breadths[0], seed, meter).run(rows)
        except NoWay:
            return inf, 0
        return ledge.lines, ledge.missing

    return sorted(racers, key=result) + others
