"""How far a skyline is from done, as a small neural network judges it. Lower is better.

The score is a sum over the columns, each seen with two neighbors on either side. It stands for the
pieces that the row still needs and the risk that it never finishes: a score that is higher by
`UNIT` makes success about e times less likely. `tools/fit_dealt.py` fits the weights.

Signals are whole numbers and weights are 256ths. A float holds their sums exactly, so every machine
ranks alike.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.dealt.needs import (
    ALL_NEEDS,
    ANY_TYPE,
    BRIDGE,
    BRIDGE_KINDS,
    CEILING,
    FOOTED,
    JOINED,
    Shorts,
)
from tetrisprinter.convert.dealt.skyline import WALL, Ints, Skylines, pockets
from tetrisprinter.game import PIECES

Floats = NDArray[np.float32]

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

UNIT = 256
WEIGHT_UNIT = 256
MOST_ACTIVE = 4095
CELL_COST = 20  # For each cell up to the line above the row that is still empty.
VIEW = np.arange(-2, 3)


class Network(NamedTuple):
    """`looks` has a vector for each trait of a column. The others are the layers."""

    looks: Floats
    first: Floats
    second: Floats
    last: Floats

    def judge(self, views: Shorts) -> Floats:
        """The score of each column, from the traits of those in its view."""
        signals = self.looks.take(views, axis=0).reshape(len(views), len(self.first))
        for layer in (self.first, self.second):
            signals = signals @ layer
            np.rint(signals.clip(0, MOST_ACTIVE, out=signals), out=signals)
        judged: Floats = np.rint(signals @ self.last).clip(0)
        return judged


@cache
def stored_network() -> Network:
    with np.load(WEIGHTS_FILE) as stored:
        looks, *layers = (part.astype(np.float32) for part in stored.values())
    return Network(looks, *(layer / WEIGHT_UNIT for layer in layers))


def _kinds_of_cell() -> tuple[Shorts, Shorts]:
    """By a column's needs, the kind of its cell of the row: before and after that is passed.

    0 is a plain gap and 1 the ceiling. A pixel is 2 to 5 as any type, J's group, L's group or
    T's group may leave it, and 4 more if it is joined. Gaps with a bridge to come follow.
    """
    by_j, by_l = (ALL_NEEDS & (1 << PIECES.index(piece)) > 0 for piece in "JL")
    pixels = np.select([by_j & by_l, by_j, by_l], [2, 3, 4], 5) + 4 * (ALL_NEEDS & JOINED > 0)
    gaps = np.where(ALL_NEEDS & CEILING, 1, 9 + ALL_NEEDS // BRIDGE)
    is_pixel = ALL_NEEDS & ANY_TYPE > 0
    ahead, passed = np.where(is_pixel, pixels, gaps), np.where(is_pixel, 2, gaps == 1)
    return ahead.astype(np.int16), passed.astype(np.int16)


_KINDS = 9 + BRIDGE_KINDS
_KIND_AHEAD, _KIND_PASSED = _kinds_of_cell()

# The tables below are indexed by a height, or a difference of two, plus _OFFSET.
_OFFSET = 2 * WALL
_HEIGHTS = np.arange(-_OFFSET, _OFFSET + 1)
_LEVELS = (-8, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 8, 10, WALL)
_LEVEL = (np.digitize(_HEIGHTS, _LEVELS) * _KINDS).astype(np.int16)
_STEPS = (-WALL // 2, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, WALL // 2)
_FIRST_STEP = (len(_LEVELS) + 1) * _KINDS
_STEP = (_FIRST_STEP + np.digitize(_HEIGHTS, _STEPS) * 8).astype(np.int16)
_FIRST_POCKET = _FIRST_STEP + (len(_STEPS) + 1) * 8
_FIRST_PERCH, _MOST_PERCHES = _FIRST_POCKET + 12, 6
TRAITS = _FIRST_PERCH + _MOST_PERCHES + 1

# Cells to fill cost pieces, and so does a tower, as the next row must go above it.
_PLAIN = CELL_COST * (2 - _HEIGHTS).clip(0) + np.cumsum(10 * (_HEIGHTS - 3).clip(0, 5))
_PLAIN[_OFFSET + WALL] = 0


def traits(skylines: Skylines) -> Shorts:
    """Three indexes into `looks` for each column, counted through all the skylines.

    1. Its height, and its kind of cell.
    2. The step to the next column, and how soon it will stand on the row before.
    3. At the end of a pocket, the cells left over after whole pieces and the pixels over it.
       Elsewhere, the perches of the whole skyline: columns that can take unwanted pieces.
    """
    count, stride = skylines.heights.shape
    heights, needs = skylines.heights.ravel(), skylines.needs.ravel()
    found = np.zeros((len(heights), 4), np.int16)  # Four shorts can be hashed as one word.
    is_wall, is_pixel = heights == WALL, needs & ANY_TYPE > 0
    is_perch = heights + is_pixel > 1
    kinds = np.where(is_perch, _KIND_PASSED.take(needs), _KIND_AHEAD.take(needs))
    found[:, 0] = _LEVEL.take(heights + _OFFSET) + kinds

    steps = _STEP.take(np.roll(heights, -1) - heights + _OFFSET)
    rises = np.minimum(skylines.heights - skylines.lowest()[:, None], 3).ravel()
    footed = (heights <= 0) & (needs & FOOTED > 0)
    found[:, 1] = np.where(is_wall, _FIRST_STEP, steps + rises * 2 + footed)

    perches = np.count_nonzero((is_perch & ~is_wall).reshape(count, stride), axis=1)
    found[:, 2] = (_FIRST_PERCH + np.minimum(perches, _MOST_PERCHES)).repeat(stride)
    ends, cells, pixels = pockets(skylines)
    found[ends, 2] = _FIRST_POCKET + cells % 4 + 4 * np.minimum(pixels, 2)
    return found


def plain_costs(skylines: Skylines) -> Ints:
    """The part of each score that needs no network."""
    costs: Ints = _PLAIN.take(skylines.heights + _OFFSET).sum(axis=1)
    return costs


def scores(skylines: Skylines, network: Network) -> Ints:
    count, stride = skylines.heights.shape
    found = traits(skylines)
    columns = np.flatnonzero(skylines.heights != WALL)
    # Related skylines share most of their views, so each view is judged only once.
    packed = found.view(np.uint64).ravel()
    keys = np.zeros(len(packed) - 4, np.uint64)
    for offset in range(len(VIEW)):
        keys += packed[offset : offset + len(keys)]
        keys *= _MIXER
        keys ^= keys >> np.uint64(29)
    twins = _twins(keys[columns - 2])
    new = np.flatnonzero(twins == np.arange(len(twins)))
    by_column = np.empty(len(twins), np.float32)
    by_column[new] = network.judge(found.take(columns[new, None] + VIEW, axis=0)[..., :3])
    total = np.bincount(columns // stride, by_column[twins], count).astype(np.intp)
    return total + plain_costs(skylines)


_MIXER = np.uint64(0x9E3779B97F4A7C15)


def _twins(keys: NDArray[np.uint64]) -> Ints:
    """For each key, the index of one that equals it. Nearly all equal keys get the same index."""
    indexes = np.arange(len(keys))
    bits = len(keys).bit_length() + 1
    slots = (keys >> np.uint64(64 - bits)).astype(np.intp)
    owners = np.empty(1 << bits, np.intp)
    owners[slots] = indexes
    twins = owners[slots]
    return np.where(keys[twins] == keys, twins, indexes)
