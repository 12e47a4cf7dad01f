"""How to go on when no strip finishes the row: in several passes, with scaffolding left over.

A strip must clear all its scaffolding, so its cells must divide by 4 and fit the picture exactly.
A pass is free of both demands. It prints what pixels it can, and may leave a few squares on top,
which become part of the next pass's lowest line:

    s   . . . x x . . . . .      x  leftover             Opening a row from below. The piece
    p   . . . A . . . b . .      A  printed in this pass     that prints A leaves two squares.
    S   # # # # # # # # # #      b  left for the next pass, which will come from above

When no pass prints a pixel, one is played only to scatter leftovers at random. They give the
next pass other supports to build from, and another remainder modulo 4. If that does not help
soon, the row has a pixel that nothing holds up, and gets a platform.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from tetrisprinter.convert.strips.layout import Layout
from tetrisprinter.convert.strips.platform import (
    PLATFORM_ROWS,
    begin_platform,
    can_take_platform,
    drop_key,
    is_key_due,
)
from tetrisprinter.convert.strips.stage import Stage
from tetrisprinter.convert.strips.strip import Strip
from tetrisprinter.convert.strips.sweep import Sweep, Tick

# After so many passes that get no further, a platform is begun; after so many, there is no way.
PASSES_TO_PLATFORM, PASSES_TO_NO_WAY = 3, 40

_MOST_STATES = 400

_LINES = (1, 2, 3, 4)
_FINISHING = [Layout("P" + "S" * lines + "p") for lines in _LINES]
_CLEARING = [Layout("S" * lines) for lines in (*_LINES, 5)]
_FROM_ABOVE = [Layout("p" + "S" * lines + "s") for lines in _LINES]
_FROM_BELOW = [Layout("S" * lines + "ps") for lines in _LINES]
_BARE = [Layout("S" * lines + "s") for lines in _LINES]


class NoWay(Exception):
    """The picture cannot be left in this well, or not with this sharing of its colors."""


class LastResort:
    def __init__(self, random: Callable[[], float], tick: Tick) -> None:
        self._random, self._tick = random, tick

    def get_past(self, start: Stage) -> Stage:
        """A stage on a higher row, with no scaffolding. Raises NoWay if the passes stall."""
        stage, record, idle = start.settled(), (0, 0), 0
        while stage.row <= start.row or stage.leftover.any() or stage.platform is not None:
            if is_key_due(stage):
                stage = drop_key(stage, start.target)
            elif idle >= PASSES_TO_PLATFORM and can_take_platform(stage):
                stage = begin_platform(stage)
            else:
                further = self._finish(stage) or self._print_some(stage) or self._scatter(stage)
                stage = further.settled()
                reached = _progress(stage)
                record, idle = (reached, 0) if reached > record else (record, idle + 1)
            if idle > PASSES_TO_NO_WAY:
                raise NoWay
        return stage

    def _finish(self, stage: Stage) -> Stage | None:
        """Finish the row and clear all leftovers, in one strip."""
        if stage.is_at_top:
            return next(self._passes(stage, _CLEARING), None)
        return next(self._passes(stage, _FINISHING), None) if stage.printed.any() else None

    def _print_some(self, stage: Stage) -> Stage | None:
        """The shallowest pass that prints a pixel."""
        if stage.is_at_top:
            return None
        passes = self._passes(stage, _FROM_ABOVE if stage.printed.any() else _FROM_BELOW)
        return next((after for after in passes if (after.printed > stage.printed).any()), None)

    def _scatter(self, stage: Stage) -> Stage:
        """Move the leftovers. Some, such as a lone pillar, allow no pass: then go back first."""
        while True:
            layouts = _FROM_ABOVE if stage.printed.any() else _BARE
            shuffled = sorted(layouts, key=lambda _: self._random())
            if after := next(self._passes(stage, shuffled, self._random()), None):
                return after
            if stage.before is None:
                return stage
            stage = stage.before.settled()

    def _passes(self, stage: Stage, layouts: Sequence[Layout], share: float = 0) -> Iterator[Stage]:
        """Each layout's best pass. Leftovers are shunned, but for a `share` of the columns."""
        in_the_way = stage.unprinted
        for layout in layouts:
            invited = np.array([self._random() < share for _ in in_the_way]) & ~in_the_way
            strip = Strip(layout, stage)
            strip.price_leftovers(np.int32(1) + in_the_way * np.int32(3), invited * np.int32(2))
            sweep = Sweep(strip.prices(), _MOST_STATES, self._tick)
            if after := strip.outcome(sweep, self._random):
                yield after


def _progress(stage: Stage) -> tuple[int, int]:
    """The picture's row, and how far that has come, with its platform counted as a part of it."""
    row, squares = stage.row, int(stage.printed.sum())
    if stage.platform is None:
        return row, squares
    if row > stage.platform.row + PLATFORM_ROWS:
        return row - PLATFORM_ROWS, squares
    return stage.platform.row, (1 + row - stage.platform.row) * stage.target.width + squares
