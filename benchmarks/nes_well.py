"""Random pictures of the full size in the NES's well: how they print, and how long that takes.

python -m benchmarks.nes_well [--pictures N] [--effort best]
"""

import time
from argparse import ArgumentParser
from collections import Counter
from random import Random

from tetrisprinter import Sprite, make_plan
from tetrisprinter.convert.job import EFFORTS
from tetrisprinter.convert.nes_well import color_note
from tetrisprinter.convert.room import MAX_HEIGHT, MAX_WIDTH

# The part of the cells that is filled. The lowest leave lone pixels and blank rows.
DENSITIES = (0.03, 0.1, 0.2, 0.35, 0.6, 0.85, 1.0)
COLORS = (1, 2, 3, 128)


def noise(seed: int, colors: int) -> Sprite:
    random, density = Random(seed), DENSITIES[seed % len(DENSITIES)]
    rows = [
        [
            (random.randrange(colors), 0, 0) if random.random() < density else None
            for _ in range(MAX_WIDTH)
        ]
        for _ in range(MAX_HEIGHT)
    ]
    for row in (rows[0], rows[-1]):
        row[random.randrange(MAX_WIDTH)] = (0, 0, 0)
    return Sprite(tuple(map(tuple, rows)))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=70, help="for each number of colors")
    parser.add_argument("--effort", choices=EFFORTS, default="normal")
    args = parser.parse_args()
    print("| Colors | How they printed | Mean pieces | Most pieces | Mean s | Longest s |")
    print("|--:|---|--:|--:|--:|--:|")
    for colors in COLORS:
        ways: Counter[str] = Counter()
        pieces, seconds = [], []
        for seed in range(args.pictures):
            start = time.process_time()
            plan = make_plan(noise(seed, colors), well="10x20", effort=args.effort)
            seconds.append(time.process_time() - start)
            pieces.append(len(plan.moves))
            ways[color_note(plan).removeprefix("printed ")] += 1
        how = "; ".join(f"{count} {way}" for way, count in ways.most_common())
        figures = f"{sum(pieces) // len(pieces)} | {max(pieces)}"
        times = f"{sum(seconds) / len(seconds):.1f} | {max(seconds):.1f}"
        print(f"| {colors} | {how} | {figures} | {times} |", flush=True)


if __name__ == "__main__":
    main()
