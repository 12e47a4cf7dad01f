"""A print as a function of time: an opening, the play, and the finale."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tetrisprinter.game import Pixels, Plan
from tetrisprinter.show.timeline import cut, flashes, flights, highlights, pacing
from tetrisprinter.show.timeline.camera import CameraPath, Period, blend, ease
from tetrisprinter.show.timeline.history import History
from tetrisprinter.show.timeline.scene import (
    CLEAR_STEPS,
    Camera,
    Cue,
    Flight,
    Paint,
    Scene,
    Stage,
    clear_sound,
)
from tetrisprinter.system.progress import Progress, no_progress

DEFAULT_DURATION = 30.0
CAPTION = ("FULL LINES VANISH.", "THE PICTURE STAYS.")

_SHORTEST_WITH_SLOW_MOTION = 5.0
_TRAVEL = 1.1  # Seconds that the camera takes to go close or to pull back, in a full show.
_CAPTION_LINGERS = 0.3
_FLASH_SECONDS, _FLASH_GAP = 0.1, 0.6
_READABLE_FLIGHT = 0.3  # The steering of a quicker piece makes no sound.
_MOST_CUED_MOVES, _CUED_AHEAD = 8, 3
_SCAFFOLDING_ROWS = 2  # A shot of the whole picture has room for so many above it.
_HANDOVER_SECONDS = 1.0


class Handover(NamedTuple):
    """The time at which a timeline took over from another, and what was on the screen then."""

    time: float
    camera: Camera
    paints: Sequence[Paint]


class Timeline:
    """Times are seconds of the show. Move `i` has its span from knot `2i` to its lock at `2i + 1`.

    `title` is taken for a file's name, unless it is `as_typed` by the user.

    With a `target`, the plan holds only the first moves of one that will print those pixels. They
    take as long as on the NES, whatever the `duration`, and then the well waits for more.
    """

    start_of_play = cut.OPENING

    def __init__(
        self,
        plan: Plan,
        title: str,
        duration: float,
        progress: Progress = no_progress,
        *,
        surprise: bool = False,
        as_typed: bool = False,
        target: Pixels | None = None,
    ) -> None:
        self.plan, self.is_whole = plan, target is None
        self._history = history = History(plan, progress)
        picture, left = (target, plan.picture.left) if target else history.picture()
        interest = highlights.interest_of(picture, plan.background)
        self.stage = Stage(
            title,
            plan.width,
            plan.height,
            max(0, plan.height - plan.picture.height - _SCAFFOLDING_ROWS),
            plan.background,
            picture,
            left,
            tuple(f._replace(left=f.left + plan.picture.left - left) for f in plan.frames),
            history.final_tally,
            surprise,
            as_typed,
            highlights.best_spot(interest),
            plan.deal,
        )

        self._first, self._telling = None, None
        spans = natural = pacing.natural_spans(plan.moves, history.locks)
        if self.is_whole:
            self._first = highlights.first_clear(history)
            if duration >= _SHORTEST_WITH_SLOW_MOTION:
                self._telling = highlights.telling_clear(history, interest, left)
            dwell = highlights.dwell(history, interest)
            spans = pacing.show_spans(natural, duration, dwell, self._first, self._telling)
        else:
            duration = max(float(natural.sum()), 1)
        self.duration, self.length = duration, duration + cut.AROUND_PLAY
        # The spans' rounding errors must not make the play longer than its duration.
        self._knots = self.start_of_play + np.minimum(_running_total(spans), duration)
        self._natural_knots = _running_total(natural)
        self.nes_speed = duration / max(float(natural.sum()), 1)  # On average.
        self.slow_motion = self._clear_times(self._telling.move) if self._telling else None
        self._flights = flights.Flights(history, self._knots)
        self._camera = self._plan_camera()
        self._frames = flashes.calmed(self.stage.frames, picture, plan.background)
        self._flashing = self._choose_flashes()

    @property
    def end_of_play(self) -> float:
        return float(self._knots[-1])

    def pieces_played(self, time: float) -> int:
        """How many moves are over at `time`, their clears included."""
        return max(0, self._span_at(time)) // 2

    def spawn_time(self, move: int) -> float:
        """When a move becomes the next to lock; past the last one, when the play ends."""
        return float(self._knots[2 * max(0, min(move, len(self.plan.moves)))])

    def at_nes_pace(self, time: float, seconds: float) -> float:
        """The time that is reached from `time` by playing for `seconds` as fast as an NES."""
        if not self.start_of_play <= time < self.end_of_play:
            return time + seconds
        span = self._span_at(time)
        now = np.interp(time, self._knots[span : span + 2], self._natural_knots[span : span + 2])
        return float(np.interp(now + seconds, self._natural_knots, self._knots))

    def take_over(self, other: "Timeline", time: float) -> Handover:
        """Find the moment here that `time` is in `other`, whose moves begin this plan."""
        knots = other._knots
        here = float(np.interp(time, knots, self._knots[: len(knots)]))
        seen = min(other.pieces_played(time) + 2, len(other.plan.moves))
        paints = other._history.paints[:seen] + self._history.paints[seen:]
        return Handover(here, other._camera.at(time), paints)

    def scene_at(
        self, time: float, looping: bool = False, speed: float = 1.0, since: Handover | None = None
    ) -> Scene:
        """The show rests on the picture for good, unless it is `looping` back to its start.

        The slower the `speed` at which it is watched, the fewer pieces are in the air at once.
        Just after a handover, the camera and the stream ease in from what was on the screen.
        """
        camera = self._camera.at(time)
        if time < self.start_of_play:
            return cut.opening(self._empty_well(), time)
        if since:
            camera = blend(since.camera, camera, ease((time - since.time) / _HANDOVER_SECONDS))
        if time < self.end_of_play:
            return self._play_at(time, speed, since)._replace(camera=camera)
        finished = self._before(len(self.plan.moves))._replace(camera=camera)
        if not self.is_whole:
            return finished
        frames, seconds = self._frames, time - self.end_of_play
        if looping:
            return cut.closing(finished, self._empty_well(), seconds, frames)
        return cut.finale(finished, seconds, frames)

    def cues(self, start: float, end: float, speed: float = 1.0) -> Iterator[Cue]:
        """The sounds from `start` until just before `end`, in order, if played at `speed`."""
        last = self.pieces_played(end)
        first = max(self.pieces_played(start), last - _MOST_CUED_MOVES)
        moves = range(first, min(last + _CUED_AHEAD, len(self.plan.moves)))
        cues = (cue for index in moves for cue in self._cues_of(index, speed))
        yield from sorted(cue for cue in cues if start <= cue.time < end)
        if self.is_whole and start <= self.end_of_play < end:
            yield Cue(self.end_of_play, "finish")

    def _span_at(self, time: float) -> int:
        return int(self._knots.searchsorted(time, side="right")) - 1

    def _span_times(self, index: int) -> Period:
        return float(self._knots[2 * index]), float(self._knots[2 * index + 1])

    def _clear_times(self, index: int) -> Period:
        return float(self._knots[2 * index + 1]), float(self._knots[2 * index + 2])

    def _stream_seconds(self, speed: float) -> float:
        """In the NES's well, and at its pace, flights never overlap."""
        alone = self.stage.is_nes or not self.is_whole
        return 0.0 if alone else flights.STREAM_SECONDS * min(speed, 1.0)

    def _plan_camera(self) -> CameraPath:
        path, count = CameraPath(self._knots, self._history.crests), len(self.plan.moves)
        travel = _TRAVEL * pacing.slow_scale(self.duration)
        if self.stage.is_large and count:
            followed = min(pacing.FIRST_PIECES, count) if self.is_whole else count
            path.follow(self._history.locks, list(map(self._span_times, range(followed))))
            if self.is_whole:
                # Hurry if the first sweep would reach the far wall before the camera is back.
                start = self._span_times(followed - 1)[1]
                sweep = self.spawn_time(followed + self.plan.width // 3) - start
                path.pull_back(start + max(travel / 2, min(sweep, travel)))
        if self._telling and not self.stage.is_nes:
            move = self._telling.move
            lead = min(self._telling.leading, default=move)
            close_up = self.spawn_time(lead), self.spawn_time(move + 1)
            path.go_close(self._telling, close_up, min(travel, self.end_of_play - close_up[1]))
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
            rows_done=sum(rows[y] == history.final_rows[y] for y in box) * self.is_whole,
        )

    def _empty_well(self) -> Scene:
        scene = self._before(0)
        return scene._replace(upcoming=self._piece(0), camera=self._camera.at(self.start_of_play))

    def _piece(self, index: int) -> tuple[str, Paint] | None:
        moves = self.plan.moves
        return (moves[index].piece, self._history.paints[index]) if index < len(moves) else None

    def _play_at(self, time: float, speed: float, since: Handover | None) -> Scene:
        span = self._span_at(time)
        index, locked = divmod(span, 2)
        scene, longest = self._before(index), self._stream_seconds(speed)
        begun, paints = (since.time, since.paints) if since else (self.start_of_play, scene.paints)
        spawned = self._flights.spawned(time, longest, begun)
        stream = self._flights.at(time, range(index + locked, spawned), longest, begun, paints)
        slow = None if self.stage.is_nes else self.slow_motion
        explaining = slow and slow[0] <= time < slow[1] + _CAPTION_LINGERS
        scene = scene._replace(
            tally=scene.tally.after_spawn(self._history.pieces[index:spawned]),
            paints=paints,
            stream=tuple(stream),
            upcoming=self._piece(spawned),
            flash=any(0 <= time - at < _FLASH_SECONDS for at in self._flash_before(time)),
            doomed=self._history.doomed[index],
            caption=CAPTION if explaining else (),
        )
        start, end = map(float, self._knots[span : span + 2])
        return self._clearing(scene, index, (time - start) / (end - start)) if locked else scene

    def _clearing(self, scene: Scene, index: int, part: float) -> Scene:
        """A slowed clear shows every step: the lines light up and go, and the rest sinks."""
        pose, cleared = self._history.locks[index]
        scene = scene._replace(flight=Flight(pose, scene.paints[index]), clearing=cleared)
        if index not in (self._first, self._telling and self._telling.move) or self.stage.is_nes:
            return scene._replace(clear_step=int(part * (CLEAR_STEPS + 1)))
        return scene._replace(
            lit=ease(part / 0.1),
            clear_step=float(np.interp(part, (0.2, 0.52), (0, CLEAR_STEPS))),
            sink=ease((part - 0.58) / 0.18),
            glow=float(np.interp(part, (0.74, 0.78, 1), (0, 1, 0))),
        )

    def _choose_flashes(self) -> pacing.Times:
        """Four lines flash the wall, but never soon after another flash: that can do harm."""
        times = [-_FLASH_GAP]
        for index in self._history.clears:
            _, locked = self._span_times(index)
            if len(self._history.locks[index].cleared) == 4 and locked - times[-1] >= _FLASH_GAP:
                times.append(locked)
        return np.array(times[1:])

    def _flash_before(self, time: float) -> pacing.Times:
        return self._flashing[: self._flashing.searchsorted(time, side="right")][-1:]

    def _cues_of(self, index: int, speed: float) -> Iterator[Cue]:
        move, lock = self.plan.moves[index], self._history.locks[index]
        spawned, locked = self._span_times(index)
        if locked - spawned >= _READABLE_FLIGHT * speed:
            spawned, _ = self._flights.times(index, self._stream_seconds(speed), self.start_of_play)
            for part, sound in flights.steering(move, lock):
                yield Cue(spawned + part * (locked - spawned), sound)
        if lock.cleared:
            yield Cue(locked, clear_sound(len(lock.cleared)))
        else:
            yield Cue(locked, "lock", lock.pose.x / self.plan.width)


def _running_total(spans: pacing.Times) -> pacing.Times:
    return np.concatenate(([0.0], spans.cumsum()))
