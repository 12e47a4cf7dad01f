"""One beam search: a piece at a time, keeping the best few states of every kind."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.beam.bits import Flags, Ints, count
from tetrisprinter.convert.beam.dead_ends import alive
from tetrisprinter.convert.beam.moves import Drops, drops_from, play
from tetrisprinter.convert.beam.score import Scorer
from tetrisprinter.convert.beam.states import States
from tetrisprinter.convert.beam.target import Target
from tetrisprinter.game import SHAPES, Shape

Placement = tuple[Shape, int]  # A shape, and the column of its left side.

CROWDING = 40  # What a state's score gains each time that its rank in its layout doubles.
SAFE_SHARE = 0.07  # Of the beam, what each leading safe layout keeps whatever its scores.
CLOSING_SHARE = 0.15  # The same for each layout that could end the game soonest.
LAG = 2 / 3  # Pieces, for each column of the well, that a state may trail the lead.
SPLIT = 8
OVERDUE = 2  # Pieces, for each column, after which a row counts as hard.
PATIENCE = 7  # Pieces, for each column, that may pass without a finished row.

_INDEX_BITS = 24
_WORST_SCORE = 0xFFFF


class Trail(NamedTuple):
    """For each state of a beam: its parent in the beam before, and the drop that led from it."""

    before: "Trail | None"
    parent: NDArray[np.uint16]
    shape: NDArray[np.uint16]
    left: NDArray[np.uint16]


class Beam(NamedTuple):
    """States that all took the same number of pieces."""

    states: States
    trail: Trail | None
    pieces: int
    # Each number of rows that a safe state has finished, and the pieces that it took, in order.
    leads: tuple[tuple[int, int], ...]

    @classmethod
    def clean(cls, target: Target, done: int) -> "Beam":
        return cls(States.clean(target, done), None, 0, ((done, 0),))

    @property
    def lead(self) -> int:
        return self.leads[-1][0]

    @property
    def waited(self) -> int:
        return self.pieces - self.leads[-1][1]

    def finished(self, target: Target) -> bool:
        return bool(self.states.finished(target)[0])

    def placements(self) -> list[Placement]:
        """The drops that led to the first state."""
        found, index, trail = [], 0, self.trail
        while trail is not None:
            found.append((SHAPES[trail.shape[index]], int(trail.left[index])))
            index, trail = trail.parent[index], trail.before
        return found[::-1]


class Search:
    """`salt` breaks ties, and `tick` gets the rows finished before every piece."""

    def __init__(self, target: Target, salt: int, tick: Callable[[int], None]) -> None:
        self.target, self.salt, self.tick = target, salt, tick
        self.scorer = Scorer(target)

    def run(self, beam: Beam, width: int) -> Iterator[Beam]:
        """Yield the beam after each piece, until it finishes the picture or stalls."""
        while not beam.finished(self.target):
            self.tick(beam.lead)
            states, drops = self.successors(beam)
            if not states.size or beam.waited > PATIENCE * self.target.width:
                return
            leads = beam.leads
            if (lead := int((states.done * states.safe).max())) > beam.lead:
                leads += ((lead, beam.pieces + 1),)
            kept = np.flatnonzero(states.finished(self.target))
            if not kept.size:
                kept = self._select(states, width, beam)
            parent, shape, left, *_ = drops.take(kept)
            trail = Trail(beam.trail, *(part.astype(np.uint16) for part in (parent, shape, left)))
            beam = Beam(states.take(kept), trail, beam.pieces + 1, leads)
            yield beam

    def successors(self, beam: Beam) -> tuple[States, Drops]:
        """The different, living states one piece on, and a drop that leads to each."""
        # A cut-short target can inherit states that have gone past its last row.
        usable = np.flatnonzero(
            (beam.states.done >= self._lead_before(beam, LAG))
            & (beam.states.picture_rows <= self.target.height)
        )
        parents = beam.states.take(usable)
        drops = drops_from(parents, self.target)
        if not drops.parent.size:
            return parents.take(drops.parent), drops
        states = play(parents, drops, self.target)
        hashes = (states.hashes(self.salt) >> _INDEX_BITS + 1).astype(np.intp)
        by_hash = _order(hashes)
        chosen = by_hash[_starts(hashes[by_hash])]
        chosen = chosen[alive(states.take(chosen), self.target)]
        drops = drops.take(chosen)
        return states.take(chosen), drops._replace(parent=usable[drops.parent])

    def _select(self, states: States, width: int, beam: Beam) -> Ints:
        """Choose by score, but let no layout crowd the others out, and keep safe ways on."""
        scores = self.scorer.score(states)
        scores = np.minimum(scores - scores.min(), _WORST_SCORE)
        endings = self._endings(states)
        groups = endings << 16 | states.layout
        order = _order(groups << 16 | scores)
        places = np.arange(states.size)
        ranks = np.empty_like(places)
        ranks[order] = places - np.maximum.accumulate(places * _starts(groups[order]))
        keys = 1 + scores + _crowding(width).take(ranks, mode="clip")
        if beam.waited > OVERDUE * self.target.width:
            # The score has been wrong about this row. Share the beam out, simple layouts first.
            keys = 1 + ranks * np.where(np.bitwise_count(states.labels) > 1, SPLIT, 1)
        trailing = self._lead_before(beam, LAG / 2)
        keys[states.safe & (states.done >= trailing) & (ranks < width * SAFE_SHARE)] = 0
        keys[(endings == 1) & (ranks < width * CLOSING_SHARE)] = 0
        return _order(keys << 16 | scores)[:width]

    def _endings(self, states: States) -> Ints:
        """0 before the last row opens; then 1 for the soonest end, 2 for four lines more…"""
        endings = np.zeros(states.size, np.intp)
        closing = np.flatnonzero(states.picture_rows == self.target.height)
        if closing.size:
            cells = count(states.take(closing).empty(self.target))
            endings[closing] = 1 + (cells - cells.min()) // (4 * self.target.width)
        return endings

    def _lead_before(self, beam: Beam, lag: float) -> int:
        """The lead as it was `lag` pieces a column ago."""
        then = beam.pieces - lag * self.target.width
        return next((rows for rows, at in reversed(beam.leads) if at <= then), beam.leads[0][0])


def _order(keys: Ints) -> Ints:
    """A stable argsort. Sorting keys with their index attached is several times as fast."""
    return np.sort(keys << _INDEX_BITS | np.arange(len(keys))) & (1 << _INDEX_BITS) - 1


def _starts(ordered: Ints) -> Flags:
    """Which items differ from the one before."""
    return np.concatenate(([True], ordered[1:] != ordered[:-1]))


@cache
def _crowding(width: int) -> Ints:
    """CROWDING × log2(rank + 1), in whole numbers so that machines cannot round it apart."""
    return np.array([((rank + 1) ** CROWDING).bit_length() for rank in range(width + 1)])
