"""Measure the window: xvfb-run -s "-screen 0 1366x768x24" python -m benchmarks.window

Each case runs the real command in a process of its own, on a 320×240 picture.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.process import run_product, run_python

if TYPE_CHECKING:
    from tetrisprinter.window.app import Window

WATCHED_SECONDS = 10
LOOP_PRINTS = 200
PHOTO, LARGE, PLAN = "photo.jpg", "large.png", "large.json"

Workload = Callable[["Window"], None]
_previews: list[float] = []  # When each was asked for.


def _plan(window: "Window") -> None:
    from tetrisprinter.printing.sources import FileSource

    if not window.session.playlist.pending:
        window.session.playlist.open([FileSource(Path(PHOTO))])


def _record(window: "Window") -> None:
    if not window.session.videos_to_come:
        window.session.record(".mp4")


def _preview(window: "Window") -> None:
    """Step through the sizes of a 12-megapixel photo as fast as its previews come."""
    import pygame

    from tetrisprinter.window.panels.adjust import AdjustPanel

    panel = window.panels.top
    if not isinstance(panel, AdjustPanel):
        window.actions.adjust()
    elif not panel.previewer.busy:
        _previews.append(time.time())
        panel.form.key(pygame.K_RIGHT, shift=False)


def _seek(window: "Window") -> None:
    window.session.playing().seek_share(time.time() / 3 % 1)


CASES: dict[str, tuple[list[str], Workload]] = {
    "starting on the bundled sprite": ([], lambda window: None),
    "playing": ([PLAN], lambda window: None),
    "seeking": ([PLAN], _seek),
    "planning": ([PLAN, "--size", "128"], _plan),
    "previewing": ([PHOTO], _preview),
    "recording": ([PLAN], _record),
    "demo": (["demo"], lambda window: None),
}


def watch(case: str, launched: float) -> None:
    """Note when each frame ends, and print the figures as table cells."""
    from tetrisprinter.cli import main
    from tetrisprinter.window.app import Window

    arguments, workload = CASES[case]
    first: list[float] = []
    ends: list[float] = []
    frame: Callable[[Window, float], None] = Window.frame

    def timed_frame(window: Window, seconds: float) -> None:
        frame(window, seconds)
        first.append(time.time())
        if window.session.playback.stage.title != "ready":
            ends.append(time.time())
            workload(window)
            window.session.running = ends[-1] - ends[0] < WATCHED_SECONDS

    Window.frame = timed_frame  # type: ignore[method-assign, assignment]
    if main(arguments):
        sys.exit(1)
    gaps = sorted(later - earlier for earlier, later in pairwise(ends))
    cells = [f"{first[0] - launched:.2f} s", f"{ends[0] - launched:.2f} s"]
    cells += [f"{len(gaps) / sum(gaps):.0f}", f"{1000 * gaps[len(gaps) * 99 // 100]:.0f} ms"]
    if waits := [later - earlier for earlier, later in pairwise(_previews)]:
        case += f" ({statistics.median(waits):.2f} s each, at most {max(waits):.2f})"
    print(" | ".join([case, *cells]))


def make_inputs() -> None:
    from PIL import Image, ImageFilter

    from benchmarks.show import full_picture
    from tetrisprinter.printing import gallery

    full_picture(Path()).rename(LARGE)
    with Image.open(gallery.sprites()[0]) as sprite:
        scene = Image.effect_mandelbrot(sprite.size, (-2, -1.2, 0.8, 1.2), 40).convert("RGBA")
        scene.alpha_composite(sprite.convert("RGBA"))
    square = scene.convert("RGB").resize((700, 700)).filter(ImageFilter.GaussianBlur(6))
    square.resize((3464, 3464)).save(PHOTO, quality=90)


def time_drops() -> None:
    """Print the seconds from a drop to its sprite, to its first piece, and to its whole plan."""
    import pygame

    from tetrisprinter.printing import gallery
    from tetrisprinter.printing.options import Options
    from tetrisprinter.window.app import FPS, open_window
    from tetrisprinter.window.session import Settings

    small, clock = gallery.sprites()[0].with_stem("frog"), pygame.time.Clock()
    drops = {"A small sprite": small, "A photo": Path(PHOTO), "A 320×240 picture": Path(LARGE)}
    with open_window(Settings(Options())) as window:
        session = window.session
        for name, path in drops.items():
            for _ in range(2 * FPS):  # A user takes a moment too.
                window.frame(clock.tick(FPS) / 1000)
            pygame.event.post(pygame.event.Event(pygame.DROPFILE, file=str(path)))
            start, earlier, times = time.time(), session.playback, dict[str, float]()
            stalls = 0
            while "plan" not in times:
                window.frame(clock.tick(FPS) / 1000)
                request, started = session.playlist.awaited, session.playback is not earlier
                stalls += started and bool(request) and not _is_moving(window)
                reached = {
                    "sprite": not request or (request.loading and request.loading.sprite),
                    "piece": started,
                }
                for step in filter((reached | {"plan": not request}).get, (*reached, "plan")):
                    times.setdefault(step, time.time() - start)
            cells = " | ".join(f"{seconds:.2f} s" for seconds in times.values())
            print(f"| {name} | {cells} | {stalls} |")


def _is_moving(window: "Window") -> bool:
    playback = window.session.playing()
    return playback.time < playback.timeline.end_of_play


def watch_loop() -> None:
    """Print the memory in use as a loop rushes through the samples."""
    from tetrisprinter.window.app import open_window
    from tetrisprinter.window.session import Settings

    with open_window(Settings()) as window:
        window.session.playlist.start_loop()
        for count in range(1, LOOP_PRINTS + 1):
            earlier = window.session.playback
            while window.session.playback is earlier:
                window.frame(20)
                time.sleep(0.002)
            if count % 50 == 0:
                pages = int(Path("/proc/self/statm").read_text().split()[1])
                print(f"{count} prints: {pages * os.sysconf('SC_PAGE_SIZE') / 1e6:.0f} MB")


OTHER_CASES = {"drops": time_drops, "loop": watch_loop}


def benchmark() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[*CASES, *OTHER_CASES])
    parser.add_argument("--child", nargs=3, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.child:
        folder, case, launched = args.child
        os.chdir(folder)  # Where the window saves its recordings.
        os.environ["TETRISPRINTER_HOME"] = folder
        watch(case, float(launched)) if case in CASES else OTHER_CASES.get(case, make_inputs)()
        return
    cases = [args.only] if args.only else [*CASES, *OTHER_CASES]
    with tempfile.TemporaryDirectory() as folder:
        child = "-m", "benchmarks.window", "--child", folder
        run_python(*child, "inputs", 0).checked()
        run_product("convert", Path(folder, LARGE), "-o", Path(folder, PLAN)).checked()
        print("| While | Window up | Print starts | Frames a second | 99% within | Memory |")
        for case in cases:
            run = run_python(*child, case, time.time()).checked()
            lines = [
                line
                for line in run.output.splitlines()
                if line.startswith((case, "|")) or line.endswith("MB")
            ]
            if case in CASES:
                lines = [f"| {lines[0]} | {run.megabytes:.0f} MB |"]
            elif case == "drops":
                print(
                    "\n| Dropped | Sprite | First piece | Whole plan | Frames with no move left |"
                )
            print(*lines, sep="\n", flush=True)


if __name__ == "__main__":
    benchmark()
