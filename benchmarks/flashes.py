"""Check videos against WCAG 2.3.1: python -m benchmarks.flashes [FILE…] [--recorded]

Content fails if flashes that come more than three times a second cover, at one time, a quarter of
any 341×256 box of a 1024×768 screen. Each video is decoded to fill that screen, in blocks of 4×4
pixels, as WCAG exempts patterns that are finer. The exit status is 1 if any fails. A last column,
which decides nothing, takes changes within three frames as happening at one time.
"""

import argparse
import sys
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

import av
import numpy as np
from PIL import Image

from benchmarks.process import run_product
from benchmarks.show import full_picture
from tetrisprinter.show.timeline import flashes
from tetrisprinter.system.files import bundled

SCREEN, BOX = (256, 192), (85, 64)
LIMIT = 0.25


def worst_flash(
    frames: Iterable[tuple[float, flashes.Image]], together: int = 1
) -> tuple[float, float]:
    """The most of a box that flashes too often and changes one way, and when.

    Changes count as one if they come within `together` frames.
    """
    now, worst = 0.0, (0.0, 0.0)
    latest: deque[flashes.Changes] = deque(maxlen=together)
    count: flashes.Changes = np.zeros(1, np.int8)

    def images() -> Iterator[flashes.Image]:
        nonlocal now
        for now, image in frames:  # noqa: B007
            yield image

    second: deque[tuple[float, flashes.Changes]] = deque()
    for change in flashes.changes(images()):
        second.append((now, change))
        latest.append(change)
        count = count + abs(change)
        while second[0][0] <= now - 1 + 1e-6:
            count = count - abs(second.popleft()[1])
        too_often = count > flashes.MOST_CHANGES
        for way in (1, -1) if too_often.any() else ():
            changed = np.any([each == way for each in latest], axis=0)
            worst = max(worst, *((fullest_box(area), now) for area in too_often & changed))
    return worst


def fullest_box(area: np.ndarray) -> float:
    width, height = BOX
    sums = np.pad(area.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    tall = sums[height:] - sums[:-height]
    return float((tall[:, width:] - tall[:, :-width]).max()) / (width * height)


def decoded(video: Path) -> Iterator[tuple[float, flashes.Image]]:
    with av.open(video) as container:
        for frame in container.decode(video=0):
            scale = min(SCREEN[0] / frame.width, SCREEN[1] / frame.height)
            size = round(frame.width * scale), round(frame.height * scale)
            small = frame.reformat(*size, "rgb24", interpolation="AREA")
            yield frame.time, small.to_ndarray().astype(np.uint8)


def strobe(folder: Path) -> Path:
    """White and navy frames of 80 ms, which would flash six times a second."""
    white, navy = (Image.new("RGB", (16, 16), color) for color in ("white", "navy"))
    white.save(folder / "strobe.gif", save_all=True, append_images=[navy], duration=80, loop=0)
    return folder / "strobe.gif"


def benchmark() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--recorded", action="store_true", help="the files are videos already")
    args, passed = parser.parse_args(), True
    print("| Picture | Video | Most of a box that flashes | At | Over three frames |")
    with tempfile.TemporaryDirectory() as name:
        folder, sprites = Path(name), bundled("assets") / "sprites"
        cases = [(file.resolve(),) for file in args.files] or [
            (sprites / "frog.png",),
            (sprites / "cathedral.png",),
            (full_picture(folder), "--exact"),
            (strobe(folder), "--exact", "--animate"),
        ]
        for file, *flags in cases:
            for video in [file] if args.recorded else [folder / "out.mp4", folder / "out.gif"]:
                if not args.recorded:
                    run_product(file, *flags, "--headless", "--force", "--capture", video).checked()
                share, time = worst_flash(decoded(video))
                stricter, _ = worst_flash(decoded(video), together=3)
                passed &= share <= LIMIT
                verdict = f"{share:.0%}" + ", FAILS" * (share > LIMIT)
                print(
                    f"| {file.stem} | {video.suffix} | {verdict} | {time:.1f} s | {stricter:.0%} |",
                    flush=True,
                )
    return passed


if __name__ == "__main__":
    sys.exit(not benchmark())
