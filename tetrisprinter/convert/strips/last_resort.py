"""How to go on when no strip finishes the row: in several passes, with scaffolding left over.

A strip must clear all its scaffolding, so its cells must divide by 4 and fit the picture exactly.
A pass is free of both demands. It prints what pixels it can, and may leave a few squares on top,
which become part of the next pass's lowest line:

    s   . . . x x . . . . .      x  leftover             Opening a row from below. The piece
    p   . . . A . . . b . .      A  printed in this pass     that prints A leaves two squares.
    S   # # # # # # # # # #      b  left for the next pass, which will come from above

When no pass prints a pixel, one is played only to scatter leftovers at random. They give the
next pass other supports to build from, and another remainder modulo 4. If that does not help
soon, the row has a pixel that nothing holds up, and gets a platform:

    A . . B . . A . . .      The platform is printed as if it were three more picture rows, of
    # # # # # # # # k k      any color. What its row had printed already becomes a part of it.
    # # # # # # # # # k      When the row above is finished, the key drops down the margin and
    # # # # # # # # # k      clears it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from tetrisprinter.convert.placing import EMPTY, SPACER
from tetrisprinter.convert.strips.band import Band
from tetrisprinter.convert.strips.strip import Ledge, Platform, Recipe, Strip
from tetrisprinter.convert.strips.sweep import Sweep, Tick
from tetrisprinter.game import Drop, shape_of

PASSES_TO_PLATFORM = 3  # A platform is begun when this many passes in a row get no further.
PASSES_TO_NO_WAY = 40  # The planner gives up when this many do.
PLATFORM_ROWS = 3

_MOST_STATES = 40
_RIGHT_KEY, _LEFT_KEY = shape_of("L", 1), shape_of("J", 3)

_LINES = (1, 2, 3, 4)
_FINISHING = [Recipe("P" + "S" * lines + "p") for lines in _LINES]
_CLEARING = [Recipe("S" * lines) for lines in (*_LINES, 5)]
_FROM_ABOVE = [Recipe("p" + "S" * lines + "s") for lines in _LINES]
_FROM_BELOW = [Recipe("S" * lines + "ps") for lines in _LINES]
_BARE = [Recipe("S" * lines + "s") for lines in _LINES]


class NoWay(Exception):
    """No way was found to print the picture with this sharing of its colors."""


class LastResort:
    def __init__(self, random: Callable[[], float], tick: Tick) -> None:
        self._random, self._tick = random, tick

    def get_past(self, start: Ledge) -> Ledge:
        """A ledge on a higher row, with no scaffolding. Raises NoWay if the passes stall."""
        ledge, record, idle = replace(start, before=None, drops=()).moved_up(), (0, 0), 0
        while ledge.row <= start.row or ledge.leftover.any() or ledge.platform is not None:
            if is_key_due(ledge):
                ledge = drop_key(ledge, start.band)
            elif idle >= PASSES_TO_PLATFORM and can_take_platform(ledge):
                ledge = begin_platform(ledge)
            else:
                further = self._finish(ledge) or self._print_some(ledge) or self._scatter(ledge)
                ledge = further.moved_up()
                reached = _progress(ledge)
                record, idle = (reached, 0) if reached > record else (record, idle + 1)
            if idle > PASSES_TO_NO_WAY:
                raise NoWay
        return replace(ledge, before=start, drops=ledge.all_drops())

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
        """Move the leftovers. If they allow no pass, as a lone pillar does not, go back first."""
        while True:
            recipes = _FROM_ABOVE if ledge.printed.any() else _BARE
            shuffled = sorted(recipes, key=lambda _: self._random())
            if after := next(self._passes(ledge, shuffled, self._random()), None):
                return after
            if ledge.before is None:
                return ledge
            ledge = ledge.before.moved_up()

    def _passes(self, ledge: Ledge, recipes: Sequence[Recipe], share: float = 0) -> Iterator[Ledge]:
        """Each recipe's best pass. It avoids leftovers, except in a random `share` of columns."""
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
    return ledge.platform.row, (1 + row - ledge.platform.row) * ledge.band.width + squares


def can_take_platform(ledge: Ledge) -> bool:
    return ledge.platform is None and not ledge.is_at_top and _key(ledge.band) is not None


def begin_platform(ledge: Ledge) -> Ledge:
    """The same well, bound for a picture with a platform under the ledge's row."""
    band, key = ledge.band, _key(ledge.band)
    assert key
    rows = np.full((PLATFORM_ROWS, band.width), SPACER)
    for x, y in key.cells():
        rows[y, x] = EMPTY
    raised = replace(band, inks=np.insert(band.inks, ledge.row, rows, axis=0))
    ledge = replace(ledge, band=raised, platform=Platform(ledge.row, key))
    if ledge.printed.any() or (ledge.leftover > raised.pixels(ledge.row)).any():
        return ledge
    # Even a lone pillar, which no line could be built around, can start a platform.
    return replace(ledge, printed=ledge.leftover, leftover=ledge.printed)


def is_key_due(ledge: Ledge) -> bool:
    """Whether the row on a platform is finished, and the key's way is clear."""
    if ledge.platform is None or ledge.row <= ledge.platform.row + PLATFORM_ROWS:
        return False
    return not any(ledge.leftover[x] for x, _ in ledge.platform.key.cells())


def drop_key(ledge: Ledge, band: Band) -> Ledge:
    """Clear the platform, and so return to `band`."""
    assert ledge.platform
    row, lines = ledge.row - PLATFORM_ROWS, ledge.lines + PLATFORM_ROWS
    key = ledge.platform.key
    after = replace(ledge, band=band, row=row, lines=lines, platform=None)
    return replace(after, before=ledge, drops=[key], head=key.left)


def _key(band: Band) -> Drop | None:
    """The key for a margin that has room for one."""
    for key in Drop(_RIGHT_KEY, band.width - 2, 0), Drop(_LEFT_KEY, 0, 0):
        if (band.inks[:, key.left : key.left + 2] == EMPTY).all():
            return key
    return None
