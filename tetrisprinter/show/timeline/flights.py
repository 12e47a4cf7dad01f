r"""The pieces in the air: when each spawns, and its way from there to its rest.

A move's flight ends when it locks. In the time-lapse its span is too short to see, so the flight
starts earlier, and overlaps those of the moves before it. These flights are the stream.

    alone:     ·--+--+--+          in the stream:     ·-._
    it turns,           |          it falls as it         `.
    shifts,             |          shifts, like water       \
    then falls          #          from a hose              #
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

import numpy as np

from tetrisprinter.game import ORIENTATIONS, Lock, Move, Pose
from tetrisprinter.show.timeline.history import History
from tetrisprinter.show.timeline.pacing import (
    ROW_FRAMES,
    SHIFT_FRAMES,
    SPAWN_FRAMES,
    TURN_FRAMES,
    Times,
    flight_frames,
    seen_steps,
    slow_scale,
)
from tetrisprinter.show.timeline.scene import Flight, Paint

STREAM_SECONDS = 0.7  # How long a flight in the stream takes.

# How many pieces the sky has room for. A jam of them flickers, most of all in a narrow well, whose
# pieces are large, and in a short play, whose scaffolding comes and goes fast too.
_WIDTH_CUBED_A_PIECE, _LEAST_ROOM, _MOST_ROOM = 1500, 42, 750
_SWELL = 0.4  # A flight takes at most this share of the time since the play began.
# A flight that is so many times as long as its span is still steered alone, or wholly streams.
_ALONE, _STREAMING = 1.5, 4.0
_TURN_PART, _SHIFT_PART = 0.13, 0.62  # The parts of a flight in the stream that these take.
# Neighbors lead or lag by a share of the fall, so that each shows apart. A thin stream needs little
# of that, and in a wide well much of it would blur the ribbon into a cloud.
_MOST_SCATTER, _SCATTER_A_PIECE, _SCATTER_SQUARES = 0.1, 0.005, 5.0
# Their multiples spread evenly between whole numbers.
_GOLDEN_RATIO, _ROOT_TWO = 1.618034, 1.414214

Way = tuple[int, float, float]  # The turns made, and the shares of the shift and fall to come.


class Flights:
    """`knots` are the times at which each move's span begins, and at which it locks."""

    def __init__(self, history: History, knots: Times) -> None:
        self._history = history
        least = _LEAST_ROOM * slow_scale(float(knots[-1] - knots[0])) ** 1.5
        self._room = float(np.clip(history.plan.width**3 / _WIDTH_CUBED_A_PIECE, least, _MOST_ROOM))
        self._scatter = min(_MOST_SCATTER, _SCATTER_SQUARES / history.plan.width)
        self._locks: list[float] = knots[1::2].tolist()
        self._spans: list[float] = (knots[1::2] - knots[:-1:2]).tolist()

    def times(self, move: int, longest: float, since: float) -> tuple[float, float]:
        """When a move spawns and locks, if the stream's flights take `longest` from `since` on."""
        lock = self._locks[move]
        return lock - max(self._spans[move], min(longest, _SWELL * (lock - since))), lock

    def spawned(self, time: float, longest: float, since: float) -> int:
        """How many moves have spawned."""
        moves = range(len(self._locks))
        return bisect_right(moves, time + 1e-9, key=lambda m: self.times(m, longest, since)[0])

    def at(
        self, time: float, moves: range, longest: float, since: float, paints: Sequence[Paint]
    ) -> Iterator[Flight]:
        """Where the pieces of some moves are. Of more than the sky can hold, some are left out."""
        history = self._history
        for index in moves:
            spawned, locked = self.times(index, longest, since)
            ahead = index - bisect_right(self._locks, spawned)
            if ahead * (index * _ROOT_TWO % 1) > self._room:
                continue
            move, lock = history.plan.moves[index], history.locks[index]
            part = max(0.0, (time - spawned) / (locked - spawned))
            crowd = (locked - spawned) / self._spans[index]
            streaming = (crowd - _ALONE) / (_STREAMING - _ALONE)
            scatter = min(self._scatter, _SCATTER_A_PIECE * crowd)
            way = _streamed(move, part, scatter * (2 * (index * _GOLDEN_RATIO % 1) - 1))
            if streaming < 1:
                way = _blend(_steered(move, lock, part), way, max(0.0, streaming))
            turns, to_shift, to_fall = way
            piece, _, x, y = lock.pose
            pose = Pose(piece, turns % len(ORIENTATIONS[piece]), x, y)
            yield Flight(pose, paints[index], to_shift, to_fall, history.doomed[index])


def steering(move: Move, lock: Lock) -> Iterator[tuple[float, str]]:
    """The part of the flight at which each turn and shift comes, and its sound."""
    columns, _ = seen_steps(move, lock)
    steps = [("rotate", TURN_FRAMES)] * abs(move.turns) + [("shift", SHIFT_FRAMES)] * columns
    frame = SPAWN_FRAMES
    for sound, frames in steps:
        yield frame / flight_frames(move, lock), sound
        frame += frames


def _steered(move: Move, lock: Lock, part: float) -> Way:
    """The way of a piece that flies alone, step by step as on the NES."""
    columns, rows = seen_steps(move, lock)
    frame = part * flight_frames(move, lock) - SPAWN_FRAMES
    turns = _steps_made(frame / TURN_FRAMES, abs(move.turns))
    frame -= abs(move.turns) * TURN_FRAMES
    to_shift = (columns - _steps_made(frame / SHIFT_FRAMES, columns)) / max(1, columns)
    frame -= columns * SHIFT_FRAMES
    to_fall = (rows - _steps_made(frame / ROW_FRAMES, rows)) / max(1, rows)
    return turns if move.turns > 0 else -turns, to_shift, to_fall


def _steps_made(now: float, steps: int) -> int:
    """The first step is made when `now` reaches 0, the second at 1, and so on."""
    return max(0, min(steps, int(now // 1) + 1))


def _streamed(move: Move, part: float, lead: float) -> Way:
    turns = min(abs(move.turns), int(part / _TURN_PART))
    to_shift = (1 - part / _SHIFT_PART) ** 2 if move.shift and part < _SHIFT_PART else 0.0
    fallen = part * (part + (1 - part) * (0.45 + 4 * lead))
    return turns if move.turns > 0 else -turns, to_shift, 1 - fallen


def _blend(one: Way, other: Way, share: float) -> Way:
    turns, to_shift, to_fall = (a + (b - a) * share for a, b in zip(one, other, strict=True))
    return round(turns), to_shift, to_fall
