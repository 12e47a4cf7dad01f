"""Fit the beam planner's weights: `python -m tools.fit_score fixed|painted`.

Each round plans made-up sprites with the weights so far, plus some noise so that the search
meets states that it would not choose. A state is good if its descendants stay in the beam for
long. Logistic regression on pairs of a good and a bad state from one beam gives new weights,
and the features that matter least are dropped. A round can make things worse, so its weights go
into the planner's file only if they beat all before them on another set of made-up sprites.
"""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import count as counting
from pathlib import Path

import numpy as np

from tetrisprinter.convert.beam.bits import Ints, count
from tetrisprinter.convert.beam.moves import drops_from, play
from tetrisprinter.convert.beam.score import WEIGHTS_FILE, Scorer, Surveyor, Weights
from tetrisprinter.convert.beam.search import PATIENCE, Beam, Search
from tetrisprinter.convert.beam.states import States
from tetrisprinter.convert.beam.target import Target
from tools.lessons import Table, every_beam, fit, lesson, store

NOISE = 30
GOOD_LIFE, BAD_LIFE = 4, 1  # In pieces for each column of the well.
PAIRS_A_PIECE = 8
ROUNDS_REMEMBERED = 5
TRIAL_WIDTH = 120
TRIAL_SEEDS = range(10**6, 10**6 + 48)
STALL_COST = 3  # In pieces for each cell of the rows left undone.


class NoisyScorer(Scorer):
    random = np.random.default_rng(0)

    def score(self, states: States) -> Ints:
        return super().score(states) - self.random.gumbel(0, NOISE, states.size).astype(np.intp)


def searched(target: Target, scorer: Scorer, width: int, seed: int) -> list[Beam]:
    search = Search(target, seed, lambda done: None)
    search.scorer = scorer
    return every_beam(search, width)


def measure(surveyor: Surveyor, batches: list[States]) -> tuple[list[str], Table]:
    """Every feature of every state, weighted or not."""
    states = States(*map(np.concatenate, zip(*batches, strict=True)))
    kinds, situations, totals = surveyor.survey(states)
    features = totals | {
        f"{kind}, {situation}": count(cells & where)
        for kind, cells in kinds.items()
        for situation, where in situations.items()
    }
    return list(features), np.array(list(features.values()), np.int16).T


def lives(target: Target, beams: list[Beam]) -> Iterator[tuple[Beam, Ints, States]]:
    """Last beam first: how long each state's descendants last, and what the beam chose from."""
    life = np.full(beams[-1].states.size, beams[-1].finished(target) * GOOD_LIFE * target.width)
    for beam, before in zip(beams[:0:-1], beams[-2::-1], strict=True):
        forks, drops = drops_from(before.states, target)
        children = play(forks, drops, target)
        yield beam, life, children
        # A state has several parents, and the ancestry knows only one.
        by_hash = dict(zip(beam.states.hashes(0).tolist(), life.tolist(), strict=True))
        lasted = [by_hash.get(child, -1) + 1 for child in children.hashes(0).tolist()]
        life = np.zeros(before.states.size, np.intp)
        np.maximum.at(life, drops.parent, lasted)


def pairs(
    target: Target, weights: Weights, width: int, seed: int
) -> tuple[list[str], Table] | None:
    """The features of bad states, less those of good states from the same beams."""
    scorer = NoisyScorer(target, weights)
    beams = searched(target, scorer, width, seed)
    # Pieces that go round in circles teach nothing.
    trusted = min(3 * target.width * (target.height + 1) // 2, len(beams))
    if not beams[-1].finished(target):
        trusted = min(trusted, len(beams) - PATIENCE * target.width)
    random = np.random.default_rng(seed)
    good_states, bad_states = [], []
    for beam, life, children in lives(target, beams):
        good = np.flatnonzero(life >= GOOD_LIFE * target.width)
        bad = np.flatnonzero(life < BAD_LIFE * target.width)
        if beam.pieces < trusted and good.size and bad.size:
            good_states.append(beam.states.take(random.choice(good, PAIRS_A_PIECE)))
            bad_states.append(beam.states.take(random.choice(bad, PAIRS_A_PIECE - 1)))
            bad_states.append(children.take(random.integers(children.size, size=1)))
    if not good_states:
        return None
    names, good_features = measure(scorer.surveyor, good_states)
    return names, measure(scorer.surveyor, bad_states)[1] - good_features


def trial(painted: bool, weights: Weights) -> int:
    """The pieces that the beam needs with these weights, on sprites that teach nothing."""
    pieces = 0
    for seed in TRIAL_SEEDS:
        target = lesson(seed, painted)
        end = searched(target, Scorer(target, weights), TRIAL_WIDTH, seed)[-1]
        if end.finished(target):
            pieces += end.pieces
        else:
            pieces += end.leads[-1][1] + STALL_COST * target.width * (target.height - end.lead)
    return pieces


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=("fixed", "painted"))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--sprites", type=int, default=60, help="sprites a round")
    parser.add_argument("--width", type=int, default=300, help="the beam's")
    parser.add_argument("--features", type=int, default=110)
    parser.add_argument("--seed", type=int, default=0, help="of the first sprite")
    parser.add_argument("--file", type=Path, default=WEIGHTS_FILE, help="to read and to write")
    args = parser.parse_args()
    seeds, painted = counting(args.seed), args.set == "painted"
    weights = json.loads(args.file.read_bytes())[args.set]
    rounds: list[Table] = []
    fewest = trial(painted, weights)
    print(f"before: {fewest} pieces", flush=True)
    for number in range(1, args.rounds + 1):
        tables = []
        for _, seed in zip(range(args.sprites), seeds, strict=False):
            target = lesson(seed, painted)
            if found := pairs(target, weights, args.width, seed):
                names, table = found
                tables.append(table)
        rounds = [*rounds, np.vstack(tables)][-ROUNDS_REMEMBERED:]
        weights = fit(names, np.vstack(rounds), args.features)
        pieces = trial(painted, weights)
        print(f"round {number}: {len(rounds[-1])} pairs, {pieces} pieces", flush=True)
        if pieces < fewest:
            fewest = pieces
            store(args.file, args.set, weights)


if __name__ == "__main__":
    main()
