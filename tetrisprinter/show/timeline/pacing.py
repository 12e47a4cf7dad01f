"""The edit: how long each move takes, and where the camera stands for it.

A move is two spans: its flight, then its line clear, which is empty for most moves. Each span has
a natural length, in frames of the NES, and a shorter or longer one in the show. The play is a row
of takes, each a run of moves seen from one place:

    take     first   rush   lesson | lapse  detail  lapse  detail  lapse
    camera   close   wide   close  | wide   close   wide   close   wide
                                 second 5

The camera only cuts. A pan or a zoom over a busy picture would flash, and a cut changes each pixel
once. A close take spends its time on the pieces that land in view, so it has a pace that the eye
can follow in a well of any width. A small well is wide throughout, and has no details.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.game import Lock, Move
from tetrisprinter.show.timeline.highlights import Highlights
from tetrisprinter.show.timeline.scene import CLOSE_SQUARES, WIDE, Camera, Stage

NES_FPS = 60
SPAWN_FRAMES, TURN_FRAMES, SHIFT_FRAMES, ROW_FRAMES, REST_FRAMES = 18, 10, 6, 2, 4
CLEAR_FRAMES = 20
# A flight is timed as a close shot shows it, however large the well.
_MOST_SHIFTS, _MOST_ROWS = 10, 20
_FLIGHT, _CLEAR = 0, 1  # The columns of a table of spans.

DEFAULT_DURATION = 20.0
_SHORTEST_EDITED = 5.0  # A shorter play has no lesson and no cuts.
_PATIENT_SHOW = 60.0  # A longer play that is also slower than an NES is not hurried at the start.
# Seconds in a play of the default duration. In a shorter one they shrink, though less than it does.
_FIRST, _RUSH, _APPROACH, _SLOW_CLEAR = 1.1, 0.7, 0.8, 1.45
_ENDING, _LARGE_WELL_ENDING = 1.0, 0.25
_FIRST_PIECES, _APPROACHING_PIECES = 12, 20  # That land in view in those takes.

_CLOSE_SHARE = 0.4  # Of the play, in a large well.
_DETAIL_EVERY, _SHORTEST_DETAIL, _MOST_DETAILS = 7.5, 1.2, 40
_DETAIL_SQUARES = 36  # A face needs more of them than a piece does.
_DETAIL_PACE = 1.3  # Pieces a second, for each column in view.
# At speed a clear would pass between two frames, so it is drawn out, and more so close up.
_CLEAR_EMPHASIS, _CLOSE_CLEAR_EMPHASIS = 7.0, 1.8
_UNSEEN = 1e-5  # The time that a piece out of view gets, against one in view.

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


def following(locks: Sequence[Lock], stage: Stage) -> Iterator[Camera]:
    """For each move, a close camera that cuts only when the piece would land out of view."""
    camera = WIDE
    for (_, _, x, y), _ in locks:
        astray = abs(x - camera.x) > CLOSE_SQUARES / 3 or abs(y - camera.y) > CLOSE_SQUARES / 4
        if astray or camera is WIDE:
            camera = stage.close_on(x, y)
        yield camera


class Take(NamedTuple):
    """`weights` share its `seconds` among its spans. With none, it is part of the time-lapse."""

    moves: slice
    camera: Camera
    weights: Times
    seconds: float | None = None


class Edit:
    """`spans` are the `natural` ones fitted into `duration`. Move `lesson` clears slowly."""

    def __init__(self, natural: Times, duration: float, stage: Stage, best: Highlights) -> None:
        self._natural, self._duration, self._stage, self._best = natural, duration, stage, best
        self._scale = min(1.0, float((duration / DEFAULT_DURATION) ** 0.4))
        self._emphasis = float(np.clip(0.6 * natural.sum() / duration, 1, _CLEAR_EMPHASIS))
        self._takes: list[Take] = []
        self.lesson: int | None = None
        if duration >= _SHORTEST_EDITED and len(natural):
            self._add_start()
            if stage.is_large:
                self._add_details()
        self._add(len(natural), WIDE)
        self.spans = self._fit() if len(natural) else natural

    def camera_for(self, move: int) -> Camera:
        return next((take.camera for take in self._takes if move < take.moves.stop), WIDE)

    @property
    def _edited(self) -> int:
        """How many moves the takes so far hold."""
        return int(self._takes[-1].moves.stop) if self._takes else 0

    def _in_view(self, camera: Camera, start: int, stop: int) -> NDArray[np.intp]:
        """The moves between two that land in a camera's view."""
        apart = abs(self._best.columns[start:stop] + 0.5 - camera.x)
        return start + np.flatnonzero(apart < (0.45 * camera.squares or np.inf))

    def _add(
        self, stop: int, camera: Camera, seconds: float | None = None, slowing: float = 0.0
    ) -> None:
        """Add a take, up to move `stop`. Its pieces slow down by the power `slowing`."""
        start = self._edited
        if stop <= start:
            return
        weights = self._natural[start:stop] * (1, self._emphasis)
        if camera.squares or slowing:
            seen = self._in_view(camera, start, stop) - start
            weights[:, _FLIGHT] = _UNSEEN
            weights[seen, _FLIGHT] = (1.0 + np.arange(len(seen))) ** slowing
            weights[:, _CLEAR] *= 0.05 if slowing else _CLOSE_CLEAR_EMPHASIS
        else:
            weights *= self._best.dwell[start:stop, None]
        self._takes.append(Take(slice(start, stop), camera, weights, seconds))

    def _add_start(self) -> None:
        """A few pieces that can be followed, then a rush to a line that clears slowly."""
        best, count = self._best, len(self._natural)
        hurried = self._duration <= max(_PATIENT_SHOW, self._natural.sum())
        first, rush, approach = (
            seconds * self._scale if hurried else None for seconds in (_FIRST, _RUSH, _APPROACH)
        )
        lesson = best.lesson()
        camera = self._stage.close_on(best.columns[0], best.rows[0])
        seen = self._in_view(camera, 0, 1 + (lesson.move if lesson else count // 4) // 4)
        self._add(seen[:_FIRST_PIECES].max(initial=0) + 1, camera, first, slowing=-1 * hurried)
        if lesson:
            self.lesson, camera = lesson.move, self._stage.close_on(lesson.x, lesson.y)
            seen = self._in_view(camera, (self._edited + 2 * lesson.move) // 3, lesson.move)
            self._add(seen[-_APPROACHING_PIECES:].min(initial=lesson.move), WIDE, rush)
            self._add(lesson.move + 1, camera, approach, slowing=0.5 * hurried)
            self._takes[-1].weights[-1, _CLEAR] = 0  # It has seconds of its own.

    def _add_details(self) -> None:
        """Go close on the best places that are still to be printed."""
        start, count = self._edited, len(self._natural)
        closes = [take.seconds or 0 for take in self._takes if take.camera.squares]
        spent = sum(closes) + _SLOW_CLEAR * self._scale * (self.lesson is not None)
        wanted = max(1, round(0.8 * self._duration / _DETAIL_EVERY))
        details = min(wanted, _MOST_DETAILS, (count - start) // 8)
        seconds = max(_SHORTEST_DETAIL, (_CLOSE_SHARE * self._duration - spent) / max(1, details))
        squares = _DETAIL_SQUARES if self._stage.width > 2 * _DETAIL_SQUARES else CLOSE_SQUARES
        reach = (count - start) // (4 * details + 4) + 1  # In moves, to each side of a best one.
        for move in self._best.best_moves(start, details):
            camera = self._stage.close_on(self._best.columns[move], 0, squares)
            seen = self._in_view(camera, max(self._edited, move - reach), move + reach)
            seen = seen[np.argsort(abs(seen - move))[: int(_DETAIL_PACE * squares * seconds)]]
            if len(seen):
                self._add(seen.min(), WIDE)
                row = float(np.median(self._best.rows[seen]))
                self._add(seen.max() + 1, camera._replace(y=row), seconds)

    def _fit(self) -> Times:
        timed, lapse = np.zeros_like(self._natural), np.zeros_like(self._natural)
        for moves, _, weights, seconds in self._takes:
            if seconds is None:
                lapse[moves] = weights
            else:
                timed[moves] = _shared(seconds, weights)
        ending = _LARGE_WELL_ENDING if self._stage.is_large else _ENDING
        moves_left = np.arange(len(lapse))[::-1, None]
        easing = self._natural * (1, 3) / (1 + moves_left**2) * (lapse > 0)
        timed += _shared(min(ending * self._scale, self._duration / 8), easing)
        if self.lesson is not None:
            timed[self.lesson, _CLEAR] = _SLOW_CLEAR * self._scale
        return _shared(self._duration, timed + _shared(self._duration - timed.sum(), lapse))


def _shared(seconds: float, weights: Times) -> Times:
    return weights * (seconds / (weights.sum() or 1))
