"""Measure videos and drawing: python -m benchmarks.show [IMAGE…] [--only video|drawing]

With no image it takes a small bundled sprite, and the bundled screen made 320×240.
"""

import argparse
import random
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image
from pygame import Surface

from benchmarks.process import run_product
from tetrisprinter.formats import load_plan
from tetrisprinter.show.draw.renderer import Renderer
from tetrisprinter.show.timeline import DEFAULT_DURATION, Timeline
from tetrisprinter.system.files import bundled

VIDEO_CASES = (("out.mp4",), ("out.mp4", "--video-size", "1080x1920"), ("out.gif",))
WINDOW_SIZES = ((960, 720), (1920, 1080))
SEEKS = 200


def full_picture(folder: Path) -> Path:
    """The bundled screen, mirrored at its right side to be wider."""
    screen = np.asarray(Image.open(bundled("assets") / "sprites" / "harbor.png").convert("RGB"))
    Image.fromarray(np.hstack([screen, screen[:, ::-1]])[:, :320]).save(folder / "320×240.png")
    return folder / "320×240.png"


def measure_video(plans: list[Path], folder: Path) -> None:
    print("| Picture | `--capture` | Time | CPU time | Memory | File |\n" + "|---" * 6 + "|")
    for plan in plans:
        for case in VIDEO_CASES:
            video = folder / case[0]
            run = run_product(plan, "--headless", "--force", "--capture", video, *case[1:])
            _, _, seconds, cpu, megabytes = run.checked()
            size = video.stat().st_size / 1e6
            figures = f"{seconds:.1f} s | {cpu:.1f} s | {megabytes:.0f} MB | {size:.1f} MB"
            print(f"| {plan.stem} | `{' '.join(case)}` | {figures} |", flush=True)


def measure_drawing(plans: list[Path], _: Path) -> None:
    """The CPU time of a frame, from a time to pixels: the mean, and the 99th percentile."""
    print("| Picture | Pieces | Timeline | Size | Playing | Seeking |")
    print("|---" * 6 + "|")
    for path in plans:
        plan, start = load_plan(path), time.process_time()
        timeline = Timeline(plan, path.stem, DEFAULT_DURATION)
        built = f"{len(plan.moves):,} | {time.process_time() - start:.2f} s"
        times = [tick / 30 for tick in range(int(30 * timeline.length))]
        for size in WINDOW_SIZES:
            runs = times, random.Random(0).sample(times, SEEKS)
            figures = " | ".join(frame_times(timeline, size, run) for run in runs)
            print(f"| {path.stem} | {built} | {size[0]}×{size[1]} | {figures} |", flush=True)


def frame_times(timeline: Timeline, size: tuple[int, int], times: list[float]) -> str:
    renderer, surface, spent = Renderer(size, timeline.stage), Surface(size, depth=32), []
    for at in times:
        start = time.process_time()
        renderer.draw(surface, timeline.scene_at(at, looping=True))
        spent.append(1000 * (time.process_time() - start))
    return f"{statistics.mean(spent):.1f}, {statistics.quantiles(spent, n=100)[-1]:.0f} ms"


def benchmark() -> None:
    measures = {"video": measure_video, "drawing": measure_drawing}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", nargs="*", type=Path, help="images, or plans in JSON")
    parser.add_argument("--only", choices=measures)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder, plans = Path(name), []
        small = bundled("assets") / "sprites" / "frog.png"
        for image in args.images or [small, full_picture(folder)]:
            plans.append(
                image.resolve() if image.suffix == ".json" else folder / f"{image.stem}.json"
            )
            if image.suffix != ".json":
                run_product("convert", image.resolve(), "--exact", "-o", plans[-1]).checked()
        for kind in [args.only] if args.only else measures:
            measures[kind](plans, folder)
            print()


if __name__ == "__main__":
    benchmark()
