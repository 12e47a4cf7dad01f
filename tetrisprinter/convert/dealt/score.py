"""How far a skyline is from done, as a small neural network judges it. Lower is better.

The score is a sum over the columns, each seen with two neighbors on either side. It stands for the
pieces that the row still needs and the risk that it never finishes: a score that is higher by
`UNIT` makes success about e times less likely. `tools/fit_dealt.py` fits the weights.

Weights and sums are whole numbers that a float holds exactly, so every machine ranks alike.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.dealt.skyline import (
    ANY_TYPE,
    CEILING,
    FOOTED,
    JOINED,
    WALL,
    Ints,
    Shorts,
    Skylines,
    pockets,
)
from tetrisprinter.game import PIECES

Floats = NDArray[np.float32]

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

UNIT = 256
WEIGHT_UNIT = 256
MOST_ACTIVE = 4095
CELL_COST = 20  # For each cell up to the line above the row that is still empty.
_TOWER_COST = 5  # Times the square of the lines by which a column passes 4.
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
        looks, *layers = (stored[name].astype(np.float32) for name in Network._fields)
    return Network(looks, *(layer / WEIGHT_UNIT for layer in layers))


def _kind_of_pixel(needs: int) -> int:
    """Gap, ceiling, any type, J's group, L's group or T's group; and whether it is joined."""
    j, l = (bool(needs >> PIECES.index(piece) & 1) for piece in "JL")  # noqa: E741
    if not needs & ANY_TYPE:
        return 1 if needs & CEILING else 0
    return (2 if j and l else 3 if j else 4 if l else 5) + (4 if needs & JOINED else 0)


_KINDS = 10
_OPEN_KIND = np.array([_kind_of_pixel(needs) for needs in range(2 * CEILING)], np.int16)
_LEVELS = (-8, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 8, 10, WALL)
_LEVEL = (np.digitize(np.arange(-WALL, WALL + 1), _LEVELS) * _KINDS).astype(np.int16)
_STEP = np.array([0] + [1] * 95 + list(range(2, 11)) + [11] * 95 + [12], np.int16) * 8
_FIRST_SLOPE = (len(_LEVELS) + 1) * _KINDS
_FIRST_POCKET = _FIRST_SLOPE + 13 * 8
TRAITS = _FIRST_POCKET + 13


def traits(skylines: Skylines) -> Shorts:
    """Three numbers for each column, counted through all the skylines. They index `looks`.

    1. Its height, and what its cell of the row needs.
    2. The step to the next column, and how soon it will stand on the row before.
    3. At the end of a pocket: the cells left over after whole pieces, and the pixels over it.
    """
    heights, needs = skylines.heights.ravel(), skylines.needs.ravel()
    found = np.zeros((len(heights), 4), np.int16)
    unprinted = heights <= 0
    # Once a pixel is printed, its color no longer matters.
    kinds = _OPEN_KIND.take(needs)
    found[:, 0] = _LEVEL.take(heights + WALL) + np.where(unprinted, kinds, np.minimum(kinds, 2))
    steps = _STEP.take((np.roll(heights, -1) - heights).clip(-100, 100) + 100)
    rises = np.minimum(skylines.heights - skylines.lowest()[:, None], 3).ravel()
    footed = unprinted & (needs & FOOTED > 0)
    found[:, 1] = _FIRST_SLOPE + steps + rises * 2 + footed
    found[heights == WALL, 1] = _FIRST_SLOPE
    found[:, 2] = _FIRST_POCKET
    ends, cells, pixels = pockets(skylines)
    found[ends, 2] += 1 + cells % 4 + 4 * np.minimum(pixels, 2)
    return found


def plain_costs(skylines: Skylines) -> Ints:
    """The part of each score that needs no network: the cells to fill, and the towers."""
    costs: Ints = _PLAIN.take(skylines.heights + WALL).sum(axis=1)
    return costs


_HEIGHTS = np.arange(-WALL, WALL + 1)
_PLAIN = CELL_COST * (2 - _HEIGHTS).clip(0) + _TOWER_COST * (_HEIGHTS - 4).clip(0) ** 2
_PLAIN[-1] = 0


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
    twins = first_twins(keys[columns - 2])
    new = np.flatnonzero(twins == np.arange(len(twins)))
    by_column = np.empty(len(twins), np.float32)
    by_column[new] = network.judge(found.take(columns[new, None] + VIEW, axis=0)[..., :3])
    total = np.bincount(columns // stride, by_column[twins], count).astype(np.intp)
    return total + plain_costs(skylines)


_MIXER = np.uint64(0x9E3779B97F4A7C15)


def first_twins(keys: NDArray[np.uint64]) -> Ints:
    """For each key, the index of one that equals it. Nearly all equal keys get the same index."""
    indexes = np.arange(len(keys))
    bits = len(keys).bit_length() + 1
    slots = (keys >> np.uint64(64 - bits)).astype(np.intp)
    owners = np.empty(1 << bits, np.intp)
    owners[slots] = indexes
    twins = owners[slots]
    return np.where(keys[twins] == keys, twins, indexes)
