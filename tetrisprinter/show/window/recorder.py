"""Naming what is saved, and recording prints in the background, one after another."""

from collections import deque
from pathlib import Path
from typing import NamedTuple

from tetrisprinter.errors import PrinterError, printable
from tetrisprinter.files import unused_name
from tetrisprinter.show.video import VideoOptions, check_video, record
from tetrisprinter.show.window.loader import Loaded
from tetrisprinter.show.window.tasks import Task

_LONGEST_STEM = 200  # In bytes. It leaves room for a number and a suffix within the usual 255.


def name_after(source: Path, suffix: str) -> Path:
    """A name in the current folder for something made from `source`."""
    stem = printable(source.stem).replace("?", "_").encode()[:_LONGEST_STEM]
    return Path(stem.decode(errors="ignore") + suffix)


class Capture(NamedTuple):
    """What `--capture` asks for. With no `video`, each takes its name from the sprite."""

    video: Path | None = None
    force: bool = False

    def check(self, source: Path | None) -> None:
        if self.video:
            check_video(self.video, source=source, replace=self.force)
        else:
            check_video(unused_name(name_after(source or Path("print"), ".mp4")))

    def target(self, source: Path) -> Path:
        wanted = self.video or name_after(source, ".mp4")
        target = wanted if self.force else unused_name(wanted)
        check_video(target, source=source, replace=self.force)
        return target


class Recorder:
    """Records from the timeline on a thread, so nothing done in the window reaches a video."""

    def __init__(self, options: VideoOptions) -> None:
        self._options = options
        self._queue: deque[tuple[Loaded, Capture]] = deque()
        self._written: set[Path] = set()
        self.task: Task[float] | None = None
        self.path = Path()  # What the task is writing.

    @property
    def busy(self) -> bool:
        return bool(self.task or self._queue)

    def add(self, loaded: Loaded, capture: Capture) -> None:
        self._queue.append((loaded, capture))

    def poll(self) -> Path | None:
        """Start what is waiting. Return a video that is complete, or raise its PrinterError."""
        if self.task and not self.task.running:
            task, self.task = self.task, None
            try:
                task.result()
            except PrinterError as error:
                raise error.about(self.path) from None
            self._written.add(self.path)
            return self.path
        if self._queue and not self.task:
            self._start(*self._queue.popleft())
        return None

    def stop(self) -> None:
        """End all recording, and wait until the unfinished file is gone. Then poll once more."""
        self._queue.clear()
        if self.task:
            self.task.cancel()
            self.task.wait()

    def _start(self, loaded: Loaded, capture: Capture) -> None:
        if (capture.video or name_after(loaded.path, ".mp4")) in self._written:
            capture = capture._replace(force=False)  # --force is not for this run's own videos.
        self.path = path = capture.target(loaded.path)
        plan, name = loaded.timeline.plan, loaded.timeline.stage.title
        self.task = Task(
            lambda progress: record(
                plan, name, path, self._options, progress, replace=capture.force
            )
        )
