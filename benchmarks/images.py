"""Time `preview` on large and small files or, given a folder of real PNGs, judge their prints.

python -m benchmarks.images [FOLDER]
"""

import tempfile
import time
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.process import run_product
from benchmarks.saved_images import display_p3, encoded, padded, scaled
from tetrisprinter.game.colors import BLACK
from tetrisprinter.sprite import ImageOptions, Sprite
from tetrisprinter.sprite.artwork import Artwork
from tetrisprinter.sprite.masks import gaps
from tetrisprinter.sprite.rgba import image_of
from tetrisprinter.system.errors import PrinterError
from tetrisprinter.system.files import bundled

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
            "patch": ImageOptions(remove=((width // 2, height // 2),)),
            "frame": ImageOptions(frame=50 if name in (SHEET, ANIMATION) else 1),
            "crop": ImageOptions(crop=(width // 9, height // 19, width * 7 // 9, height * 8 // 9)),
        }
        costs = []
        for change, options in changes.items():
            start = time.process_time()
            with suppress(PrinterError):
                artwork.sprite(options)
            costs.append(f"{change} {time.process_time() - start:.2f}")
        print(f"{name:36} s CPU to change: {', '.join(costs)}", flush=True)


def is_faithful(sprite: Sprite, truth: Image.Image) -> bool:
    """Whether it has the subject's shape, and few of its solid squares show another color."""
    truth = truth.crop(truth.getchannel("A").point(lambda alpha: alpha >= 128).getbbox())
    if abs(sprite.height * truth.width / truth.height - sprite.width) > 1 + sprite.width / 10:
        return False
    shown = np.asarray(padded(image_of(sprite.pixels), [0] * 4, sprite.background or BLACK))
    wanted = np.asarray(truth.resize((sprite.width, sprite.height), Image.Resampling.BOX))
    wrong = (gaps(shown, wanted[..., :3]) > 128) & (wanted[..., 3] == 255)
    return bool(wrong.sum() <= (wanted[..., 3] > 0).sum() / 10)


def judge(paths: list[Path]) -> None:
    """The truth is each file's own alpha. A cut-out is also tried on white paper."""
    tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for path in paths:
        truth = Image.open(path).convert("RGBA")
        files = {"no backdrop": encoded(truth)}
        if truth.getchannel("A").histogram()[0]:
            page = padded(truth, [max(truth.size) // 10] * 4, (255, 255, 255))
            files = {"cut out": encoded(truth), "on white, PNG": encoded(page)}
            files["on white, JPEG"] = encoded(page, "JPEG", quality=85)
        for kind, data in files.items():
            sprite = Artwork(data).sprite(ImageOptions())
            faithful, light = is_faithful(sprite, truth), bool(sprite.background)
            tallies[kind].update(files=1, faithful=int(faithful), white_well=int(light))
    for kind, tally in tallies.items():
        print(f"{kind:16} {dict(tally)}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    if folder := parser.parse_args().folder:
        return judge(sorted(folder.rglob("*.png")))
    with tempfile.TemporaryDirectory() as scratch:
        # In another process, because a child's peak memory starts from that of its parent.
        with ProcessPoolExecutor(1) as pool:
            paths = pool.submit(write_timed_files, Path(scratch)).result()
        time_previews(paths)
        time_changes(paths)


if __name__ == "__main__":
    main()
