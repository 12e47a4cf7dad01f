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

from tetrisprinter.convert.strips.ledge import Ledge
from tetrisprinter.convert.strips.platform import (
    PLATFORM_ROWS,
    begin_platform,
    can_take_platform,
    drop_key,
    is_key_due,
)
from tetrisprinter.convert.strips.recipe import Recipe
from tetrisprinter.convert.strips.strip import Strip
from tetrisprinter.convert.strips.sweep import Sweep, Tick

# After so many passes that get no further, a platform is begun; after so many, there is no way.
PASSES_TO_PLATFORM, PASSES_TO_NO_WAY = 3, 40

_MOST_STATES = 400

_LINES = (1, 2, 3, 4)
_FINISHING = [Recipe("P" + "S" * lines + "p") for lines in _LINES]
_CLEARING = [Recipe("S" * lines) for lines in (*_LINES, 5)]
_FROM_ABOVE = [Recipe("p" + "S" * lines + "s") for lines in _LINES]
_FROM_BELOW = [Recipe("S" * lines + "ps") for lines in _LINES]
_BARE = [Recipe("S" * lines + "s") for lines in _LINES]


class NoWay(Exception):
    """The picture cannot be left in this well, or not with this sharing of its colors."""


class LastResort:
    def __init__(self, random: Callable[[], float], tick: Tick) -> None:
        self._random, self._tick = random, tick

    def get_past(self, start: Ledge) -> Ledge:
        """A ledge on a higher row, with no scaffolding. Raises NoWay if the passes stall."""
        ledge, record, idle = start.settled(), (0, 0), 0
        while ledge.row <= start.row or ledge.leftover.any() or ledge.platform is not None:
            if is_key_due(ledge):
                ledge = drop_key(ledge, start.target)
            elif idle >= PASSES_TO_PLATFORM and can_take_platform(ledge):
                ledge = begin_platform(ledge)
            else:
                further = self._finish(ledge) or self._print_some(ledge) or self._scatter(ledge)
                ledge = further.settled()
                reached = _progress(ledge)
                record, idle = (reached, 0) if reached > record else (record, idle + 1)
            if idle > PASSES_TO_NO_WAY:
                raise NoWay
        return ledge

    def _finish(self, ledge: Ledge) -> Ledge | None:
        """Finish the row and clear all leftovers, in one strip."""
        if ledge.is_at_top:
            return next(self._passes(ledge, _CLEARING), None)
        return next(self._passes(ledge, _FINISHING), None) if ledge.printed.any() else None

    def _print_some(self, ledge: Ledge) -> Ledge | None:
        """The shallowest pass that prints a pixel."""
        if ledge.is_at_top:
            return None
        passes = self._passes(ledge, _FROM_ABOVE if ledge.printed.any() else _FROM_BELOW)
        return next((after for after in passes if (after.printed > ledge.printed).any()), None)

    def _scatter(self, ledge: Ledge) -> Ledge:
        """Move the leftovers. Some, such as a lone pillar, allow no pass: then go back first."""
        while True:
            recipes = _FROM_ABOVE if ledge.printed.any() else _BARE
            shuffled = sorted(recipes, key=lambda _: self._random())
            if after := next(self._passes(ledge, shuffled, self._random()), None):
                return after
            if ledge.before is None:
                return ledge
            ledge = ledge.before.settled()

    def _passes(self, ledge: Ledge, recipes: Sequence[Recipe], share: float = 0) -> Iterator[Ledge]:
        """Each recipe's best pass. Leftovers are shunned, but for a `share` of the columns."""
        in_the_way = ledge.unprinted
        for recipe in recipes:
            invited = np.array([self._random() < share for _ in in_the_way]) & ~in_the_way
            strip = Strip(recipe, ledge)
            strip.price_leftovers(np.int32(1) + in_the_way * np.int32(3), invited * np.int32(2))
            sweep = Sweep(strip.prices(), _MOST_STATES, self._tick)
            if after := strip.outcome(sweep, self._random):
                yield after


def _progress(ledge: Ledge) -> tuple[int, int]:
    """The picture's row, and how far that has come, with its platform counted as a part of it."""
    row, squares = ledge.row, int(ledge.printed.sum())
    if ledge.platform is None:
        return row, squares
    if row > ledge.platform.row + PLATFORM_ROWS:
        return row - PLATFORM_ROWS, squares
    return ledge.platform.row, (1 + row - ledge.platform.row) * ledge.target.width + squares
