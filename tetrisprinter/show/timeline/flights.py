r"""The pieces in the air: when each spawns, and its way from there to its rest.

A move's flight ends when it locks. In the time-lapse its span is too short to see, so the flight
starts earlier, and overlaps those of the moves before it. These flights are the stream.

    alone:     ·--+--+--+     in a small well's    ·-._       in a large well's     ·
    it turns,           |     stream it falls          `.     stream it has been    |
    shifts,             |     as it shifts               \    steered above the     |
    then falls          #                                #    shot, and rains       #
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tetrisprinter.game import ORIENTATIONS, Lock, Move
from tetrisprinter.show.timeline.history import History
from tetrisprinter.show.timeline.pacing import (
    ROW_FRAMES,
    SHIFT_FRAMES,
    SPAWN_FRAMES,
    TURN_FRAMES,
    Times,
    flight_frames,
    seen_steps,
)
from tetrisprinter.show.timeline.scene import Flight, Paint, Stage

STREAM_SECONDS = 0.7  # How long a flight in the stream takes.

# How many pieces the sky has room for. A jam of them flickers, and looks like a lost game.
_LEAST_ROOM, _MOST_ROOM, _WIDTH_SQUARED_A_PIECE = 12, 150, 40
_SWELL = 0.5  # A flight takes at most this share of the time since the play began.
# By how many times a flight is as long as its span: it is still steered alone, it wholly streams,
# or it is one of a crowd.
_ALONE, _STREAMING, _CROWDED = 1.5, 4.0, 10.0
_TURN_PART, _SHIFT_PART = 0.13, 0.62  # The parts of a flight in the stream that these take.
_MOST_LEAD, _LEAD_A_PIECE = 0.5, 0.02  # Neighbors lead or lag, so that each shows apart.
_GOLDEN_RATIO = 1.618034  # Its multiples spread evenly between whole numbers.


class _Way(NamedTuple):
    """The turns made, and the shares of the shift and the fall that are still to come."""

    turns: float
    to_shift: float
    to_fall: float


class Flights:
    """`knots` are the times at which each move's span begins, and at which it locks.

    The stream's flights take `longest` seconds, once it has swollen from nothing at time `since`.
    """

    def __init__(self, history: History, knots: Times, stage: Stage) -> None:
        self._history, self._rains = history, stage.is_large
        self._room = np.clip(stage.width**2 // _WIDTH_SQUARED_A_PIECE, _LEAST_ROOM, _MOST_ROOM)
        self._locks: list[float] = knots[1::2].tolist()
        self._spans: list[float] = (knots[1::2] - knots[:-1:2]).tolist()

    def times(self, move: int, longest: float, since: float) -> tuple[float, float]:
        """When a move spawns and locks."""
        lock = self._locks[move]
        return lock - max(self._spans[move], min(longest, _SWELL * (lock - since))), lock

    def spawned(self, time: float, longest: float, since: float) -> int:
        """How many moves have spawned."""
        moves = range(len(self._locks))
        return bisect_right(moves, time + 1e-9, key=lambda m: self.times(m, longest, since)[0])

    def at(
        self, time: float, moves: range, longest: float, since: float, paints: Sequence[Paint]
    ) -> Iterator[Flight]:
        """Where the pieces of some moves are, if the sky has room for them."""
        history = self._history
        for index in filter(moves.__contains__, self._shown(time, longest)) if longest else moves:
            move, lock = history.plan.moves[index], history.locks[index]
            spawned, locked = self.times(index, longest, since)
            part = max(0.0, (time - spawned) / (locked - spawned))
            crowd = (locked - spawned) / self._spans[index]
            streaming = max(0.0, min(1.0, (crowd - _ALONE) / (_STREAMING - _ALONE)))
            lead = min(_MOST_LEAD, _LEAD_A_PIECE * crowd) * (2 * (index * _GOLDEN_RATIO % 1) - 1)
            way = self._streamed(move, part, lead)
            if streaming < 1:
                ways = zip(_steered(move, lock, part), way, strict=True)
                way = _Way(*(alone + (other - alone) * streaming for alone, other in ways))
            turn = round(way.turns) * (1 if move.turns > 0 else -1)
            yield Flight(
                lock.pose._replace(turn=turn % len(ORIENTATIONS[move.piece])),
                paints[index],
                way.to_shift,
                way.to_fall,
                history.doomed[index],
                raining=streaming * self._rains,
                crowded=crowd > _CROWDED,
            )

    def _shown(self, time: float, longest: float) -> list[int]:
        """The moves that are next to lock when a steady clock ticks.

        It ticks as often in one flight as the sky has room for, so a slow stream is shown whole,
        a fast one is thinned evenly, and a piece that is shown is shown all its way.
        """
        tick = longest / self._room
        ticks = range(int(time / tick), int((time + longest) / tick) + 1)
        return sorted({bisect_right(self._locks, max(time, count * tick)) for count in ticks})

    def _streamed(self, move: Move, part: float, lead: float) -> _Way:
        to_fall = 1 - part * (part + (1 - part) * (0.55 + lead))
        if self._rains:
            return _Way(abs(move.turns), 0.0, to_fall)
        to_shift = max(0.0, 1 - part / _SHIFT_PART) ** 2
        return _Way(min(abs(move.turns), int(part / _TURN_PART)), to_shift, to_fall)


def steering(move: Move, lock: Lock) -> Iterator[tuple[float, str]]:
    """The part of the flight at which each turn and shift comes, and its sound."""
    columns, _ = seen_steps(move, lock)
    steps = [("rotate", TURN_FRAMES)] * abs(move.turns) + [("shift", SHIFT_FRAMES)] * columns
    frame = SPAWN_FRAMES
    for sound, frames in steps:
        yield frame / flight_frames(move, lock), sound
        frame += frames


def _steered(move: Move, lock: Lock, part: float) -> _Way:
    """The way of a piece that flies alone, step by step as on the NES."""
    columns, rows = seen_steps(move, lock)
    frame = part * flight_frames(move, lock) - SPAWN_FRAMES
    turns = _steps_made(frame / TURN_FRAMES, abs(move.turns))
    frame -= abs(move.turns) * TURN_FRAMES
    to_shift = (columns - _steps_made(frame / SHIFT_FRAMES, columns)) / max(1, columns)
    frame -= columns * SHIFT_FRAMES
    to_fall = (rows - _steps_made(frame / ROW_FRAMES, rows)) / max(1, rows)
    return _Way(turns, to_shift, to_fall)


def _steps_made(now: float, steps: int) -> int:
    """The first step is made when `now` reaches 0, the second at 1, and so on."""
    return max(0, min(steps, int(now // 1) + 1))
