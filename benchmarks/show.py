"""Measure the window and the video: python -m benchmarks.show [IMAGE] [--only window|video]

Each case runs in a process of its own. The window cases need a display; `xvfb-run` gives one.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from benchmarks.process import run_product, run_python
from tetrisprinter import gallery

WINDOW_CASES = ("playing", "planning", "recording", "demo")
VIDEO_CASES = (
    ("out.mp4",),
    ("out.mp4", "--duration", "300"),
    ("out.mp4", "--video-size", "1920x1080"),
    ("out.mp4", "--video-size", "1080x1920"),
    ("out.gif",),
)
WATCHED_SECONDS = 8


def watch(case: str, image: Path, launched: float) -> None:
    """Run the real command, noting when each frame ends, and print the figures as table cells."""
    from tetrisprinter.cli import main
    from tetrisprinter.show.window.app import Window

    ends: list[float] = []
    frame: Callable[[Window, float], None] = Window.frame

    def timed_frame(window: Window, seconds: float) -> None:
        frame(window, seconds)
        session = window.session
        if ends or session.playback.stage.title != "ready":
            ends.append(time.time())
            if case == "planning" and not session.loader.loading:
                session.open([image])
            if case == "recording" and not session.recorder.busy:
                session.record_mp4()
            session.running = ends[-1] - ends[0] < WATCHED_SECONDS

    Window.frame = timed_frame  # type: ignore[method-assign, assignment]
    if main(["demo"] if case == "demo" else []):
        sys.exit(1)
    gaps = sorted(later - earlier for earlier, later in pairwise(ends))
    slowest = gaps[len(gaps) * 99 // 100]
    print(f"{ends[0] - launched:.2f} s | {len(gaps) / sum(gaps):.0f} | {1000 * slowest:.0f} ms")


def measure_window(image: Path, folder: Path) -> None:
    print("| Window | First print on screen | Frames a second | 99% of frames within | Memory |")
    print("|---|---|---|---|---|")
    for case in WINDOW_CASES:
        child = [image, "--watch", case, "--launched", time.time(), "--folder", folder]
        _, output, _, _, megabytes = run_python("-m", "benchmarks.show", *child).checked()
        print(f"| {case} | {output.splitlines()[-1]} | {megabytes:.0f} MB |", flush=True)


def measure_video(image: Path, folder: Path) -> None:
    plan = folder / "plan.json"
    run_product("convert", image, "-o", plan).checked()
    print("| `--capture` | Time | CPU time | Memory | File |\n|---|---|---|---|---|")
    for case in VIDEO_CASES:
        video = folder / case[0]
        run = run_product(plan, "--headless", "--force", "--capture", video, *case[1:])
        _, _, seconds, cpu, megabytes = run.checked()
        size = video.stat().st_size / 1e6
        figures = f"{seconds:.1f} s | {cpu:.1f} s | {megabytes:.0f} MB | {size:.1f} MB"
        print(f"| `{' '.join(case)}` | {figures} |", flush=True)


def benchmark() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("image", nargs="?", type=Path, default=gallery.sprites()[0])
    parser.add_argument("--only", choices=("window", "video"))
    parser.add_argument("--watch", choices=WINDOW_CASES, help=argparse.SUPPRESS)
    parser.add_argument("--launched", type=float, help=argparse.SUPPRESS)
    parser.add_argument("--folder", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.watch:
        os.chdir(args.folder)  # Where the window saves its recordings.
        watch(args.watch, args.image, args.launched)
        return
    with tempfile.TemporaryDirectory() as folder:
        for name, measure in (("window", measure_window), ("video", measure_video)):
            if args.only in (None, name):
                measure(args.image.resolve(), Path(folder))
                print()


if __name__ == "__main__":
    benchmark()
