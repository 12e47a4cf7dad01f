"""The shortlist, the score and the selection."""

import numpy as np
from boards import board, children, target_of

from tetrisprinter.convert.beam.moves import drops_from, play
from tetrisprinter.convert.beam.score import Scorer, stored_weights
from tetrisprinter.convert.beam.search import SHORTLIST, Beam, Search
from tetrisprinter.convert.beam.selection import distinct, doublings, ranks_within, select
from tetrisprinter.convert.beam.shortlist import Glance
from tetrisprinter.convert.beam.states import States
from tetrisprinter.game import SHAPES

BOARD = """
    S ##...#.##
    P  AAbA a
"""


def test_a_glance_counts_the_cells_around_a_piece():
    states, target = board(BOARD, 9)
    forks, drops = drops_from(states, target)
    flat_t = (drops.shape == [(s.piece, s.turn) for s in SHAPES].index(("T", 0))) & (
        drops.left == 2
    )
    glance = Glance(target, states, np.zeros(1, int), forks, drops.take(np.flatnonzero(flat_t)))
    counts = {"gap, in": 3, "lone pixel, in": 1, "gap ending a run, in": 1, "gap, left": 0}
    counts |= {"air, over": 3, "picture row, flank": 2, "picture row, right": 1, "floor, in": 3}
    assert {name: glance.feature(name).item() for name in counts} == counts


def test_a_score_is_the_weighted_sum_of_its_counts():
    states, target = board(BOARD, 9, ahead=["  aa"])
    counts = {"gap, anywhere": 4, "gap, in a well": 1, "pixel, anywhere": 2, "runs ahead": 1}
    for name, count in counts.items():
        assert Scorer(target, {"open rows": 100, "gap, by the wall": 7, name: 1}).score(states) == [
            100 + count
        ]


def test_the_shortlist_holds_most_of_what_the_beam_would_keep():
    target = target_of(["    abbbaaccab", "   aabbbbaaccaa", "     aaabbaaa"], 21)
    search, width = Search(target, 0, lambda done: None), 20
    search.shortlist, before, found = 1000, Beam.clean(target, 0), []
    for _, beam in zip(range(20), search.run(before, width), strict=False):
        forks, drops = drops_from(before.states, target)
        glance = Glance(target, before.states, before.scores, forks, drops)
        listed = drops.take(glance.best(stored_weights("shortlist"), SHORTLIST * width))
        found += list(np.isin(beam.states.hashes(0), play(forks, listed, target).hashes(0)))
        before = beam
    assert np.mean(found) > 0.7  # By chance it would be about a fifth.


def test_one_of_each_state_is_kept_in_an_order_that_the_seed_chooses():
    states = children(*board(BOARD, 9))[0]
    twice = States(*(np.concatenate([part, part]) for part in states))
    one, other = (distinct(twice, seed).tolist() for seed in (0, 1))
    assert sorted(one) == sorted(other) == list(range(states.size))
    assert one != other


def test_ranks_are_counted_within_groups_and_ties_keep_their_order():
    groups, scores = np.array([7, 3, 7, 7, 3]), np.array([9, 5, 2, 9, 1])
    assert ranks_within(groups, scores).tolist() == [1, 1, 0, 2, 0]
    assert doublings(np.array([0, 1, 3, 7]), 10).tolist() == [1, 11, 21, 31]


def test_a_safe_state_keeps_a_place_whatever_its_score():
    target = target_of(["aa"] * 6, 5)
    states = children(States.clean(target, 0), target)[0]
    scores = 1000 * states.safe
    stackings = len(set(states.stacking[states.safe]))
    kept = select(scores, states, target, stackings + 2, leading=0, hard=False)
    assert states.safe[kept].tolist() == [True] * stackings + [False] * 2
