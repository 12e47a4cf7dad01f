"""The planners' pieces, seconds and memory, each conversion a whole process.

python -m benchmarks.planners                    the bundled sprites, against `realtime`
python -m benchmarks.planners CASE [CASE...]     a row for each case
python -m benchmarks.planners --against DIR CASE [CASE...]
                                                 the same, against that checkout

A case is a picture or a folder, and any options of `convert`, as in "sprites --effort best".
"""

import json
import shlex
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np

from benchmarks.process import ROOT, run_python
from tetrisprinter import load_plan, play_out
from tetrisprinter.system.files import bundled

_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif")
_HEADINGS = ("Pictures", "Pieces", "A pixel", "Of baseline", "Mean CPU s", "Most CPU s", "Peak MB")


class Figures(NamedTuple):
    pieces: int
    pixels: int
    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(
    picture: Path, options: Sequence[str], may_refuse: bool = False, checkout: Path = ROOT
) -> Figures | None:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "plan.json")
        run = run_python(checkout / "main.py", "convert", picture.resolve(), "-o", path, *options)
        if may_refuse and run.status == 1:
            return None
        run.checked()
        plan = load_plan(path)
    pixels = sum(pixel is not None for row in play_out(plan).picture for pixel in row)
    return Figures(len(plan.moves), pixels, run.seconds, run.cpu_seconds, run.megabytes)


def pictures_in(folder: Path) -> list[Path]:
    paths = sorted(folder.glob("*")) if folder.is_dir() else [folder]
    return [path for path in paths if path.exists() and path.suffix.lower() in _SUFFIXES]


def row(name: str, measured: Sequence[Figures | None], baseline: int | None) -> str:
    pieces, pixels, _, seconds, megabytes = zip(*filter(None, measured), strict=True)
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


def comparison_row(folder: Path, options: Sequence[str], other: Path) -> str:
    """The two checkouts take turns, so that a drift in the machine's speed affects both."""
    totals = np.zeros((2, len(Figures._fields)))
    for picture in pictures_in(folder):
        totals += [measure(picture, options, checkout=checkout) or () for checkout in (ROOT, other)]
    pieces, _, seconds, cpu_seconds, _ = totals[0] / totals[1]
    name = shlex.join([folder.name, *options])
    return f"| `{name}` | {pieces:.3f} | {seconds:.2f} | {cpu_seconds:.2f} |"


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
    parser.add_argument("--against", type=Path, metavar="DIR")
    args = parser.parse_args()
    cases = args.cases
    for case in cases:
        if not case or not pictures_in(Path(case[0])):
            parser.error(f"{shlex.join(case)!r} does not start with a picture or a folder of them")
    if args.against:
        print("| Input | Pieces | Time | CPU time |\n|---|--:|--:|--:|")
        for folder, *options in cases:
            print(comparison_row(Path(folder), options, args.against.resolve()), flush=True)
        return
    print(f"| Input | {' | '.join(_HEADINGS)} |\n|---|{'--:|' * len(_HEADINGS)}")
    rows = (case_row(Path(folder), options) for folder, *options in cases)
    for line in rows if cases else bundled_rows():
        print(line, flush=True)


if __name__ == "__main__":
    main()
