"""One piece's way from its spawn to its rest: where it is, and when it is steered."""

from collections.abc import Iterator

from tetrisprinter.game import Lock, Move, Pose
from tetrisprinter.show.timeline.pacing import (
    ROW_FRAMES,
    SHIFT_FRAMES,
    SPAWN_FRAMES,
    TURN_FRAMES,
    flight_frames,
    seen_steps,
)


def pose_at(move: Move, lock: Lock, part: float) -> Pose:
    """Where a piece is when `part` of its flight is over."""
    rest, (columns, rows) = lock.pose, seen_steps(move, lock)
    frame = part * flight_frames(move, lock) - SPAWN_FRAMES
    turns = _share(move.turns, abs(move.turns), frame / TURN_FRAMES)
    frame -= abs(move.turns) * TURN_FRAMES
    shift = _share(move.shift, columns, frame / SHIFT_FRAMES)
    frame -= columns * SHIFT_FRAMES
    y = _share(rest.y, rows, frame / ROW_FRAMES)
    return Pose(move.piece, 0, rest.x - move.shift + shift, y).turned(turns)


def steering(move: Move, lock: Lock) -> Iterator[tuple[float, str]]:
    """The part of the flight at which each turn and shift comes, and its sound."""
    columns, _ = seen_steps(move, lock)
    steps = [("rotate", TURN_FRAMES)] * abs(move.turns) + [("shift", SHIFT_FRAMES)] * columns
    frame = SPAWN_FRAMES
    for sound, frames in steps:
        yield frame / flight_frames(move, lock), sound
        frame += frames


def _share(way: int, steps: int, now: float) -> int:
    """How much of a `way` of so many `steps` is gone, if step n is made when `now` reaches n."""
    taken = max(0, min(steps, int(now // 1) + 1))
    return round(way * taken / max(steps, 1))
