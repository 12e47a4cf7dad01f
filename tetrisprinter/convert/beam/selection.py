"""Which states stay in the beam: the best by score, with room kept for unlike ones.

A state's core is its picture rows and all that lies under them. The rest is easy to finish.
"""

from functools import cache
from math import lcm

import numpy as np

from tetrisprinter.convert.beam.bits import Flags, Ints, count
from tetrisprinter.convert.beam.states import States
from tetrisprinter.convert.beam.target import Target

SAME_CORE = 60  # A score rises by this each time that its rank doubles among states with its core.
SAME_STACKING = 40  # It rises by this each time that its rank doubles within its stacking.
IDLING = 30  # It rises by this for each piece, past a line's worth, that left its core unchanged.

SAFE_SHARE = 0.07  # Each leading safe stacking keeps this share of the beam, whatever it scores.
CLOSING_SHARE = 0.15  # So does each stacking that could end the game soonest.
SIMPLE_FIRST = 8  # In a hard row, a stacking with several picture rows gets 1/8 of a share.

_INDEX_BITS = 24
_WORST_SCORE = 0xFFFF


def distinct(states: States, salt: int) -> Ints:
    """One of each state, shuffled by `salt`."""
    hashes = (states.hashes(salt) >> _INDEX_BITS + 1).astype(np.intp)
    by_hash = stable_argsort(hashes)
    return by_hash[_starts(hashes[by_hash])]


def handicapped(scores: Ints, cores: Ints, idle: Ints, target: Target) -> Ints:
    """Scores from 0 up, raised where a state only rearranges scaffolding over a known core."""
    scores = np.minimum(scores - scores.min(), _WORST_SCORE)
    handicaps = doublings(ranks_within(cores, scores), SAME_CORE)
    handicaps += IDLING * np.maximum(0, idle - target.width // 4)
    raised: Ints = np.minimum(scores + handicaps, _WORST_SCORE)
    return raised


def select(
    scores: Ints, states: States, target: Target, width: int, leading: int, hard: bool
) -> Ints:
    """The `width` states to keep. Those with `leading` rows done or more are in the lead."""
    endings = _endings(states, target)
    ranks = ranks_within(endings << 16 | states.stacking, scores)
    if hard:  # The score has been wrong about this row, so share the beam out among the stackings.
        keys = 1 + ranks * np.where(np.bitwise_count(states.labels) > 1, SIMPLE_FIRST, 1)
    else:
        keys = 1 + scores + doublings(ranks, SAME_STACKING)
    keys[states.safe & (states.done >= leading) & (ranks < width * SAFE_SHARE)] = 0
    keys[(endings == 1) & (ranks < width * CLOSING_SHARE)] = 0
    return stable_argsort(keys << 16 | scores)[:width]


def _endings(states: States, target: Target) -> Ints:
    """0 before the last row opens; then 1 for the soonest end, 2 for the next one…"""
    endings = np.zeros(states.size, np.intp)
    closing = np.flatnonzero(states.picture_rows == target.height)
    if closing.size:
        cells = count(states.take(closing).empty(target))
        endings[closing] = 1 + (cells - cells.min()) // lcm(4, target.width)
    return endings


def ranks_within(groups: Ints, scores: Ints) -> Ints:
    """Each state's place by score within its group, from 0."""
    ranked, places = stable_argsort(groups << 16 | scores), np.arange(len(scores))
    ranks = np.empty_like(places)
    ranks[ranked] = places - np.maximum.accumulate(places * _starts(groups[ranked]))
    return ranks


def stable_argsort(keys: Ints) -> Ints:
    """Sorting the keys with their index attached is several times as fast as numpy's own."""
    return np.sort(keys << _INDEX_BITS | np.arange(len(keys))) & (1 << _INDEX_BITS) - 1


def _starts(rising: Ints) -> Flags:
    """Which items differ from the one before."""
    return np.concatenate(([True], rising[1:] != rising[:-1]))


def doublings(ranks: Ints, step: int) -> Ints:
    """step × log2(rank + 1), in whole numbers so that machines cannot round it apart."""
    return _doublings_by_rank(step).take(ranks, mode="clip")


@cache
def _doublings_by_rank(step: int) -> Ints:
    return np.array([((rank + 1) ** step).bit_length() for rank in range(2048)])
