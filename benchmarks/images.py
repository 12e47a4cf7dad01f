"""Time `preview` on large and small files, and count the saved sprites that come back right.

python -m benchmarks.images [FOLDER_OF_SPRITES] [--trials N]
"""

import tempfile
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image

from benchmarks.process import run_product
from benchmarks.saved_images import BLURRED, LOSSLESS, encoded, padded, scaled
from tetrisprinter.files import bundled
from tetrisprinter.sprite import load_sprite

SPRITES = bundled("assets") / "sprites"


def write_timed_files(folder: Path) -> dict[str, Path]:
    sprite = Image.open(min(SPRITES.glob("*.png"))).convert("RGBA")
    noise = np.random.default_rng(0)
    scene = Image.fromarray(noise.integers(16, 240, (30, 40, 3), np.uint8)).resize((4000, 3000))
    photo = Image.fromarray(
        np.asarray(scene) // 8 * 7 + noise.integers(0, 12, (3000, 4000, 1), "B")
    )
    turned = Image.Exif()
    turned[0x0112] = 6
    screenshot = padded(scaled(sprite, 24), [700, 200, 812, 256], (255, 255, 255))
    files = {
        "a clean sprite": encoded(sprite),
        "a 1920×1080 JPEG screenshot": encoded(screenshot, "JPEG", quality=85),
        "a 12-megapixel JPEG, rotated": encoded(photo, "JPEG", quality=90, exif=turned),
        "a 12-megapixel PNG": encoded(photo, compress_level=1),
        "120 megapixels, refused": encoded(Image.new("1", (12000, 10000))),
    }
    paths = {name: folder / str(number) for number, name in enumerate(files)}
    for name, data in files.items():
        paths[name].write_bytes(data)
    return paths


def time_previews(folder: Path) -> None:
    # In another process, because a child's peak memory starts from that of its parent.
    with ProcessPoolExecutor(1) as pool:
        paths = pool.submit(write_timed_files, folder).result()
    for name, path in paths.items():
        status, _, seconds, cpu, megabytes = run_product("preview", path, "-o", f"{path}.png")
        print(f"{name:30} {seconds:.2f} s, {cpu:.2f} s CPU, {megabytes:3.0f} MB, exit {status}")


def count_recoveries(sprites: list[Path], trials: int, scratch: Path) -> None:
    for name, save in (LOSSLESS | BLURRED).items():
        faults: Counter[str | None] = Counter()
        for path in sprites:
            sprite = Image.open(path).convert("RGBA")
            for trial in range(trials):
                saved = save(sprite, Random(f"{name} {path.name} {trial}"))
                scratch.write_bytes(saved.data)
                faults[saved.fault(load_sprite(scratch))] += 1
        wrong = "".join(f", {count} wrong in {fault}" for fault, count in faults.items() if fault)
        print(f"{name:30} {faults[None]}/{faults.total()} right{wrong}", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=SPRITES)
    parser.add_argument("--trials", type=int, default=10, help="files of each kind for a sprite")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        time_previews(Path(scratch))
        count_recoveries(sorted(args.folder.glob("*.png")), args.trials, Path(scratch, "saved"))


if __name__ == "__main__":
    main()
