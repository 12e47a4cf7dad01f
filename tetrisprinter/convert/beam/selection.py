"""Which states stay in the beam: the best by score, with room kept for unlike ones.

A state's core is its picture rows and all that lies under them. The rest is easy to finish.
"""

from functools import cache
from math import lcm

import numpy as np

from tetrisprinter.convert.beam.bits import Flags, Ints, count
from tetrisprinter.convert.beam.states import States
from tetrisprinter.convert.beam.target import Target

# What a state's score gains…
SAME_CORE = 60  # each time that its rank doubles among the states with its core;
SAME_STACKING = 40  # each time that it doubles among those with its stacking;
IDLING = 30  # and for each piece, after a line's worth, that has left its core as it was.

SAFE_SHARE = 0.07  # Of the beam, what each leading safe stacking keeps whatever its scores.
CLOSING_SHARE = 0.15  # The same for each stacking that could end the game soonest.
SIMPLE_FIRST = 8  # In a hard row, a stacking with several picture rows gets 1/8 of a share.

_INDEX_BITS = 24
_WORST_SCORE = 0xFFFF


def distinct(states: States, salt: int) -> Ints:
    """One of each state, in an order that `salt` shuffles."""
    hashes = (states.hashes(salt) >> _INDEX_BITS + 1).astype(np.intp)
    by_hash = stable_order(hashes)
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
    return stable_order(keys << 16 | scores)[:width]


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
    order, places = stable_order(groups << 16 | scores), np.arange(len(scores))
    ranks = np.empty_like(places)
    ranks[order] = places - np.maximum.accumulate(places * _starts(groups[order]))
    return ranks


def stable_order(keys: Ints) -> Ints:
    """A stable argsort. Sorting keys with their index attached is several times as fast."""
    return np.sort(keys << _INDEX_BITS | np.arange(len(keys))) & (1 << _INDEX_BITS) - 1


def _starts(ordered: Ints) -> Flags:
    """Which items differ from the one before."""
    return np.concatenate(([True], ordered[1:] != ordered[:-1]))


def doublings(ranks: Ints, step: int) -> Ints:
    """step × log2(rank + 1), in whole numbers so that machines cannot round it apart."""
    return _doublings_by_rank(step).take(ranks, mode="clip")


@cache
def _doublings_by_rank(step: int) -> Ints:
    return np.array([((rank + 1) ** step).bit_length() for rank in range(2048)])
