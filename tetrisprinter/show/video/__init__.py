"""Recording a print. Frames come from the timeline and never from the clock."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pygame import Surface

from tetrisprinter.files import PathLike, check_output, complete_or_absent
from tetrisprinter.game import Pixels, Plan
from tetrisprinter.outputs import VIDEO
from tetrisprinter.progress import Progress, no_progress
from tetrisprinter.show.audio.sounds import soundtrack
from tetrisprinter.show.draw.layout import Size
from tetrisprinter.show.draw.renderer import Renderer
from tetrisprinter.show.timeline import DEFAULT_DURATION, Timeline
from tetrisprinter.show.video.gif import write_gif


@dataclass(frozen=True)
class VideoOptions:
    """What is None takes the format's default. `duration` is that of the play, in seconds."""

    size: Size | None = None
    fps: int | None = None
    mute: bool = False
    duration: float | None = None
    title: str | None = None
    surprise: bool = False
    xray: bool = False
    music: bool = True
    max_mb: float | None = None

    def timeline(
        self,
        plan: Plan,
        name: str,
        duration: float,
        progress: Progress,
        target: Pixels | None = None,
    ) -> Timeline:
        """The show that these options ask for, in a video and in the window alike."""
        title, as_typed = self.title or name, bool(self.title)
        return Timeline(
            plan,
            title,
            duration,
            progress,
            surprise=self.surprise,
            as_typed=as_typed,
            target=target,
        )


class Film(NamedTuple):
    """A timeline, and all that is settled about how it is recorded."""

    timeline: Timeline
    size: Size
    fps: int
    options: VideoOptions

    @property
    def frame_count(self) -> int:
        return math.ceil(round(self.timeline.length * self.fps, 6))

    def frames(self, progress: Progress) -> Iterator[Surface | None]:
        """Yield one surface, redrawn for each frame, or None for a frame that repeats the last."""
        renderer, surface = Renderer(self.size, self.timeline.stage), Surface(self.size, depth=32)
        total, shown = self.frame_count, None
        for index in range(total):
            progress(index, total)
            scene = self.timeline.scene_at(index / self.fps, looping=True)
            if scene == shown:
                yield None
            else:
                renderer.draw(surface, shown := scene, self.options.xray)
                yield surface


class VideoFormat(NamedTuple):
    """A kind of video: its writer, its defaults, and the most frames a second that it plays."""

    write: Callable[[Path, Film, Progress], None]
    size: Size
    fps: int
    duration: float
    fastest: int


def _write_mp4(path: Path, film: Film, progress: Progress) -> None:
    from tetrisprinter.show.video.mp4 import write_mp4  # Loading av would slow the window's start.

    seconds = film.frame_count / film.fps
    sound = None if film.options.mute else soundtrack(film.timeline, seconds, film.options.music)
    write_mp4(path, film.frames(progress), film.size, film.fps, sound)


def _write_gif(path: Path, film: Film, progress: Progress) -> None:
    write_gif(path, film.frames(progress), film.size, film.fps)


FORMATS = {
    ".mp4": VideoFormat(_write_mp4, (960, 720), 60, DEFAULT_DURATION, fastest=120),
    # X refuses a GIF of more than 350 frames, and browsers slow down one of more than 50 a second.
    ".gif": VideoFormat(_write_gif, (640, 480), 25, duration=8.0, fastest=50),
}


def record(
    plan: Plan,
    name: str,
    path: PathLike,
    options: VideoOptions,
    progress: Progress = no_progress,
    *,
    replace: bool = False,
) -> float:
    """Write the whole video or nothing, and return its length in seconds.

    `progress` counts frames, and may raise to cancel.
    """
    VIDEO.check(path)
    check_output(path, replace=replace)
    kind = FORMATS[Path(path).suffix.lower()]
    duration = options.duration or kind.duration
    fps = min(options.fps or kind.fps, kind.fastest)
    frames = math.ceil(duration * fps)
    timeline = options.timeline(plan, name, duration, lambda *_: progress(0, frames))
    with complete_or_absent(path, replace=replace) as unfinished:
        kind.write(unfinished, Film(timeline, options.size or kind.size, fps, options), progress)
    return timeline.length
