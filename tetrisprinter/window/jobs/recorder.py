"""Recording prints in the background, one after another."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tetrisprinter.game import Plan
from tetrisprinter.printing.outputs import Destination, SavedFile
from tetrisprinter.printing.sources import Source
from tetrisprinter.show.video import VideoOptions, record_to
from tetrisprinter.window.jobs.tasks import Task, new_worker


class VideoRequest(NamedTuple):
    """A video that is asked for."""

    destination: Destination
    options: VideoOptions


class Recording(NamedTuple):
    source: Source
    video: VideoRequest
    task: Task[SavedFile]


class Recorder:
    """A video is made from the plan alone, so nothing done in the window can reach it."""

    def __init__(self) -> None:
        self._worker = new_worker()
        self.recordings: deque[Recording] = deque()

    @property
    def share_done(self) -> float:
        """Of the video that is being written."""
        return self.recordings[0].task.share_done

    def add(self, source: Source, plan: Plan, video: VideoRequest) -> None:
        make = partial(record_to, video.destination, source, plan, video.options)
        self.recordings.append(Recording(source, video, Task(make, self._worker)))

    def take_finished(self) -> Iterator[Recording]:
        while self.recordings and not self.recordings[0].task.running:
            yield self.recordings.popleft()

    def cancel(self) -> None:
        for recording in reversed(self.recordings):  # Or the next would start as this one stops.
            recording.task.cancel()

    def close(self) -> None:
        """End all recording, and wait until the unfinished file is gone."""
        self.cancel()
        self._worker.shutdown()
