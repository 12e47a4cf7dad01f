"""Time `preview` on large and small files, and count the saved sprites that come back right.

python -m benchmarks.images [FOLDER_OF_SPRITES] [--trials N] [--only times|sprites]
"""

import tempfile
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

from benchmarks.found_images import BACKED, GENERATED, SHEETS
from benchmarks.lookalikes import LOOKALIKES, is_whole
from benchmarks.process import run_product
from benchmarks.saved_images import BLURRED, LOSSLESS, display_p3, encoded, padded, scaled
from tetrisprinter.errors import PrinterError
from tetrisprinter.files import bundled
from tetrisprinter.sprite import ImageOptions
from tetrisprinter.sprite.artwork import Artwork

SPRITES = bundled("assets") / "sprites"
SCREENSHOT, PHOTO = "a 1920×1080 JPEG screenshot", "a 12-megapixel JPEG, rotated, in P3"
SHEET, ANIMATION = "a 4096×4096 sheet", "a 480×270 GIF of 100 frames"


def timed_files() -> Iterator[tuple[str, bytes]]:
    sprite = Image.open(SPRITES / "frog.png").convert("RGBA")
    yield "a clean sprite", encoded(sprite)
    largest = max(SPRITES.glob("*.png"), key=lambda path: max(Image.open(path).size))
    yield "the largest bundled sprite", largest.read_bytes()
    screenshot = padded(scaled(sprite, 48), [500, 100, 652, 212], (255, 255, 255))
    yield SCREENSHOT, encoded(screenshot, "JPEG", quality=85)
    noise = np.random.default_rng(0)
    scene = Image.fromarray(noise.integers(16, 240, (30, 40, 3), np.uint8)).resize((4000, 3000))
    grain = noise.integers(0, 12, (3000, 4000, 1), np.uint8)
    photo = Image.fromarray(np.asarray(scene) // 8 * 7 + grain)
    turned = Image.Exif()
    turned[0x0112] = 6
    yield PHOTO, encoded(photo, "JPEG", quality=90, exif=turned, icc_profile=display_p3())
    yield "a 12-megapixel PNG", encoded(photo, compress_level=1)
    yield SHEET, encoded(Image.fromarray(np.tile(np.asarray(sprite), (256, 256, 1))))
    pan = [scene.crop((4 * n, 0, 4 * n + 480, 270)).quantize(64, 2) for n in range(100)]
    yield ANIMATION, encoded(pan[0], "GIF", save_all=True, append_images=pan[1:])
    vast = scene.resize((11000, 9000), Image.Resampling.NEAREST).convert("RGBA")
    yield "a 99-megapixel PNG, rotated", encoded(vast, compress_level=1, exif=turned)
    deep = Image.fromarray(np.asarray(vast.getchannel("G")) * np.uint16(257))
    yield "a 99-megapixel 16-bit gray PNG", encoded(deep, compress_level=1)
    yield "120 megapixels, refused", encoded(Image.new("1", (12000, 10000)))


def write_timed_files(folder: Path) -> dict[str, Path]:
    paths: dict[str, Path] = {}
    for name, data in timed_files():
        paths[name] = folder / str(len(paths))
        paths[name].write_bytes(data)
    return paths


def time_previews(paths: dict[str, Path]) -> None:
    for name, path in paths.items():
        flags = ["--animate"] * (name == ANIMATION)
        run = run_product("preview", path, "-o", f"{path}.png", *flags)
        figures = f"{run.seconds:.2f} s, {run.cpu_seconds:.2f} s CPU, {run.megabytes:3.0f} MB"
        print(f"{name:36} {figures}, exit {run.status}", flush=True)


def time_changes(paths: dict[str, Path]) -> None:
    """What one changed option costs in the window, once the file has been read."""
    for name in SCREENSHOT, PHOTO, SHEET, ANIMATION:
        artwork = Artwork(paths[name])
        artwork.sprite(ImageOptions())
        width, height = artwork.size
        changes = {
            "size": ImageOptions(size=128),
            "colors": ImageOptions(size=128, colors=256),
            "backdrop": ImageOptions(backdrop="keep"),
            "frame": ImageOptions(frame=50 if name in (SHEET, ANIMATION) else 1),
            "crop": ImageOptions(crop=(width // 9, height // 19, width * 7 // 9, height * 8 // 9)),
        }
        costs = []
        for change, options in changes.items():
            start = time.process_time()
            artwork.sprite(options)
            costs.append(f"{change} {time.process_time() - start:.2f}")
        print(f"{name:36} s CPU to change: {', '.join(costs)}", flush=True)


def count_recoveries(paths: list[Path], trials: int) -> None:
    sprites = {path.name: Image.open(path).convert("RGBA") for path in paths}
    for kind, save in (LOSSLESS | BLURRED | BACKED | GENERATED | SHEETS).items():
        faults: Counter[str | None] = Counter()
        for name, sprite in sprites.items():
            for trial in range(trials):
                saved = save(sprite, Random(f"{kind} {name} {trial}"))
                try:
                    found = Artwork(saved.data).sprite(ImageOptions(frame=saved.frame))
                    faults[saved.fault(found)] += 1
                except PrinterError:
                    faults["frame count"] += 1
        wrong = "".join(f", {count} wrong in {fault}" for fault, count in faults.items() if fault)
        print(f"{kind:36} {faults[None]}/{faults.total()} right{wrong}", flush=True)
    for kind, make in LOOKALIKES.items():
        files = (make(Random(f"{kind} {trial}")) for trial in range(10 * trials))
        whole = sum(is_whole(Artwork(data).sprite(ImageOptions())) for data in files)
        print(f"{kind:36} {whole}/{10 * trials} left whole", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=SPRITES)
    parser.add_argument("--trials", type=int, default=3, help="files of each kind for a sprite")
    parser.add_argument("--only", choices=("times", "sprites"))
    args = parser.parse_args()
    if args.only != "sprites":
        with tempfile.TemporaryDirectory() as scratch:
            # In another process, because a child's peak memory starts from that of its parent.
            with ProcessPoolExecutor(1) as pool:
                paths = pool.submit(write_timed_files, Path(scratch)).result()
            time_previews(paths)
            time_changes(paths)
    if args.only != "times":
        count_recoveries(sorted(args.folder.glob("*.png")), args.trials)


if __name__ == "__main__":
    main()
