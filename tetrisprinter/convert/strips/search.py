"""Which strips to lay: row by row, keep the few best ways to have got there."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from tetrisprinter.convert.strips.last_resort import LastResort, NoWay
from tetrisprinter.convert.strips.stage import Stage
from tetrisprinter.convert.strips.strip import Layout, Strip
from tetrisprinter.convert.strips.sweep import NEVER, Tick
from tetrisprinter.convert.strips.target import Target
from tetrisprinter.convert.strips.worth import CELL_PRICE


class Breadth(NamedTuple):
    """How hard to search: the layouts to try, and the stages to keep on each row."""

    layouts: Sequence[Layout]
    keep: int
    slack: float = 1


class Shortlist:
    """The best stages on one row, best first. None has more lines and more missing than another."""

    def __init__(self, breadth: Breadth, line_price: int) -> None:
        self.stages: list[Stage] = []
        self._breadth, self._line_price = breadth, line_price

    def admits(self, lines: int, missing: int = 0) -> bool:
        if any(rival.lines <= lines and rival.missing <= missing for rival in self.stages):
            return False
        score = self._line_price * lines + missing
        if (
            self.stages
            and score >= self._score(self.stages[0]) + self._breadth.slack * self._line_price
        ):
            return False
        return len(self.stages) < self._breadth.keep or score < self._score(self.stages[-1])

    def add(self, stage: Stage) -> None:
        rest = [s for s in self.stages if s.lines < stage.lines or s.missing < stage.missing]
        self.stages = sorted([*rest, stage], key=self._score)[: self._breadth.keep]

    def _score(self, stage: Stage) -> int:
        return self._line_price * stage.lines + stage.missing


Entrant = list[Shortlist]  # One sharing's shortlists, by row.


def search(
    targets: Sequence[Target], breadth: Breadth, seed: int, on_row: Callable[[int], None]
) -> list[Stage]:
    """The last stage of each target that finds a way.

    The targets differ only in their sharings. They run side by side, as lanes of the same sweeps.
    """
    # Of all Random's methods, only this one is promised to repeat in every Python version.
    random = Random(seed).random
    entrants = [_entrant(target, breadth) for target in targets]
    for row in range(1, targets[0].height + 1):
        tick = partial(on_row, row - 1)
        for layout in breadth.layouts:
            if layout.rise <= row:
                _lay(layout, entrants, row, tick, random)
        last_resort = LastResort(random, tick)
        entrants = [entrant for entrant in entrants if _goes_on(entrant, row, last_resort)]
    return [entrant[-1].stages[0] for entrant in entrants]


def _entrant(target: Target, breadth: Breadth) -> Entrant:
    entrant = [Shortlist(breadth, CELL_PRICE * target.width) for _ in range(target.height + 1)]
    entrant[0].add(Stage.empty(target))
    return entrant


def _lay(
    layout: Layout, entrants: list[Entrant], row: int, tick: Tick, random: Callable[[], float]
) -> None:
    """Lay a strip that leads to `row` on every stage from which it might make the shortlist."""
    lanes = [
        (stage, entrant[row])
        for entrant in entrants
        for stage in entrant[row - layout.rise].stages
        if entrant[row].admits(stage.lines + layout.lines)
    ]
    if not lanes:
        return
    strip = Strip(layout, [stage for stage, _ in lanes])
    sweep = strip.sweep(tick)
    for lane, ((stage, shortlist), missing) in enumerate(zip(lanes, sweep.costs, strict=True)):
        hopeful = missing < NEVER and shortlist.admits(stage.lines + layout.lines, missing)
        if hopeful and (after := strip.outcome(sweep, lane, random)):
            shortlist.add(after)


def _goes_on(entrant: Entrant, row: int, last_resort: LastResort) -> bool:
    """See to it that some stage is on `row` or past it. False if there is no way."""
    if any(shortlist.stages for shortlist in entrant[row:]):
        return True
    try:
        stage = last_resort.get_past(entrant[row - 1].stages[0])
    except NoWay:
        return False
    entrant[stage.row].add(stage)
    return True
