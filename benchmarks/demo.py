"""Measure the demo's players: survival, CPU time a move, and the rows in which pieces lock.

python -m benchmarks.demo [--pieces N] [--games N] [--player NAME]
"""

import statistics
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import islice

from tetrisprinter.demo import PLAYERS, Turn, play, summarize

# The share of pieces that lock in each row, as published for the el-ashi weights.
PUBLISHED = {15: 3.30, 16: 10.70, 17: 28.57, 18: 50.03, 19: 6.01}


def timed(turns: Iterator[Turn], milliseconds: list[float]) -> Iterator[Turn]:
    start = time.process_time()
    for turn in turns:
        milliseconds.append(1000 * (time.process_time() - start))
        yield turn
        start = time.process_time()


def report(player: str, pieces: int, games: int) -> None:
    milliseconds: list[float] = []
    results = [
        summarize(timed(islice(play(player, seed), pieces), milliseconds)) for seed in range(games)
    ]
    lengths = sorted(result.pieces for result in results)
    print(f"{player}: {lengths.count(pieces)} of {games} games reach {pieces} pieces")
    print(f"  pieces: median {statistics.median(lengths):.0f}, {lengths[0]} to {lengths[-1]}")
    print(f"  lines: median {statistics.median(result.lines for result in results):.0f}")
    milliseconds.sort()
    mean, slow = statistics.mean(milliseconds), milliseconds[len(milliseconds) * 99 // 100]
    print(f"  ms a move: mean {mean:.1f}, 99th percentile {slow:.1f}, most {milliseconds[-1]:.1f}")
    for row, published in PUBLISHED.items():
        share = 100 * sum(result.lock_rows[row] for result in results) / sum(lengths)
        print(f"  row {row}: {share:5.2f}%" + f", published {published}%" * (player == "el-ashi"))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--pieces", type=int, default=5000)
    parser.add_argument("--games", type=int, default=1, help="seeds from 0")
    parser.add_argument("--player", choices=PLAYERS)
    args = parser.parse_args()
    for player in [args.player] if args.player else PLAYERS:
        report(player, args.pieces, args.games)


if __name__ == "__main__":
    main()
