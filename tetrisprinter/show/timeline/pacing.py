r"""How long each move takes.

A move is two spans: its flight, then its line clear, which is empty for most moves. Each span has
a natural length, in frames of the NES, and a shorter or longer one in the show:

    pace  ^          ___________________________
          |        /                             \
          | _____/          time-lapse             \__
          +---------------------------------------------> time
           first pieces                     last line clear
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.game import Lock, Move

NES_FPS = 60
SPAWN_FRAMES, TURN_FRAMES, SHIFT_FRAMES, ROW_FRAMES, REST_FRAMES = 18, 10, 6, 2, 4
CLEAR_FRAMES = 20

_SLOWEST = 0.8  # The first pieces take this share of their natural time, if the show allows it.
_EASING_SHARE = 0.27  # The most of the show that the slow start and the slow end may take.
_CLEAR_EMPHASIS = 7.0  # At speed a clear would pass between two frames, so it is drawn out.

Times = NDArray[np.float64]


def flight_frames(move: Move, rows: int) -> int:
    """The natural length of a move whose piece is seen to fall through `rows`."""
    steering = abs(move.turns) * TURN_FRAMES + abs(move.shift) * SHIFT_FRAMES
    return SPAWN_FRAMES + steering + rows * ROW_FRAMES + REST_FRAMES


def natural_spans(flights: Sequence[int], locks: Sequence[Lock]) -> Times:
    """One row for each move: the seconds that its flight and its clear take on the NES."""
    clears = [CLEAR_FRAMES * bool(lock.cleared) for lock in locks]
    return np.array([flights, clears], dtype=np.float64).T / NES_FPS


def show_spans(natural: Times, duration: float) -> Times:
    """Fit the natural spans into `duration`: slow at first, fast, then slow for the last clear."""
    if not len(natural):
        return natural
    moves = np.arange(len(natural))
    last_clear = np.flatnonzero(natural[:, 1]).max(initial=0)
    to_climax = np.minimum(abs(moves - last_clear), moves[::-1])
    ease = np.maximum(1 / (1 + (moves / 3.5) ** 2), 0.8 / (1 + (to_climax / 1.2) ** 2))

    eased: Times = natural * ease[:, None] * (1, 2)
    eased *= min(_SLOWEST, _EASING_SHARE * duration / eased.sum())
    speed = natural.sum() / duration
    steady: Times = natural * (1, np.clip(0.6 * speed, 1, _CLEAR_EMPHASIS))
    steady *= (duration - eased.sum()) / steady.sum()
    return eased + steady
