"""From the first row to the last: the search settles its opening, and goes back when it stalls."""

from itertools import islice
from math import inf

from tetrisprinter.convert.beam.search import Beam, Search
from tetrisprinter.convert.paint import Painter

WIDER = 4
WIDEST_RETRY = 800
RETRIES = 4  # A picture that stalls more often than this is better left to another planner.
ROWS_BACK = 2  # The trouble in a row often starts with the scaffolding left by the one before.

OPENING = 2  # This many drops are chosen for good at the start, so that a viewer need not wait.
FORESIGHT = 14  # They are those that lead to the best state after this many pieces.
ENOUGH_SETTLED = 60  # This many moves take longer to watch than any search takes.


def search_through(
    search: Search, width: int, retries: int = RETRIES, painter: Painter | None = None
) -> Beam | None:
    """The beam that finishes the picture from an empty well, if one is found.

    Each stall is retried once, with a wider beam until it is past that row. With a `painter`, the
    search chooses its opening early, and reports its settled moves.
    """
    climb = _Climb(search, painter)
    climb.save(_opening(search, width) if painter else Beam.clean(search.target, 0))
    while not climb.saved[-1].finished(search.target) and not climb.run_on(width):
        if not retries:
            return None
        retries, stalled_at = retries - 1, climb.saved[-1].lead
        climb.saved = climb.safe()
        if not climb.run_on(max(width, min(WIDER * width, WIDEST_RETRY)), stalled_at):
            return None
    return climb.saved[-1]


class _Climb:
    def __init__(self, search: Search, painter: Painter | None) -> None:
        self._search, self._painter, self._settled = search, painter, 0
        self.saved: list[Beam] = []  # The first beam to reach each row.

    def run_on(self, width: int, past_row: float = inf) -> bool:
        """Search on from the last saved beam. Say whether it got past that row, or to the end."""
        for beam in self._search.run(self.saved[-1], width):
            finished = beam.finished(self._search.target)
            if finished or beam.lead > self.saved[-1].lead:
                self.save(beam)
            if finished or beam.lead > past_row:
                return True
        return False

    def safe(self) -> list[Beam]:
        """The saved beams that no stall will undo."""
        first, *later = self.saved
        return [first, *(beam for beam in later if beam.lead <= later[-1].lead - ROWS_BACK)]

    def save(self, beam: Beam) -> None:
        self.saved.append(beam)
        if self._painter and self._settled < ENOUGH_SETTLED:
            safe, sharing = self.safe()[-1], self._search.target.sharing
            if (agreed := safe.agreed()) > self._settled:
                plan = self._painter.plan(safe.placements(), sharing, safe.states.scaffolding())
                self._painter.settle(plan, agreed)
                self._settled = agreed


def _opening(search: Search, width: int) -> Beam:
    """A beam of one state, a few drops into the game. A very short game is played to its end."""
    empty = Beam.clean(search.target, 0)
    beams = list(islice(search.run(empty, width), FORESIGHT))
    if beams and beams[-1].finished(search.target):
        return beams[-1]
    if len(beams) < FORESIGHT:
        return empty
    index = int(beams[-1].scores.argmin())
    for beam in reversed(beams[OPENING:]):
        assert beam.ancestry
        index = beam.ancestry.parent[index]
    return beams[OPENING - 1].only(index)
