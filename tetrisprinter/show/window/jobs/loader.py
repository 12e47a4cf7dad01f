"""Turning sources into prints in the background, one after another."""

from collections import deque
from dataclasses import dataclass
from functools import partial

from tetrisprinter.convert import plan_sprite
from tetrisprinter.convert.job import Job
from tetrisprinter.options import Options
from tetrisprinter.printing import naming, sprite_to_print
from tetrisprinter.progress import Progress
from tetrisprinter.show.timeline import DEFAULT_DURATION
from tetrisprinter.show.video import VideoOptions
from tetrisprinter.show.window.jobs.recorder import VideoRequest
from tetrisprinter.show.window.jobs.tasks import Task, new_worker
from tetrisprinter.show.window.playback import PrintPlayback
from tetrisprinter.show.window.shelf import ShelvedPrint
from tetrisprinter.source import Source
from tetrisprinter.sprite import Sprite


@dataclass
class PrintRequest:
    """`videos` wait for the plan. `sprite` is filled in as soon as it is read."""

    source: Source
    options: Options
    videos: list[VideoRequest]
    sprite: Sprite | None = None


class Loader:
    """The queue. While `waited` counts the seconds, its first print is wanted on the screen."""

    def __init__(self, show: VideoOptions) -> None:
        self._show, self._worker = show, new_worker()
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

    def cancel(self) -> deque[PrintRequest]:
        """Give up on every request, and return them."""
        if self.task:
            self.task.cancel()
        requests, self.requests, self.task = self.requests, deque(), None
        return requests

    def close(self) -> None:
        """Wait for cancelled work to stop, so that it does not run on into the program's exit."""
        self._worker.shutdown()

    def _load(self, request: PrintRequest, progress: Progress) -> ShelvedPrint:
        source, options, frames = request.source, request.options, 1
        with naming(source):
            notes: tuple[str, ...] = ()
            if not (plan := source.saved_plan(options)):
                request.sprite = sprite_to_print(source, options)
                with source.artwork() as artwork:
                    if artwork and not options.image.animate and not options.image.crop:
                        frames = max(artwork.frame_count, len(artwork.sheet_sprites()))
                plan, notes = plan_sprite(request.sprite, Job(options, progress))
            rows, seconds = plan.picture.height, self._show.duration or DEFAULT_DURATION
            show = self._show.timeline(plan, source.title, seconds, lambda *_: progress(rows, rows))
        return ShelvedPrint(source, options, notes, PrintPlayback(show), frames)
