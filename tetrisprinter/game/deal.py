"""The pieces that the NES's randomizer hands out.

On the NES they depend on the frame in which each piece is asked for. Here that is fixed, at one
piece a second, so a number names a whole deal: it says where the register starts.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count

from tetrisprinter.game.pieces import PIECES

_POWER_ON = 0x8988
_PERIOD = 32767  # After this many steps the register repeats, and so do the deals' numbers.
_STEPS_BETWEEN_DEALS = 7919
_FRAMES_A_PIECE = 60
_IDS = dict(zip(PIECES, (2, 7, 8, 10, 11, 14, 18), strict=True))  # The NES's own, at spawn.


def dealt_pieces(deal: int) -> Iterator[str]:
    """The endless deal of this number."""
    rolls, steps, last = _high_bytes(), deal * _STEPS_BETWEEN_DEALS, ""
    for number in count(1):
        steps = (steps + _FRAMES_A_PIECE) % _PERIOD
        index = (rolls[steps] + number) % 8
        # The eighth index has no piece. That, or a repeat, gets a second roll, which stands.
        if index == len(PIECES) or PIECES[index] == last:
            steps = (steps + 1) % _PERIOD
            index = (rolls[steps] % 8 + _IDS.get(last, 0)) % len(PIECES)
        last = PIECES[index]
        yield last


@cache
def _high_bytes() -> bytes:
    """The high byte of the NES's shift register, after each number of steps."""
    register, found = _POWER_ON, bytearray()
    for _ in range(_PERIOD):
        found.append(register >> 8)
        register = register >> 1 | ((register >> 1 ^ register >> 9) & 1) << 15
    return bytes(found)
