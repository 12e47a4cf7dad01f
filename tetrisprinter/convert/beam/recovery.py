"""From the first row to the last: when the search stalls, it goes back and looks wider."""

from math import inf

from tetrisprinter.convert.beam.search import Beam, Search

WIDER = 4
WIDEST_RETRY = 800
RETRIES = 4  # A picture that stalls more often than this is better left to another planner.
ROWS_BACK = 2  # The trouble in a row often starts with the scaffolding left by the one before.


def search_through(search: Search, width: int, retries: int = RETRIES) -> Beam | None:
    """The beam that finishes the picture from an empty well, if one is found.

    Each stall is retried once, with a wider beam until it is past that row.
    """
    saved = [Beam.clean(search.target, 0)]  # The first beam to reach each row.
    while not saved[-1].finished(search.target):
        if _run_on(search, saved, width):
            break
        stalled_at = saved[-1].lead
        if not retries:
            return None
        retries -= 1
        saved[1:] = [beam for beam in saved[1:] if beam.lead <= stalled_at - ROWS_BACK]
        if not _run_on(search, saved, max(width, min(WIDER * width, WIDEST_RETRY)), stalled_at):
            return None
    return saved[-1]


def _run_on(search: Search, saved: list[Beam], width: int, past_row: float = inf) -> bool:
    """Search on from the last saved beam. Say whether it got past that row, or to the end."""
    for beam in search.run(saved[-1], width):
        finished = beam.finished(search.target)
        if finished or beam.lead > saved[-1].lead:
            saved.append(beam)
        if finished or beam.lead > past_row:
            return True
    return False
