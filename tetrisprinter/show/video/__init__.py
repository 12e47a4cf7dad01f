"""Recording a timeline. Frames come from the timeline and never from the clock."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pygame import Surface

from tetrisprinter.errors import PrinterError
from tetrisprinter.files import PathLike, check_output, complete_or_absent
from tetrisprinter.progress import Progress, no_progress
from tetrisprinter.show.audio.sounds import soundtrack
from tetrisprinter.show.draw.layout import Size
from tetrisprinter.show.draw.renderer import Renderer
from tetrisprinter.show.timeline import Timeline

# The size and frame rate of each format, unless others are asked for.
DEFAULTS: dict[str, tuple[Size, int]] = {".mp4": ((960, 720), 60), ".gif": ((640, 480), 25)}
FASTEST_GIF = 50  # Browsers slow down a GIF whose frames are shorter than 1/50 s.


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


def check_video(path: PathLike, *, source: PathLike | None = None, replace: bool = False) -> None:
    """Refuse, before any long work, a video that cannot be written."""
    if Path(path).suffix.lower() not in DEFAULTS:
        raise PrinterError("this is not the name of a video", "end it with .mp4 or .gif", path)
    check_output(path, source=source, replace=replace)


def record(
    timeline: Timeline,
    path: PathLike,
    options: VideoOptions,
    progress: Progress = no_progress,
    *,
    replace: bool = False,
) -> None:
    """Write the whole video or nothing. `progress` counts frames, and may raise to cancel."""
    check_video(path, replace=replace)
    suffix = Path(path).suffix.lower()
    size, fps = options.size or DEFAULTS[suffix][0], options.fps or DEFAULTS[suffix][1]
    with complete_or_absent(path) as draft:
        # Each writer is loaded only when it is used: av alone would slow the window's start.
        if suffix == ".gif":
            from tetrisprinter.show.video.gif import write_gif

            fps = min(fps, FASTEST_GIF)
            write_gif(draft, frames(timeline, size, fps, progress), size, fps)
        else:
            from tetrisprinter.show.video.mp4 import write_mp4

            seconds = frame_count(timeline, fps) / fps
            sound = None if options.mute else soundtrack(timeline, seconds, options.music)
            write_mp4(draft, frames(timeline, size, fps, progress), size, fps, sound)
        if not replace:  # Something may have taken the name in the meantime.
            check_output(path, replace=False)


def frame_count(timeline: Timeline, fps: int) -> int:
    return math.ceil(round(timeline.length * fps, 6))


def frames(
    timeline: Timeline, size: Size, fps: int, progress: Progress = no_progress
) -> Iterator[Surface | None]:
    """Yield one surface, redrawn for each frame, or None for a frame that repeats the last."""
    renderer, surface = Renderer(size, timeline.stage), Surface(size, depth=32)
    total, shown = frame_count(timeline, fps), None
    for index in range(total):
        progress(index, total)
        scene = timeline.scene_at(index / fps)
        if scene == shown:
            yield None
        else:
            renderer.draw(surface, shown := scene)
            yield surface
