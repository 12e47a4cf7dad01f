"""Measure the window and the video: python benchmarks/show.py [IMAGE] [--only window|video]

Each case runs in a process of its own. The window cases need a display; `xvfb-run` gives one.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

WINDOW_CASES = ("playing", "planning", "recording", "demo")
VIDEO_CASES = (
    ("out.mp4",),
    ("out.mp4", "--duration", "300"),
    ("out.mp4", "--video-size", "1920x1080"),
    ("out.mp4", "--video-size", "1080x1920"),
    ("out.gif",),
)
WATCHED_SECONDS = 8


def run(command: list[str], folder: str) -> tuple[str, float, float, float]:
    """Return a command's output, its seconds by the clock and of CPU, and its peak megabytes."""
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return output, time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes


def watch(case: str, image: Path, launched: float) -> None:
    """Run the real command, noting when each frame ends, and print the figures as table cells."""
    from tetrisprinter.cli import main
    from tetrisprinter.show.window import Window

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


def measure_window(image: Path, folder: str) -> None:
    print("| Window | First print on screen | Frames a second | 99% of frames within | Memory |")
    print("|---|---|---|---|---|")
    for case in WINDOW_CASES:
        child = [__file__, str(image), "--watch", case, "--launched", str(time.time())]
        output, _, _, megabytes = run([sys.executable, *child], folder)
        print(f"| {case} | {output.splitlines()[-1]} | {megabytes:.0f} MB |", flush=True)


def measure_video(image: Path, folder: str) -> None:
    program = [sys.executable, str(ROOT / "main.py")]
    run([*program, "convert", str(image), "-o", "plan.json"], folder)
    print("| `--capture` | Time | CPU time | Memory | File |\n|---|---|---|---|---|")
    for case in VIDEO_CASES:
        command = [*program, "plan.json", "--headless", "--force", "--capture", *case]
        _, seconds, cpu, megabytes = run(command, folder)
        size = (Path(folder) / case[0]).stat().st_size / 1e6
        figures = f"{seconds:.1f} s | {cpu:.1f} s | {megabytes:.0f} MB | {size:.1f} MB"
        print(f"| `{' '.join(case)}` | {figures} |", flush=True)


def benchmark() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    first_bundled = min((ROOT / "assets" / "sprites").glob("*.png"))
    parser.add_argument("image", nargs="?", type=Path, default=first_bundled)
    parser.add_argument("--only", choices=("window", "video"))
    parser.add_argument("--watch", choices=WINDOW_CASES, help=argparse.SUPPRESS)
    parser.add_argument("--launched", type=float, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.watch:
        watch(args.watch, args.image, args.launched)
        return
    with tempfile.TemporaryDirectory() as folder:
        for name, measure in (("window", measure_window), ("video", measure_video)):
            if args.only in (None, name):
                measure(args.image.resolve(), folder)
                print()


if __name__ == "__main__":
    benchmark()
