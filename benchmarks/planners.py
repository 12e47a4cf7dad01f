"""The planners' pieces, seconds and memory, each conversion a whole process.

python -m benchmarks.planners                    the bundled sprites, against `realtime`
python -m benchmarks.planners CASE [CASE...]     a row for each case

A case is a folder of pictures and any options of `convert`, as in "sprites --effort best".
"""

import json
import shlex
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from benchmarks.process import run_product
from tetrisprinter import load_plan, play_out
from tetrisprinter.files import bundled

_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif")
_HEADINGS = ("Pictures", "Pieces", "A pixel", "Of baseline", "Mean s", "Longest s", "Peak MB")


class Figures(NamedTuple):
    pieces: int
    pixels: int
    seconds: float
    megabytes: float


def measure(picture: Path, options: Sequence[str], may_refuse: bool = False) -> Figures | None:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "plan.json")
        run = run_product("convert", picture.resolve(), "-o", path, *options)
        if may_refuse and run.status == 1:
            return None
        run.checked()
        plan = load_plan(path)
    pixels = sum(pixel is not None for row in play_out(plan).picture for pixel in row)
    return Figures(len(plan.moves), pixels, run.seconds, run.megabytes)


def pictures_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.suffix.lower() in _SUFFIXES)


def row(name: str, measured: Sequence[Figures | None], baseline: int | None) -> str:
    pieces, pixels, seconds, megabytes = zip(*filter(None, measured), strict=True)
    cells = (
        name,
        str(len(pieces)),
        f"{sum(pieces):,}",
        f"{sum(pieces) / sum(pixels):.2f}",
        f"{sum(pieces) / baseline:.3f}" if baseline else "",
        f"{mean(seconds):.1f}",
        f"{max(seconds):.1f}",
        f"{max(megabytes):.0f}",
    )
    return f"| {' | '.join(cells)} |"


def case_row(folder: Path, options: Sequence[str]) -> str:
    """A folder's `baseline.json`, if it has one, gives pieces by picture to compare with."""
    pictures, baseline = pictures_in(folder), None
    if (listing := folder / "baseline.json").exists():
        pieces = json.loads(listing.read_text(encoding="utf-8"))
        baseline = sum(pieces[picture.stem] for picture in pictures)
    measured = [measure(picture, options) for picture in pictures]
    return row(f"`{shlex.join([folder.name, *options])}`", measured, baseline)


def bundled_rows() -> Iterator[str]:
    """The bundled sprites that `realtime` can print, with its pieces as the baseline."""
    realtime = {
        sprite: figures
        for sprite in pictures_in(bundled("assets") / "sprites")
        if (figures := measure(sprite, ["--method", "realtime"], may_refuse=True))
    }
    baseline = sum(figures.pieces for figures in realtime.values())
    yield row("Bundled, `--method realtime`", list(realtime.values()), baseline)
    yield row("Bundled", [measure(sprite, []) for sprite in realtime], baseline)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", type=shlex.split, metavar="CASE")
    cases = parser.parse_args().cases
    for case in cases:
        if not case or not pictures_in(Path(case[0])):
            parser.error(f"{shlex.join(case)!r} does not start with a folder of pictures")
    print(f"| Input | {' | '.join(_HEADINGS)} |\n|---|{'--:|' * len(_HEADINGS)}")
    rows = (case_row(Path(folder), options) for folder, *options in cases)
    for line in rows if cases else bundled_rows():
        print(line, flush=True)


if __name__ == "__main__":
    main()
