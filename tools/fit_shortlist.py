"""Fit the weights of the beam's glance at a drop: `python -m tools.fit_shortlist`.

It plans made-up sprites with every drop played and scored. A drop is good if the state that it
leads to stays in the beam. Logistic regression on pairs of a good and a bad drop gives the weights.
"""

from argparse import ArgumentParser
from itertools import pairwise
from pathlib import Path

import numpy as np

from tetrisprinter.convert.beam.moves import drops_from, play
from tetrisprinter.convert.beam.score import WEIGHTS_FILE
from tetrisprinter.convert.beam.search import Search
from tetrisprinter.convert.beam.shortlist import PLACES, Glance
from tools.lessons import Table, every_beam, fit, lesson, store

PAIRS_A_PIECE = 40
EVERY_DROP = 1000  # More than a state has.


def pairs(seed: int, width: int) -> tuple[list[str], Table]:
    target = lesson(seed, painted=seed % 4 == 0)
    search = Search(target, seed, lambda done: None)
    search.shortlist = EVERY_DROP
    random, tables = np.random.default_rng(seed), []
    for before, after in pairwise(every_beam(search, width)):
        forks, drops = drops_from(before.states, target)
        good = np.isin(play(forks, drops, target).hashes(0), after.states.hashes(0))
        glance = Glance(target, before.states, before.scores, forks, drops)
        names = [*glance.totals, *(f"{kind}, {place}" for kind in glance.kinds for place in PLACES)]
        if not good.all():
            features = np.array([glance.feature(name) for name in names], np.int16).T
            goods, bads = (random.choice(features[some], PAIRS_A_PIECE) for some in (good, ~good))
            tables.append(bads - goods)
    return names, np.vstack(tables)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--sprites", type=int, default=40)
    parser.add_argument("--width", type=int, default=120, help="the beam's")
    parser.add_argument("--features", type=int, default=22)
    parser.add_argument("--file", type=Path, default=WEIGHTS_FILE, help="to write to")
    args = parser.parse_args()
    names, tables = zip(*(pairs(seed, args.width) for seed in range(args.sprites)), strict=True)
    store(args.file, "shortlist", fit(names[0], np.vstack(tables), args.features))


if __name__ == "__main__":
    main()
