"""Turning sources into prints in the background, one after another."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from tetrisprinter.options import Options
from tetrisprinter.printing import naming, open_print
from tetrisprinter.progress import Progress
from tetrisprinter.show.timeline import DEFAULT_DURATION
from tetrisprinter.show.video import VideoOptions
from tetrisprinter.show.window.playback import PrintPlayback
from tetrisprinter.show.window.recorder import Order
from tetrisprinter.show.window.shelf import Kept
from tetrisprinter.show.window.tasks import Task, new_worker
from tetrisprinter.source import Source
from tetrisprinter.sprite import Sprite


class Request(NamedTuple):
    """`orders` are the videos that wait for the plan."""

    source: Source
    options: Options
    orders: list[Order]


class Loader:
    """`sprite` is the current request's, as soon as it is read: it is shown during planning."""

    def __init__(self, show: VideoOptions) -> None:
        self._show, self._worker = show, new_worker()
        self._queue: deque[Request] = deque()
        self._sprite: list[Sprite] = []
        self.task: Task[Kept] | None = None

    @property
    def requests(self) -> int:
        return len(self._queue)

    @property
    def orders(self) -> int:
        return sum(len(request.orders) for request in self._queue)

    @property
    def current(self) -> Request | None:
        return self._queue[0] if self.task else None

    @property
    def sprite(self) -> Sprite | None:
        return self._sprite[0] if self._sprite else None

    def add(self, requests: Iterable[Request]) -> None:
        self._queue.extend(requests)

    def put_first(self, request: Request) -> None:
        """It takes the place, and the videos, of an earlier request for the same source."""
        earlier = self.cancel()
        orders = next((old.orders for old in earlier if old.source is request.source), None)
        others = (old for old in earlier if old.source is not request.source)
        self.add([request._replace(orders=orders or request.orders), *others])

    def start_next(self) -> None:
        if self._queue and not self.task:
            request, self._sprite = self._queue[0], []
            read = self._sprite
            self.task = Task(lambda progress: self._load(request, read, progress), self._worker)

    def take_finished(self) -> tuple[Request, Task[Kept]] | None:
        task = self.task
        if not task or task.running:
            return None
        self.task = None
        return self._queue.popleft(), task

    def cancel(self) -> list[Request]:
        """Give up on every request, and return them."""
        if self.task:
            self.task.cancel()
        requests, self.task = list(self._queue), None
        self._queue.clear()
        return requests

    def close(self) -> None:
        """Wait for cancelled work to stop, so that it does not run on into the program's exit."""
        self._worker.shutdown()

    def _load(self, request: Request, read: list[Sprite], progress: Progress) -> Kept:
        source, options, show, left_out = request.source, request.options, self._show, 0

        def before_planning(sprite: Sprite) -> None:
            nonlocal left_out
            progress(0, sprite.height)
            read.append(sprite)
            with source.artwork() as artwork:
                if artwork and not options.image.animate and not options.image.crop:
                    left_out = max(artwork.frame_count, len(artwork.sheet_sprites())) - 1

        plan, notes = open_print(source, options, progress, before_planning)
        rows, duration = plan.picture.height, show.duration or DEFAULT_DURATION
        with naming(source):
            timeline = show.timeline(plan, source.title, duration, lambda *_: progress(rows, rows))
        return Kept(source, options, notes, PrintPlayback(timeline), left_out)
