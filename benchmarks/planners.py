"""Pieces, lines, seconds and memory of the three methods, side by side.

python -m benchmarks.planners [FOLDER_OF_SPRITES] [--methods NAME...] [CONVERT OPTION...]
"""

import re
import tempfile
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from benchmarks.process import run_product
from tetrisprinter.convert.job import METHODS
from tetrisprinter.files import bundled


class Figures(NamedTuple):
    pieces: int
    lines: int
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.pieces:,} | {self.lines:,} | {self.seconds:.1f} | {self.megabytes:.0f}"


def measure(sprite: Path, method: str, options: Sequence[str]) -> Figures | None:
    """Convert one sprite in a process of its own. None means that the method refused it."""
    with tempfile.TemporaryDirectory() as scratch:
        plan = Path(scratch, "plan.json")
        run = run_product("convert", sprite.resolve(), "-o", plan, "--method", method, *options)
    if run.status == 1:
        return None
    pieces, lines = re.findall(r"(\d+) pieces, (\d+) lines", run.checked().output)[-1]
    return Figures(int(pieces), int(lines), run.seconds, run.megabytes)


def summary(column: Sequence[Figures | None]) -> Figures | None:
    """Total pieces and lines, mean seconds and peak memory, if every sprite printed."""
    if len(found := [figures for figures in column if figures]) < len(column):
        return None
    pieces, lines, seconds, megabytes = zip(*found, strict=True)
    return Figures(sum(pieces), sum(lines), mean(seconds), max(megabytes))


def print_row(name: str, row: Sequence[Figures | None]) -> None:
    cells = (str(figures or "– | – | – | –") for figures in row)
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", nargs="?", type=Path, default=bundled("assets") / "sprites")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    args, options = parser.parse_known_args()
    if not (sprites := sorted(args.folder.glob("*.png"))):
        parser.error(f"{args.folder} holds no PNG files")
    print("| Sprite |" + "".join(f" `{name}` pieces | Lines | s | MB |" for name in args.methods))
    print("|---|" + "--:|" * 4 * len(args.methods))
    rows = []
    for sprite in sprites:
        rows.append([measure(sprite, method, options) for method in args.methods])
        print_row(sprite.stem, rows[-1])
    print_row("**Total; mean s, peak MB**", [summary(column) for column in zip(*rows, strict=True)])


if __name__ == "__main__":
    main()
