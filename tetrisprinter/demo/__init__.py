"""Ordinary Tetris, played by the machine under the same rules as a print."""

import random
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from tetrisprinter.demo import el_ashi, points
from tetrisprinter.demo.reach import Path
from tetrisprinter.game import PIECES, Lock, Row, Well

__all__ = ["HEIGHT", "PLAYERS", "WIDTH", "Summary", "Turn", "play", "summarize"]

WIDTH, HEIGHT = 10, 20

# A player sees the well, the piece and the next piece. None means that the piece has no place.
_CHOOSERS: dict[str, Callable[[Well, str, str], Path | None]] = {
    "el-ashi": el_ashi.choose,
    "points": points.choose,
}
PLAYERS = tuple(_CHOOSERS)


class Turn(NamedTuple):
    """One piece from spawn to lock. A square's tag is the index of its type in PIECES."""

    before: tuple[Row, ...]
    path: Path
    lock: Lock
    next_piece: str


class Summary(NamedTuple):
    """`lock_rows` counts the pieces whose pivot locked in each row, top row first."""

    pieces: int
    lines: int
    lock_rows: list[int]


def play(player: str, seed: int | None = None) -> Iterator[Turn]:
    """Play until the well tops out. The same seed deals the same pieces."""
    choose, well = _CHOOSERS[player], Well(WIDTH, HEIGHT)
    for piece, next_piece in pairwise(_deal(seed)):
        if (path := choose(well, piece, next_piece)) is None:
            return
        before = tuple(well.rows)
        yield Turn(before, path, well.lock(path[-1], PIECES.index(piece)), next_piece)


def summarize(turns: Iterable[Turn]) -> Summary:
    lines, lock_rows = 0, [0] * HEIGHT
    for turn in turns:
        lines += len(turn.lock.cleared)
        lock_rows[turn.lock.pose.y] += 1
    return Summary(sum(lock_rows), lines, lock_rows)


def _deal(seed: int | None) -> Iterator[str]:
    # Only `random()` is promised to give the same numbers in every version of Python.
    chance = random.Random(seed)
    while True:
        yield PIECES[int(chance.random() * len(PIECES))]
