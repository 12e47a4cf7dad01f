"""Turning sources into prints in the background, one after another."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tetrisprinter.convert.job import Job
from tetrisprinter.game import Plan
from tetrisprinter.printing import fetch_what_is_needed, naming, sprite_to_print
from tetrisprinter.printing.gallery import BundledSprite
from tetrisprinter.printing.options import Options
from tetrisprinter.printing.sources import Source
from tetrisprinter.show.timeline import DEFAULT_DURATION
from tetrisprinter.show.video import VideoOptions
from tetrisprinter.sprite import Sprite
from tetrisprinter.system.progress import Progress, no_progress
from tetrisprinter.window.input.watch import Watch
from tetrisprinter.window.jobs.planner import Planner
from tetrisprinter.window.jobs.recorder import VideoRequest
from tetrisprinter.window.jobs.tasks import Task, new_worker
from tetrisprinter.window.playback import Opening, PrintPlayback
from tetrisprinter.window.shelf import ShelvedPrint
from tetrisprinter.window.store import Store


@dataclass
class PrintRequest:
    """The loader fills in `sprite` as soon as it is read, and `opening` as moves settle."""

    source: Source
    options: Options
    videos: list[VideoRequest]  # They wait for the plan.
    watch: Watch
    in_loop: bool = False
    replaces: ShelvedPrint | None = None  # The print of the file as it was before it changed.
    doing: str = ""  # The step of the reading, if it is a slow one.
    sprite: Sprite | None = None
    opening: Opening | None = None


class Loader:
    """The queue. While `waited` counts the seconds, its first print is wanted on the screen."""

    def __init__(self, show: VideoOptions, store: Store) -> None:
        self._show, self._store = show, store
        self._planner, self._worker = Planner(), new_worker()
        self._recaller = new_worker()  # A remembered print need not wait for the planner.
        self.requests: deque[PrintRequest] = deque()
        self.task: Task[ShelvedPrint] | None = None
        self.waited: float | None = None

    @property
    def awaited(self) -> PrintRequest | None:
        """The request that will take the screen as soon as it is planned."""
        return self.requests[0] if self.task and self.waited is not None else None

    def put_first(self, request: PrintRequest) -> None:
        """It takes the place, and the videos, of an earlier request for the same source."""
        earlier = self.cancel()
        videos = next((old.videos for old in earlier if old.source is request.source), None)
        request.videos = videos or request.videos
        self.requests += [request, *(old for old in earlier if old.source is not request.source)]

    def await_next(self) -> None:
        self.waited = 0.0
        self.start_next()

    def start_next(self) -> None:
        if self.requests and not self.task:
            self.task = Task(partial(self._load, self.requests[0]), self._worker)

    def take_finished(self, seconds: float) -> tuple[PrintRequest, Task[ShelvedPrint]] | None:
        if self.waited is not None:
            self.waited += seconds
        if not (task := self.task) or task.running:
            return None
        self.task = None
        return self.requests.popleft(), task

    def recall(self, file: Path) -> Task[ShelvedPrint]:
        """Load a print from the store."""

        def load(progress: Progress) -> ShelvedPrint:
            plan, source, options, stamp = self._store.load(file)
            playback = self._playback(plan, source, progress)
            return ShelvedPrint(source, options, playback, Watch(source, stamp), file, seen=True)

        return Task(load, self._recaller)

    def cancel(self) -> deque[PrintRequest]:
        """Give up on every request, and return them."""
        if self.task:
            self.task.cancel()
        requests, self.requests, self.task = self.requests, deque(), None
        return requests

    def close(self) -> None:
        """Wait for cancelled work to stop, so that it does not run on into the program's exit."""
        self._worker.shutdown()
        self._recaller.shutdown()
        self._planner.close()

    def _load(self, request: PrintRequest, progress: Progress) -> ShelvedPrint:
        source, options, frames = request.source, request.options, 1
        with naming(source):
            notes: tuple[str, ...] = ()
            if not (plan := source.saved_plan(options)):
                say = partial(setattr, request, "doing")
                request.sprite = read_sprite(source, options, progress, say)
                with source.artwork() as artwork:
                    if artwork and not options.image.animate and not options.image.crop:
                        frames = max(artwork.frame_count, len(artwork.sheet_sprites()))
                job = Job(options, progress, partial(self._settle, request, request.sprite))
                plan, notes, _ = self._planner.plan(request.sprite, job)
            rows = plan.picture.height
            playback = self._playback(plan, source, lambda *_: progress(rows, rows))
        shelved = ShelvedPrint(source, options, playback, request.watch, notes=notes, frames=frames)
        shelved.in_loop = request.in_loop
        # Samples and the loop would crowd the user's own prints out of the store.
        is_sample = isinstance(source, BundledSprite) and not request.sprite
        if not (is_sample or request.in_loop):
            shelved.file = self._store.save(shelved.record)
        return shelved

    def _settle(self, request: PrintRequest, sprite: Sprite, start: Plan) -> None:
        timeline = self._show.timeline(start, request.source.title, 1, no_progress, sprite.pixels)
        request.opening = request.opening or Opening(timeline)
        request.opening.latest = timeline

    def _playback(self, plan: Plan, source: Source, progress: Progress) -> PrintPlayback:
        seconds = self._show.duration or DEFAULT_DURATION
        return PrintPlayback(self._show.timeline(plan, source.title, seconds, progress))


def read_sprite(
    source: Source, options: Options, progress: Progress, say: Callable[[str], None]
) -> Sprite:
    """The sprite to print. `say` hears of the steps that take seconds."""
    fetch_what_is_needed(options, progress, say)
    progress(0, 0)
    say("Finding the subject" if options.image.backdrop == "subject" else "")
    return sprite_to_print(source, options)
