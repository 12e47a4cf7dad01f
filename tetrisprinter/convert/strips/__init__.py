"""The strips planner: any picture, in any well, in time linear in its pixels.

A strip is a few rows of the well that are tiled with tetriminos all at once. This one's recipe is
PSSPp:

    p   . o o . . o o o . .      o  a pixel that may be printed now, and is worth something
    P   . n n n n n n n . .      n  a pixel that must be printed now
    S   s s s s s s s s s s      s  scaffolding: every cell is covered, and the line cleared,
    S   s s s s s s s s s s         so that the rows above fall into place
    P   . n # . n n # # . .      #  a pixel that is there already
        . # # # # # # # . .      .  a cell that must stay empty

These always hold:
- Between strips the well is a ledge: finished rows, part of one more, and no scaffolding.
  Only the last resort leaves any, and it clears it all before it hands back.
- A piece's squares in picture rows are pixels of one color, which is the piece's.
- Every piece rests on a cell that is sure to be filled, and a tiling counts only once its pieces
  have an order in which they drop straight into place.
- Budgets count states and columns, and prices are whole numbers, so a plan repeats on any machine.

    band    the picture's rows     order        the order of a tiling's drops
    strip   its rows and prices    search       which strips to lay, and how hard to look
    sweep   its cheapest tiling    last_resort  how to go on when no strip fits
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tetrisprinter.convert.job import Job, Print
from tetrisprinter.convert.paint import Painter
from tetrisprinter.convert.placing import Placement, well_width
from tetrisprinter.convert.sharing import is_painted, no_sharing_works
from tetrisprinter.convert.strips.band import Band, bands_of
from tetrisprinter.convert.strips.last_resort import NoWay
from tetrisprinter.convert.strips.search import EFFORTS, Effort, LedgeSearch, Meter, ranked_sharings
from tetrisprinter.convert.strips.strip import Ledge
from tetrisprinter.sprite.model import Sprite
from tetrisprinter.system.workers import Tell, share_out

_MOST_CORES = 4  # Each takes a process, and its memory.


def plan_for(sprite: Sprite, job: Job) -> Print:
    """Plan a sprite in the middle of the narrowest well that suits it."""
    painter = Painter(sprite, well_width(sprite), job)
    inks, seed, effort = painter.inks, job.options.seed, EFFORTS[job.options.effort]

    def report(rows: int) -> None:
        job.progress(rows // len(effort.breadths), sprite.height)

    def settle(ledge: Ledge) -> None:
        painter.settle(painter.plan(_placements(ledge), ledge.band.sharing))

    race = Meter(lambda _: report(0))
    for sharing in [None] if is_painted(sprite, job) else ranked_sharings(inks, effort, seed, race):
        works = [partial(_plan_band, band, effort, seed) for band in bands_of(inks, sharing)]
        if len(effort.breadths) == 1:  # With several, no move is settled until the last one ends.
            works[0] = partial(works[0], settle=settle)
        with suppress(NoWay):
            parts = share_out(works, min(job.cores, _MOST_CORES), report)
            job.progress(sprite.height, sprite.height)
            return painter.finish([placement for part in parts for placement in part], sharing)
    raise no_sharing_works(sprite)


def _plan_band(
    band: Band, effort: Effort, seed: int, tell: Tell, settle: Callable[[Ledge], None] | None = None
) -> list[Placement]:
    meter = Meter(tell)
    searches = (LedgeSearch(band, breadth, seed, meter) for breadth in effort.breadths)
    ends = [search.run(band.height, settle) for search in searches]
    return _placements(min(ends, key=lambda ledge: ledge.lines))


def _placements(ledge: Ledge) -> list[Placement]:
    return [(drop.shape, drop.left) for drop in ledge.all_drops()]
