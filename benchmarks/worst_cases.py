"""The hardest pictures for strips, each converted and read back: python -m benchmarks.worst_cases

Memory is the peak of all the command's processes together, so this runs on Linux only.
"""

import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.process import ROOT
from tetrisprinter import load_plan

INKS = np.array([(216, 40, 0, 255), (252, 216, 168, 255), (0, 88, 248, 255)], np.uint8)


def pictures(side: int) -> dict[str, Image.Image]:
    random, (ys, xs) = np.random.default_rng(0), np.indices((side, side))
    shown = {
        "noise": ys >= 0,
        "a checkerboard of holes": (xs + ys) % 2 == 0,
        "a lone pixel in each row": xs == ys * 97 % side,
    }
    inks = INKS[random.integers(0, len(INKS), (side, side))]
    return {name: Image.fromarray(inks * mask[..., None]) for name, mask in shown.items()}


def megabytes(process: int) -> float:
    """Of a process and those below it."""
    with suppress(OSError):
        lists = Path(f"/proc/{process}/task").glob("*/children")
        children = [int(child) for file in lists for child in file.read_text().split()]
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
        return pages * 4096 / 1e6 + sum(map(megabytes, children))
    return 0


def row(name: str, picture: Path, plan: Path) -> str:
    command = [sys.executable, str(ROOT / "main.py"), "convert", str(picture), "--exact", "-o"]
    start, peak = time.perf_counter(), 0.0
    with subprocess.Popen([*command, str(plan)], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            time.sleep(0.1)
    figures = f"{time.perf_counter() - start:.0f} | {peak:.0f} | {plan.stat().st_size / 1e6:.1f}"
    return f"| {name} | {len(load_plan(plan).moves):,} | {figures} |"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("sides", nargs="*", type=int, default=[160, 320])
    print("| Picture | Pieces | Seconds | Memory, MB | Plan, MB |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for side in parser.parse_args().sides:
            for name, image in pictures(side).items():
                image.save(path := Path(folder, "picture.png"))
                print(row(f"{side}×{side}, {name}", path, path.with_suffix(".json")), flush=True)
