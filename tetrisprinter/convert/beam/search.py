"""One beam search: a piece at a time, keeping the best few states of every kind."""

from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.beam.bits import Ints
from tetrisprinter.convert.beam.dead_ends import alive
from tetrisprinter.convert.beam.moves import Candidates, drops_from, play
from tetrisprinter.convert.beam.score import Scorer, stored_weights
from tetrisprinter.convert.beam.selection import distinct, handicapped, select
from tetrisprinter.convert.beam.shortlist import Glance
from tetrisprinter.convert.beam.states import States
from tetrisprinter.convert.beam.target import Target
from tetrisprinter.convert.placing import Placement
from tetrisprinter.game import SHAPES

# These three are counted in pieces for each column of the well.
LAG = 2 / 3  # A state may trail the lead by this much.
OVERDUE = 2  # A row that takes longer than this is hard.
PATIENCE = 7  # When a row takes longer than this, the search has stalled.

SHORTLIST = 5  # This many drops are played for each place in the beam.
HARD = 2  # In a hard row, the shortlist is this many times as long.

WORK_A_STEP = 1000  # A step with no states takes as long as this many more states would.
WORK_A_PLACE = 4  # The states that a step looks at for each place in the beam, on average.


class Ancestry(NamedTuple):
    """For each state of a beam: its parent in the beam before, and the drop that led from it."""

    before: "Ancestry | None"
    parent: NDArray[np.uint16]
    shape: NDArray[np.uint16]
    left: NDArray[np.uint16]


class Beam(NamedTuple):
    """States that all took the same number of pieces."""

    states: States
    scores: Ints
    cores: Ints
    idle: Ints  # For each state, the pieces since its core last changed.
    ancestry: Ancestry | None
    pieces: int
    # Each number of rows that a safe state has finished, and the pieces that it took.
    leads: tuple[tuple[int, int], ...]

    @classmethod
    def clean(cls, target: Target, done: int) -> "Beam":
        return cls.starting(States.clean(target, done), target)

    @classmethod
    def starting(cls, state: States, target: Target) -> "Beam":
        zero = np.zeros(1, np.intp)
        return cls(state, zero, state.cores(target), zero, None, 0, ((int(state.done[0]), 0),))

    @property
    def lead(self) -> int:
        return self.leads[-1][0]

    @property
    def waited(self) -> int:
        return self.pieces - self.leads[-1][1]

    def lead_before(self, pieces: float) -> int:
        """The lead as it was that many pieces ago."""
        then = self.pieces - pieces
        return next((rows for rows, at in reversed(self.leads) if at <= then), self.leads[0][0])

    def finished(self, target: Target) -> bool:
        return bool(self.states.finished(target)[0])

    def placements(self) -> list[Placement]:
        """The drops that led to the first state."""
        found, index, ancestry = [], 0, self.ancestry
        while ancestry is not None:
            found.append((SHAPES[ancestry.shape[index]], int(ancestry.left[index])))
            index, ancestry = ancestry.parent[index], ancestry.before
        return found[::-1]

    def agreed(self) -> int:
        """How many of their first drops all the states have in common."""
        states = np.arange(self.states.size, dtype=np.uint16)
        pieces, ancestry = self.pieces, self.ancestry
        while ancestry is not None and (states != states[0]).any():
            states, pieces, ancestry = ancestry.parent[states], pieces - 1, ancestry.before
        return pieces

    def only(self, index: int) -> "Beam":
        """The beam with no other state than this one."""
        one = np.array([index])
        assert self.ancestry
        before, parent, shape, left = self.ancestry
        ancestry = Ancestry(before, parent[one], shape[one], left[one])
        figures = self.scores[one], self.cores[one], self.idle[one]
        return Beam(self.states.take(one), *figures, ancestry, self.pieces, self.leads[:1])


class Search:
    """`salt` breaks ties, and `tick` gets the rows finished before every piece.

    `work` counts the states looked at, in all its runs. Past `budget`, every run stalls.
    """

    def __init__(
        self, target: Target, salt: int, tick: Callable[[int], None], budget: float = inf
    ) -> None:
        self.target, self.salt, self.tick, self.budget = target, salt, tick, budget
        self.work = 0
        self.scorer = Scorer(target)
        self.shortlist = SHORTLIST

    def run(self, beam: Beam, width: int) -> Iterator[Beam]:
        """Yield the beam after each piece, until it finishes the picture or stalls."""
        while not beam.finished(self.target):
            self.tick(beam.lead)
            if beam.waited > PATIENCE * self.target.width or self.work > self.budget:
                return
            most = width * self.shortlist * (HARD if self._hard(beam) else 1)
            states, drops = self.successors(beam, most)
            self.work += WORK_A_STEP + states.size
            if not states.size:
                return
            beam = self._narrowed(beam, states, drops, width)
            yield beam

    def successors(self, beam: Beam, most: int) -> tuple[States, Candidates]:
        """The different, living states after the `most` likeliest drops, with a drop for each."""
        usable = np.flatnonzero(beam.states.done >= beam.lead_before(LAG * self.target.width))
        parents = beam.states.take(usable)
        forks, drops = drops_from(parents, self.target)
        if not drops.parent.size:
            return parents.take(drops.parent), drops
        if drops.parent.size > most:
            glance = Glance(self.target, parents, beam.scores[usable], forks, drops)
            drops = drops.take(glance.best(stored_weights("shortlist"), most))
        states = play(forks, drops, self.target)
        chosen = distinct(states, self.salt)
        chosen = chosen[alive(states.take(chosen), self.target)]
        drops = drops.take(chosen)
        return states.take(chosen), drops._replace(parent=usable[drops.parent])

    def _hard(self, beam: Beam) -> bool:
        return beam.waited > OVERDUE * self.target.width

    def _narrowed(self, beam: Beam, states: States, drops: Candidates, width: int) -> Beam:
        """The next beam: those of its successors that finish, or else the `width` to keep."""
        target, leads = self.target, beam.leads
        if (lead := int((states.done * states.safe).max())) > beam.lead:
            leads += ((lead, beam.pieces + 1),)
        cores = states.cores(target)
        idle = (beam.idle[drops.parent] + 1) * (cores == beam.cores[drops.parent])
        scores = self.scorer.score(states)
        kept = np.flatnonzero(states.finished(target))
        if not kept.size:
            keys = handicapped(scores, cores, idle, target)
            leading = beam.lead_before(LAG / 2 * target.width)
            kept = select(keys, states, target, width, leading, self._hard(beam))
        parent, _, shape, left, _ = (part.astype(np.uint16) for part in drops.take(kept))
        ancestry = Ancestry(beam.ancestry, parent, shape, left)
        states, pieces = states.take(kept), beam.pieces + 1
        return Beam(states, scores[kept], cores[kept], idle[kept], ancestry, pieces, leads)
