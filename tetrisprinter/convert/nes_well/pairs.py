"""The way that always works in the NES's well: stored moves that add two squares at a time.

Take the squares row by row from the bottom, each row from the left. Since the number left must be
even, they come in pairs, and a pair `a b` with the square `p` before it is one of four kinds:

                                            . b . .
    . . . .     . b . .     . a . b         . . . a
    p a . b     p . a .     . . p .         p . . .

`pairs.txt` has moves for all 1,289 such cases. They rest on `p` alone, leave `a` and `b` by
different pieces and nothing else, and need 4 rows above `b`. So they play alike on any picture.
`python -m tools.find_pairs` writes the file.
"""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tetrisprinter.convert.placing import EMPTY, Inks, Placement
from tetrisprinter.game import NES_WIDTH, shape_of

PAIRS_FILE = Path(__file__).with_name("pairs.txt")

Square = tuple[int, int]  # Row from the bottom, and column.


class Pair(NamedTuple):
    """The column of the square before, and the two squares, in rows counted from its row."""

    support: int
    first: Square
    second: Square

    def __str__(self) -> str:
        return "{} {},{} {},{}".format(self.support, *self.first, *self.second)


def every_pair() -> Iterator[Pair]:
    """No square is in the last column. Only a spacer, alone in its row, is in the first."""
    for p, a, b in product(range(NES_WIDTH - 1), repeat=3):
        if 0 < p < a < b:
            yield Pair(p, (0, a), (0, b))
        if 0 < p < a:
            yield Pair(p, (0, a), (1, b))
        if 0 < a < b:
            yield Pair(p, (1, a), (1, b))
        yield Pair(p, (1, a), (2, b))


def line_for(pair: Pair, placements: list[Placement]) -> str:
    """A drop is written as its piece, its turn and the column of its left side."""
    return f"{pair}: " + " ".join(f"{shape.piece}{shape.turn}{x}" for shape, x in placements)


def stored_pairs() -> dict[str, str]:
    return dict(line.split(": ") for line in PAIRS_FILE.read_text("ascii").splitlines())


def placements_in(text: str) -> list[Placement]:
    return [(shape_of(drop[0], int(drop[1])), int(drop[2])) for drop in text.split()]


def by_pairs(inks: Inks) -> list[Placement]:
    """Drops that leave every square of `inks`, each by a piece of its own."""
    stored = stored_pairs()
    # The floor holds whatever a square of it would.
    squares = [[-1, NES_WIDTH // 2], *np.argwhere(inks != EMPTY).tolist()]
    placements = []
    for at in range(1, len(squares), 2):
        (base, support), *two = squares[at - 1 : at + 2]
        pair = Pair(support, *((row - base, column) for row, column in two))
        placements += placements_in(stored[str(pair)])
    return placements
