r"""How long each move takes.

A move is two spans: its flight, then its line clear, which is empty for most moves. Each span has
a natural length, in frames of the NES, and a shorter or longer one in the show:

    pace  ^              __________        __________
          |     _      /            \     /          \
          | ___/ \___/   time-lapse  \___/            \__
          +----------------------------------------------> time
           first pieces,          slow motion       last clear
           first clear

Each slow part gets so many seconds, shared among its spans by weight. The time-lapse gets the rest,
and is slower where the picture is detailed.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.game import Lock, Move
from tetrisprinter.show.timeline.highlights import Highlight

NES_FPS = 60
SPAWN_FRAMES, TURN_FRAMES, SHIFT_FRAMES, ROW_FRAMES, REST_FRAMES = 18, 10, 6, 2, 4
CLEAR_FRAMES = 20
FIRST_PIECES = 3  # These are slow enough to follow.
FLIGHT, CLEAR = 0, 1  # The columns of a table of spans.

# A flight is timed as a close shot shows it, however large the well.
_MOST_SHIFTS, _MOST_ROWS = 10, 20
_CLEAR_EMPHASIS = 7.0  # At speed a clear would pass between two frames, so it is drawn out.
_FULL_SHOW = 30.0  # In a shorter play the slow parts shrink, though less than the rest.
_MOST_SLOW_SHARE = 0.55
_PATIENT_SHOW = 60.0  # A longer play that is also slower than an NES is not hurried at the start.

# Seconds in a full show.
_FIRST_FLIGHTS, _TO_FIRST_CLEAR, _FIRST_CLEAR = (0.72, 0.5, 0.42), 1.6, 0.6
_APPROACH, _LEADING_FLIGHT, _SLOW_CLEAR, _DEPARTURE = 1.1, 0.45, 2.2, 0.8
_ENDING = 1.4
_RUSH_POWER = 2.2  # The rush starts gently, so that the camera can pull back ahead of it.

Times = NDArray[np.float64]


def seen_steps(move: Move, lock: Lock) -> tuple[int, int]:
    """The columns and rows through which a piece is timed to go."""
    return min(abs(move.shift), _MOST_SHIFTS), min(lock.pose.y, _MOST_ROWS)


def flight_frames(move: Move, lock: Lock) -> int:
    columns, rows = seen_steps(move, lock)
    steering = abs(move.turns) * TURN_FRAMES + columns * SHIFT_FRAMES
    return SPAWN_FRAMES + steering + rows * ROW_FRAMES + REST_FRAMES


def natural_spans(moves: Sequence[Move], locks: Sequence[Lock]) -> Times:
    """One row for each move: the seconds that its flight and its clear take on the NES."""
    clears = [CLEAR_FRAMES * bool(lock.cleared) for lock in locks]
    return np.array([list(map(flight_frames, moves, locks)), clears], np.float64).T / NES_FPS


def slow_scale(duration: float) -> float:
    """What the seconds of a full show's slow parts are multiplied by."""
    return min(1.0, float((duration / _FULL_SHOW) ** 0.6))


def show_spans(
    natural: Times, duration: float, dwell: Times, first: int | None, telling: Highlight | None
) -> Times:
    """Fit the natural spans into `duration`. `first` is the move of the first line clear."""
    if not len(natural):
        return natural
    slow = _start(natural, first) + _ending(natural)
    lapse = _time_lapse(natural, duration, first or 0)
    lapse *= dwell[:, None] ** slow_scale(duration)  # A short play has no time left to rush.
    if first is not None and duration <= max(_PATIENT_SHOW, natural.sum()):
        slow[: first + 1] = _start(natural, first)[: first + 1]
        lapse[: first + 1] = 0  # So the first clear comes on time, whatever follows.
    if telling:
        slow += _slow_motion(natural, telling, first or 0)
    slow *= min(slow_scale(duration), _MOST_SLOW_SHARE * duration / slow.sum())
    return slow + _shared(duration - slow.sum(), lapse)


def _start(natural: Times, first: int | None) -> Times:
    """A few pieces that can be followed, then a rush of them until the first line clears."""
    count = min(len(natural), 4 * FIRST_PIECES if first is None else first + 1)
    spans = np.zeros_like(natural)
    spans[: min(count, FIRST_PIECES), FLIGHT] = _FIRST_FLIGHTS[:count]
    if count > FIRST_PIECES:
        times = np.linspace(0, 1, count - FIRST_PIECES + 1) ** (1 / _RUSH_POWER)
        spans[FIRST_PIECES:count, FLIGHT] = _TO_FIRST_CLEAR * np.diff(times)
    else:
        spans[:count, FLIGHT] += _TO_FIRST_CLEAR / FIRST_PIECES
    if first is not None:
        spans[first, CLEAR] = _FIRST_CLEAR
    return spans


def _time_lapse(natural: Times, duration: float, start: int) -> Times:
    """Weights for a pace that builds from move `start`."""
    emphasis = np.clip(0.6 * natural.sum() / duration, 1, _CLEAR_EMPHASIS)
    slowest = np.clip(np.log2(len(natural) / 64) / 2, 1, 2)
    building = 1 + slowest * _near(natural, start, 0.04 * len(natural))
    weights: Times = natural * (1, emphasis) * building
    return weights


def _slow_motion(natural: Times, clear: Highlight, first: int) -> Times:
    moves = np.arange(len(natural))[:, None]
    lead, reach = min(clear.leading, default=clear.move), 1 + 0.003 * len(natural)
    approach = natural * _near(natural, lead, reach) * ((first < moves) & (moves <= clear.move))
    departure = natural * _near(natural, clear.move, reach) * (moves > clear.move)
    spans = _shared(_APPROACH, approach) + _shared(_DEPARTURE, departure)
    spans[list(clear.leading), FLIGHT] += _LEADING_FLIGHT
    spans[clear.move, CLEAR] += _SLOW_CLEAR
    return spans


def _ending(natural: Times) -> Times:
    last_clear = np.flatnonzero(natural[:, CLEAR]).max(initial=0)
    ease = np.maximum(_near(natural, last_clear, 1.2), _near(natural, len(natural) - 1, 1.2))
    return _shared(_ENDING, natural * (1, 3) * ease)


def _near(natural: Times, move: int, reach: float) -> Times:
    """A column of weights: 1 at `move`, and a half at `reach` moves from it."""
    moves = np.arange(len(natural), dtype=np.float64)[:, None]
    return 1 / (1 + ((moves - move) / reach) ** 2)


def _shared(seconds: float, weights: Times) -> Times:
    return weights * (seconds / (weights.sum() or 1))
