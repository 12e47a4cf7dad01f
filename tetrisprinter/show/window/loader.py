"""Turning files into timelines in the background, one after another."""

from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tetrisprinter.errors import PrinterError
from tetrisprinter.progress import Progress
from tetrisprinter.show.timeline import Timeline
from tetrisprinter.show.window.tasks import Task
from tetrisprinter.source import Options, open_print
from tetrisprinter.sprite import Sprite

_SECONDS_TO_WIND_DOWN = 2.0


class Loaded(NamedTuple):
    path: Path
    timeline: Timeline
    notes: tuple[str, ...]


class Loading:
    """One file on its way. `sprite` is set as soon as it is read, to be shown during planning."""

    def __init__(self, path: Path, options: Options, duration: float) -> None:
        self.path, self._options, self._duration = path, options, duration
        self.sprite: Sprite | None = None
        self.task = Task(self._load)

    def _load(self, progress: Progress) -> Loaded:
        printed = open_print(self.path, self._options, progress, self._show)
        rows = self.sprite.height if self.sprite else 0
        timeline = Timeline(
            printed.plan, printed.name, self._duration, lambda *_: progress(rows, rows)
        )
        return Loaded(self.path, timeline, printed.notes)

    def _show(self, sprite: Sprite) -> None:
        self.sprite = sprite


class Loader:
    """The first of several files prints at once. Each of the rest is planned during the print
    before it, and waits its turn."""

    def __init__(self, options: Options, duration: float) -> None:
        self._options, self._duration = options, duration
        self._queue: deque[Path] = deque()
        self._abandoned: list[Task[Loaded]] = []
        self.loading: Loading | None = None
        self.urgent = False  # Whether the file being loaded goes on screen when it is ready.

    @property
    def files_left(self) -> int:
        return len(self._queue) + bool(self.loading)

    def load(self, paths: Iterable[Path]) -> None:
        """Give up on any earlier files, and start on these."""
        self.cancel()
        self._queue.extend(paths)
        self.urgent = True
        self._start_next()

    def cancel(self) -> None:
        self._queue.clear()
        if self.loading:
            self.loading.task.cancel()
            self._abandoned = [t for t in (*self._abandoned, self.loading.task) if t.running]
            self.loading = None

    def poll(self, screen_is_free: bool) -> Loaded | None:
        """Hand over the next print if it is ready and due, or raise its PrinterError."""
        loading = self.loading
        self.urgent = self.urgent or screen_is_free
        if not loading or loading.task.running or not self.urgent:
            return None
        self._start_next()
        try:
            loaded = loading.task.result()
        except PrinterError as error:
            raise error.about(loading.path) from None
        self.urgent = False
        return loaded

    def close(self) -> None:
        """Wait for cancelled work to stop, so that it does not run on into the program's exit."""
        self.cancel()
        for task in self._abandoned:
            task.wait(_SECONDS_TO_WIND_DOWN)

    def _start_next(self) -> None:
        self.loading = None
        if self._queue:
            self.loading = Loading(self._queue.popleft(), self._options, self._duration)
