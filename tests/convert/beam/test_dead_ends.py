"""Pruning, against known answers and against a search without it."""

import numpy as np
import pytest
from boards import board, children, target_of

from tetrisprinter.convert.beam.dead_ends import alive
from tetrisprinter.convert.beam.moves import drops_from, play
from tetrisprinter.convert.beam.search import Beam, Search
from tetrisprinter.convert.beam.states import States


@pytest.mark.parametrize(
    ("dead", "living"),
    [
        ("P   A\nS #...#####", "P   a\nS #...#####"),  # A gap under a pixel.
        ("P A\nS ####...##", "P A\nS ###....##"),  # A pocket that does not divide by 4.
        ("P A\nS ####...##", "P A    a\nS ####...##"),  # The same, unless it has an outlet.
        ("S #.#######\n" * 3 + "= A A", "S #.#######\n" * 2 + "= A A"),  # Too deep for a hook.
        ("S #.#######\n" * 3 + "= A A", "S #.#######\n" * 3 + "= AAA"),
    ],
)
def test_a_dead_end_is_told_from_its_living_twin(dead, living):
    assert [alive(*board(drawing, 9))[0] for drawing in (dead, living)] == [False, True]


@pytest.mark.parametrize("rows", [[" a a", "  b", " aa"], ["  a", "  a"], [" aba ", " a a "]])
def test_no_state_on_a_way_to_the_finish_is_pruned(rows):
    target = target_of(rows, 5)
    layers = [States.clean(target, 0)]
    for _ in range(5):
        layers.append(children(layers[-1], target)[0])
    finishing, ways = np.zeros(0, np.uint64), 0
    for states in reversed(layers):
        can_finish = states.finished(target)
        if finishing.size:
            forks, drops = drops_from(states, target)
            can_finish[drops.parent[np.isin(play(forks, drops, target).hashes(0), finishing)]] = (
                True
            )
        assert alive(states, target)[can_finish].all()
        finishing, ways = states.hashes(0)[can_finish], ways + can_finish.sum()
    assert ways > 5


def test_the_search_keeps_no_dead_state():
    target = target_of([" a a", "  b"], 5)
    search = Search(target, 0, lambda done: None)
    beams = list(search.run(Beam.clean(target, 0), 100))
    assert all(alive(beam.states, target).all() for beam in beams)
    assert not alive(children(beams[1].states, target)[0], target).all()
