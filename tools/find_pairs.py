"""Find the moves for every pair of squares in the NES's well: `python -m tools.find_pairs`."""

import numpy as np

from tetrisprinter.convert.beam.search import Beam, Search
from tetrisprinter.convert.beam.states import States
from tetrisprinter.convert.beam.target import Target
from tetrisprinter.convert.nes_well.pairs import PAIRS_FILE, Pair, every_pair, line_for
from tetrisprinter.convert.placing import EMPTY, Placement
from tetrisprinter.convert.room import MAX_HEIGHT
from tetrisprinter.game import NES_HEIGHT, NES_WIDTH

BEAM_WIDTHS = (200, 1600)


def start(pair: Pair) -> tuple[Target, Beam]:
    """A picture of the three squares over a blank row, and a beam that has the first of them."""
    squares = [(0, pair.support), pair.first, pair.second]
    inks = np.full((pair.second[0] + 2, NES_WIDTH), EMPTY, np.int32)
    for ink, (row, column) in enumerate(squares):
        inks[row + 1, column] = ink
    target = Target(inks, None, well_height=len(inks) + NES_HEIGHT - MAX_HEIGHT)
    if pair.first[0] > 0:
        return target, Beam.clean(target, 2)
    one_row = np.ones(1, np.uint8)
    state = States.clean(target, 1)._replace(labels=one_row, opened=one_row)
    state.filled[0, pair.support] = 1
    return target, Beam.starting(state, target)


def solve(pair: Pair) -> list[Placement]:
    target, first = start(pair)
    for width in BEAM_WIDTHS:
        for beam in Search(target, 0, lambda done: None).run(first, width):
            if beam.finished(target):
                return beam.placements()
    raise SystemExit(f"no moves were found for {pair}")


def main() -> None:
    lines = [line_for(pair, solve(pair)) + "\n" for pair in every_pair()]
    PAIRS_FILE.write_bytes("".join(lines).encode("ascii"))


if __name__ == "__main__":
    main()
