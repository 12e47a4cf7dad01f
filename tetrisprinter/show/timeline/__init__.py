"""A print as a function of time: an opening, the play, and the finale."""

from collections.abc import Iterator

import numpy as np

from tetrisprinter.game import Plan
from tetrisprinter.progress import Progress, no_progress
from tetrisprinter.show.timeline import cut, flights, highlights, pacing
from tetrisprinter.show.timeline.camera import CameraPath, Period, ease
from tetrisprinter.show.timeline.history import History
from tetrisprinter.show.timeline.scene import (
    CLEAR_STEPS,
    Cue,
    Flight,
    Paint,
    Scene,
    Stage,
    Trail,
    clear_sound,
)

DEFAULT_DURATION = 30.0
CAPTION = ("FULL LINES VANISH.", "THE PICTURE STAYS.")

_SHORTEST_WITH_SLOW_MOTION = 5.0
_TRAVEL = 1.3  # Seconds that the camera takes to go close, in a full show.
_CAPTION_LINGERS = 0.6
_PULL_BACK_SHARE = 0.27  # Of the play; less in a short one, whose rows would flicker up close.
_FLASH_SECONDS, _FLASH_GAP = 0.1, 0.6
_TRAIL_SECONDS, _MOST_TRAILS = 0.16, 24
_READABLE_FLIGHT = 0.3  # A quicker piece gets a trail, and its steering makes no sound.
_MOST_CUED_MOVES = 8


class Timeline:
    """Times are seconds of the show. Move `i` spawns at knot `2i` and locks at knot `2i + 1`.

    `title` is taken for a file's name, unless it is `as_typed` by the user.
    """

    def __init__(
        self,
        plan: Plan,
        title: str,
        duration: float,
        progress: Progress = no_progress,
        *,
        surprise: bool = False,
        as_typed: bool = False,
    ) -> None:
        self.plan, self.duration = plan, duration
        self.start_of_play = cut.SURPRISE_OPENING if surprise else cut.OPENING
        self.length = duration + cut.AROUND_PLAY
        self._history = history = History(plan, progress)
        well = plan.width, plan.height, history.headroom, plan.background
        picture = history.picture(), plan.picture.left, plan.frames
        self.stage = Stage(title, *well, *picture, history.final_tally, surprise, as_typed)

        self._first = highlights.first_clear(history)
        long_enough = duration >= _SHORTEST_WITH_SLOW_MOTION
        self._telling = highlights.telling_clear(history) if long_enough else None
        natural = pacing.natural_spans(plan.moves, history.locks)
        spans = pacing.show_spans(natural, duration, self._first, self._telling)
        # The spans' rounding errors must not make the play longer than its duration.
        self._knots = self.start_of_play + np.minimum(_running_total(spans), duration)
        self._natural_knots = _running_total(natural)
        self.nes_speed = duration / max(float(natural.sum()), 1)  # On average.
        self.slow_motion = self._clear_times(self._telling.move) if self._telling else None
        self._close_up = self._plan_close_up()
        self._camera = self._plan_camera()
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
        if not self.start_of_play <= time < self.end_of_play:
            return time + seconds
        span = self._span_at(time)
        now = np.interp(time, self._knots[span : span + 2], self._natural_knots[span : span + 2])
        return float(np.interp(now + seconds, self._natural_knots, self._knots))

    def scene_at(self, time: float, looping: bool = False) -> Scene:
        """The show rests on the picture for good, unless it is `looping` back to its start."""
        if time < self.start_of_play:
            empty = self._empty_well()
            return empty if self.stage.surprise else cut.opening(empty, time)
        if time < self.end_of_play:
            return self._play_at(time)
        finished, seconds = self._before(len(self.plan.moves)), time - self.end_of_play
        frames, surprise = self.plan.frames, self.stage.surprise
        if looping:
            return cut.closing(finished, self._empty_well(), seconds, frames, surprise)
        return cut.finale(finished, seconds, frames)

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

    def _flight_times(self, index: int) -> Period:
        return float(self._knots[2 * index]), float(self._knots[2 * index + 1])

    def _clear_times(self, index: int) -> Period:
        return float(self._knots[2 * index + 1]), float(self._knots[2 * index + 2])

    def _plan_close_up(self) -> Period | None:
        """From the first piece that leads up to the slowed clear, until the clear is over."""
        if not self._telling or self.stage.is_nes:
            return None
        move = self._telling.move
        lead = min(self._telling.leading, default=move)
        return self.spawn_time(lead), self.spawn_time(move + 1)

    def _plan_camera(self) -> CameraPath:
        path, scale = CameraPath(), pacing.slow_scale(self.duration)
        travel = _TRAVEL * scale
        if self.stage.is_large and self.plan.moves:
            opening = min(pacing.FIRST_PIECES, len(self.plan.moves))
            opening = min(opening, self._first.move + 1) if self._first else opening
            flights = [self._flight_times(index) for index in range(opening)]
            path.follow_first_pieces(self._history.locks, flights)
            if self._first:
                path.watch_first_clear(self._first, self._clear_times(self._first.move))
            start = self.spawn_time(self._first.move + 1 if self._first else opening)
            latest = self._close_up[0] - 1.5 * travel if self._close_up else self.end_of_play
            until = min(start + _PULL_BACK_SHARE * self.duration * scale, latest)
            path.pull_back(until, toward=self.plan.width / 2)
        if self._telling and self._close_up:
            leaving = min(travel, self.end_of_play - self._close_up[1])
            path.go_close(self._telling, self._close_up, leaving)
        return path

    def _before(self, index: int) -> Scene:
        """The well and the panels once so many moves are over."""
        history = self._history
        well, tally = history.before(index)
        rows = tuple(well.rows)
        box = range(self.plan.height - self.plan.picture.height, self.plan.height)
        return Scene(
            rows,
            history.paints,
            history.type_paints(tally.level),
            tally,
            top_score=history.final_tally.score,
            rows_done=sum(rows[y] == history.final_rows[y] for y in box),
        )

    def _empty_well(self) -> Scene:
        scene = self._before(0)
        return scene._replace(upcoming=self._piece(0), camera=self._camera.at(0))

    def _piece(self, index: int) -> tuple[str, Paint] | None:
        moves = self.plan.moves
        return (moves[index].piece, self._history.paints[index]) if index < len(moves) else None

    def _play_at(self, time: float) -> Scene:
        span = self._span_at(time)
        index, locked = divmod(span, 2)
        start, end = map(float, self._knots[span : span + 2])
        part = (time - start) / (end - start)
        scene, flight = self._before(index), self._flight(index, 1.0 if locked else part)
        slow = None if self.stage.is_nes else self.slow_motion
        explaining = slow and slow[0] <= time < slow[1] + _CAPTION_LINGERS
        scene = scene._replace(
            tally=scene.tally.after_spawn(flight.pose.piece),
            flight=flight,
            upcoming=self._piece(index + 1),
            trails=tuple(self._trails(index, flight, time)),
            flash=any(0 <= time - at < _FLASH_SECONDS for at in self._flash_before(time)),
            doomed=self._history.doomed[index],
            camera=self._camera.at(time),
            caption=CAPTION if explaining else (),
        )
        return self._clearing(scene, index, part) if locked else scene

    def _clearing(self, scene: Scene, index: int, part: float) -> Scene:
        """A slowed clear shows every step: the lines light up and go, and the rest sinks."""
        scene = scene._replace(clearing=self._history.locks[index].cleared)
        dwelt_on = [clear.move for clear in (self._first, self._telling) if clear]
        if index not in dwelt_on or self.stage.is_nes:
            return scene._replace(clear_step=int(part * (CLEAR_STEPS + 1)))
        return scene._replace(
            lit=ease(part / 0.1),
            clear_step=float(np.interp(part, (0.2, 0.52), (0, CLEAR_STEPS))),
            sink=ease((part - 0.58) / 0.18),
            glow=float(np.interp(part, (0.74, 0.78, 1), (0, 1, 0))),
        )

    def _flight(self, index: int, part: float) -> Flight:
        lock = self._history.locks[index]
        pose = flights.pose_at(self.plan.moves[index], lock, part) if part < 1 else lock.pose
        return Flight(pose, self._history.paints[index], lock.pose.y, lock.pose.x)

    def _trails(self, index: int, flight: Flight, time: float) -> Iterator[Trail]:
        for earlier in range(index, max(-1, index - _MOST_TRAILS), -1):
            if earlier < index and self._history.locks[earlier].cleared:
                return  # The stack has sunk, and would leave older trails in the air.
            spawned, locked = self._flight_times(earlier)
            fade = max((time - locked) / _TRAIL_SECONDS, (index - earlier) / _MOST_TRAILS)
            if fade < 1 and locked - spawned < _READABLE_FLIGHT:
                yield Trail(flight if earlier == index else self._flight(earlier, 1.0), 1 - fade)

    def _choose_flashes(self) -> pacing.Times:
        """Four lines flash the wall, but never soon after another flash: that can do harm."""
        times = [-_FLASH_GAP]
        for index in self._history.clears:
            _, locked = self._flight_times(index)
            if len(self._history.locks[index].cleared) == 4 and locked - times[-1] >= _FLASH_GAP:
                times.append(locked)
        return np.array(times[1:])

    def _flash_before(self, time: float) -> pacing.Times:
        return self._flashing[: self._flashing.searchsorted(time, side="right")][-1:]

    def _cues_of(self, index: int, speed: float) -> Iterator[Cue]:
        move, lock = self.plan.moves[index], self._history.locks[index]
        spawned, locked = self._flight_times(index)
        if locked - spawned >= _READABLE_FLIGHT * speed:
            for part, sound in flights.steering(move, lock):
                yield Cue(spawned + part * (locked - spawned), sound)
        if lock.cleared:
            yield Cue(locked, clear_sound(len(lock.cleared)))
        else:
            yield Cue(locked, "lock", lock.pose.x / self.plan.width)


def _running_total(spans: pacing.Times) -> pacing.Times:
    return np.concatenate(([0.0], spans.cumsum()))
