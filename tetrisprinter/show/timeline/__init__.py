"""A print as a function of time: an opening, the play, and the finale."""

from collections.abc import Iterator

import numpy as np

from tetrisprinter.game import Plan, Pose
from tetrisprinter.progress import Progress, no_progress
from tetrisprinter.show.timeline import pacing
from tetrisprinter.show.timeline.history import History
from tetrisprinter.show.timeline.pacing import ROW_FRAMES, SHIFT_FRAMES, SPAWN_FRAMES, TURN_FRAMES
from tetrisprinter.show.timeline.scene import (
    CLEAR_STEPS,
    Cue,
    Flight,
    Scene,
    Stage,
    Trail,
    clear_sound,
)

DEFAULT_DURATION = 30.0
OPENING = 0.4
REVEAL = 1.6  # From the last move until the picture stands large.
STILL = REVEAL + 1.9  # From the last move until nothing moves.
CLOSING = REVEAL + 3.0
SPAWN_ROWS = 3  # The top rows, which are shown even when those under them are folded away.

_FLASH_SECONDS, _FLASH_GAP = 0.1, 0.6
_TRAIL_SECONDS, _MOST_TRAILS = 0.16, 6
_READABLE_FLIGHT = 0.3  # A quicker piece gets a trail, and its steering makes no sound.
_MOST_CUED_MOVES = 8


class Timeline:
    """Times are seconds of the show. Move `i` spawns at knot `2i` and locks at knot `2i + 1`."""

    def __init__(
        self,
        plan: Plan,
        title: str,
        duration: float,
        progress: Progress = no_progress,
        *,
        surprise: bool = False,
    ) -> None:
        self.plan, self.duration, self.surprise = plan, duration, surprise
        self.slow_motion: tuple[float, float] | None = None
        self.length = OPENING + duration + CLOSING
        self._history = history = History(plan, progress)
        well = plan.width, plan.height, history.headroom, plan.background
        self.stage = Stage(title, *well, history.picture(), plan.picture.left)
        flights = [
            pacing.flight_frames(move, self._rows_fallen(index))
            for index, move in enumerate(plan.moves)
        ]
        natural = pacing.natural_spans(flights, history.locks)
        self._knots = _knots(pacing.show_spans(natural, duration))
        self._knots = np.minimum(self._knots, OPENING + duration)  # Rounding must add no time.
        self._natural_knots = _knots(natural)
        self.nes_speed = duration / max(float(natural.sum()), 1)  # On average.
        self._flashing = self._choose_flashes()

    @property
    def end_of_play(self) -> float:
        return float(self._knots[-1])

    def pieces_played(self, time: float) -> int:
        """How many moves are over at `time`, their clears included."""
        return max(0, self._span_at(time)) // 2

    def spawn_time(self, move: int) -> float:
        """When a move begins; past the last one, when the play ends."""
        return float(self._knots[2 * max(0, min(move, len(self.plan.moves)))])

    def at_nes_pace(self, time: float, seconds: float) -> float:
        """The time that is reached from `time` by playing for `seconds` as fast as an NES."""
        if not OPENING <= time < self.end_of_play:
            return time + seconds
        span = self._span_at(time)
        now = np.interp(time, self._knots[span : span + 2], self._natural_knots[span : span + 2])
        return float(np.interp(now + seconds, self._natural_knots, self._knots))

    def scene_at(self, time: float) -> Scene:
        history, moves = self._history, self.plan.moves
        span, index = self._span_at(time), self.pieces_played(time)
        well, tally = history.before(index)
        rows = tuple(well.rows)
        box = range(self.plan.height - self.plan.picture.height, self.plan.height)
        scene = Scene(
            rows,
            history.paints,
            history.type_paints,
            tally,
            top_score=history.final_tally.score,
            rows_done=sum(rows[y] == history.final_rows[y] for y in box),
        )
        if index == len(moves):
            return scene._replace(finale=min(STILL, max(0.0, time - self.end_of_play)))
        if span < 0:
            return scene._replace(upcoming=(moves[0].piece, history.paints[0]))

        start, end = map(float, self._knots[span : span + 2])
        part, locked = (time - start) / (end - start), span % 2 == 1
        flight = self._flight(index, 1.0 if locked else part)
        after = index + 1
        return scene._replace(
            tally=tally.after_spawn(moves[index].piece),
            flight=flight,
            upcoming=(moves[after].piece, history.paints[after]) if after < len(moves) else None,
            trails=tuple(self._trails(index, flight, time)),
            clearing=history.locks[index].cleared if locked else (),
            clear_step=int(part * (CLEAR_STEPS + 1)) if locked else 0,
            flash=any(0 <= time - at < _FLASH_SECONDS for at in self._flash_before(time)),
            doomed=history.doomed[index],
        )

    def cues(self, start: float, end: float, speed: float = 1.0) -> Iterator[Cue]:
        """The sounds from `start` until just before `end`, in order, if played at `speed`."""
        last = min(self.pieces_played(end), len(self.plan.moves) - 1)
        first = max(self.pieces_played(start), last - _MOST_CUED_MOVES)
        for index in range(first, last + 1):
            yield from (cue for cue in self._cues_of(index, speed) if start <= cue.time < end)
        if start <= self.end_of_play < end:
            yield Cue(self.end_of_play, "finish")

    def _span_at(self, time: float) -> int:
        return int(self._knots.searchsorted(time, side="right")) - 1

    def _flight_times(self, index: int) -> tuple[float, float]:
        return float(self._knots[2 * index]), float(self._knots[2 * index + 1])

    def _rows_fallen(self, index: int) -> int:
        """A fall is timed as it is seen: without the empty rows that the screen folds away."""
        return self._history.locks[index].pose.y - max(0, self.stage.headroom - SPAWN_ROWS)

    def _flight(self, index: int, part: float) -> Flight:
        """Where a piece is when `part` of its flight is over."""
        move, rest = self.plan.moves[index], self._history.locks[index].pose
        rows = self._rows_fallen(index)
        frame = part * pacing.flight_frames(move, rows) - SPAWN_FRAMES
        turns = _steps_taken(move.turns, frame, TURN_FRAMES)
        frame -= abs(move.turns) * TURN_FRAMES
        shift = _steps_taken(move.shift, frame, SHIFT_FRAMES)
        frame -= abs(move.shift) * SHIFT_FRAMES
        y = rest.y * _steps_taken(rows, frame, ROW_FRAMES) // max(rows, 1)
        pose = Pose(move.piece, 0, rest.x - move.shift + shift, y).turned(turns)
        return Flight(pose, self._history.paints[index], rest.y)

    def _trails(self, index: int, flight: Flight, time: float) -> Iterator[Trail]:
        for earlier in range(index, max(-1, index - _MOST_TRAILS), -1):
            if earlier < index and self._history.locks[earlier].cleared:
                return  # The stack has sunk, and would leave older trails in the air.
            spawned, locked = self._flight_times(earlier)
            strength = min(1.0, 1 - (time - locked) / _TRAIL_SECONDS)
            if strength > 0 and locked - spawned < _READABLE_FLIGHT:
                yield Trail(flight if earlier == index else self._flight(earlier, 1.0), strength)

    def _choose_flashes(self) -> pacing.Times:
        """Four lines flash the wall, but never soon after another flash: that can do harm."""
        times = [-_FLASH_GAP]
        for index, lock in enumerate(self._history.locks):
            if len(lock.cleared) == 4:
                _, locked = self._flight_times(index)
                if locked - times[-1] >= _FLASH_GAP:
                    times.append(locked)
        return np.array(times[1:])

    def _flash_before(self, time: float) -> pacing.Times:
        return self._flashing[: self._flashing.searchsorted(time, side="right")][-1:]

    def _cues_of(self, index: int, speed: float) -> Iterator[Cue]:
        move, lock = self.plan.moves[index], self._history.locks[index]
        spawned, locked = self._flight_times(index)
        if locked - spawned >= _READABLE_FLIGHT * speed:
            frame_time = (locked - spawned) / pacing.flight_frames(move, self._rows_fallen(index))
            frame = SPAWN_FRAMES
            steering = [("rotate", TURN_FRAMES)] * abs(move.turns)
            for sound, frames in steering + [("shift", SHIFT_FRAMES)] * abs(move.shift):
                yield Cue(spawned + frame * frame_time, sound)
                frame += frames
        if lock.cleared:
            yield Cue(locked, clear_sound(len(lock.cleared)))
        else:
            yield Cue(locked, "lock", lock.pose.x / self.plan.width)


def _knots(spans: pacing.Times) -> pacing.Times:
    return OPENING + np.concatenate(([0.0], spans.cumsum()))


def _steps_taken(steps: int, frame: float, frames_each: int) -> int:
    """How many of `steps`, signed, are made by `frame` if the first is made at frame 0."""
    taken = max(0, min(abs(steps), int(frame // frames_each) + 1))
    return taken if steps >= 0 else -taken
