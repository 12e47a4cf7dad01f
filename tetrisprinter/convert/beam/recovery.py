"""From the first row to the last, whatever the search does: what to do when it stalls."""

from collections.abc import Callable, Iterator
from functools import partial

from tetrisprinter.convert.beam.construct import construct_row
from tetrisprinter.convert.beam.search import Beam, Placement, Search
from tetrisprinter.convert.beam.target import Target

WIDER = 4
RETRIES = 6  # For a whole picture. One that stalls more often would take minutes.
ROWS_BACK = 2  # The trouble in a row often starts with the scaffolding left by the one before.


def print_target(
    target: Target, width: int, seed: int, tick: Callable[[int], None]
) -> list[Placement]:
    """The drops that print `target`. Raises NoWay only if it has more than three fixed colors."""
    placements: list[Placement] = []
    done, retries = 0, iter(range(RETRIES, 0, -1))
    while done < target.height:
        saved = [Beam.clean(target, done)]
        if end := _advance(Search(target, seed, tick), saved, width, retries):
            return placements + end.placements()
        stalled = min(saved[-1].lead, target.height - 1)
        # Construction needs a well without scaffolding, so end the picture short of the stall.
        for height in range(stalled, done, -1):
            search = Search(target.cut(height), seed, tick)
            if end := _advance(search, _back_from(saved, height), width, retries):
                placements += end.placements()
                done = height
                break
        # Going on past the stall means that no row is searched again and again.
        for row in range(done, stalled + 1):
            placements += construct_row(target, row, partial(tick, row))
        done = stalled + 1
    return placements


def search_through(search: Search, width: int) -> Beam | None:
    """The beam that finishes the picture from an empty well, if the search finds one."""
    return _advance(search, [Beam.clean(search.target, 0)], width, iter(range(RETRIES, 0, -1)))


def _advance(search: Search, saved: list[Beam], width: int, retries: Iterator[int]) -> Beam | None:
    """Search on from the last saved beam, saving one for each row. Retry each stall once, wider."""
    retried = -1
    while True:
        beam = saved[-1]
        widened = beam.lead <= retried
        for beam in search.run(saved[-1], width * WIDER if widened else width):
            if beam.lead > saved[-1].lead:
                saved.append(beam)
                if widened and beam.lead > retried and not beam.finished(search.target):
                    break
        else:
            if beam.finished(search.target):
                return beam
            if widened or not next(retries, 0):
                return None
            retried = beam.lead
            saved[:] = _back_from(saved, retried)


def _back_from(saved: list[Beam], row: int) -> list[Beam]:
    return [beam for beam in saved if beam.lead <= row - ROWS_BACK] or saved[:1]
