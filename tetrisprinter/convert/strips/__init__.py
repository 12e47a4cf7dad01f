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

    target  the picture            order        the order of a tiling's drops
    strip   its rows and prices    search       which strips to lay, and with which sharing
    sweep   its cheapest tiling    effort       how hard to search
                                   last_resort  how to go on when no strip fits
"""

from contextlib import suppress

from tetrisprinter.convert.job import Job
from tetrisprinter.convert.paint import Painter
from tetrisprinter.convert.placing import well_width
from tetrisprinter.convert.sharing import is_painted, no_sharing_works
from tetrisprinter.convert.strips.effort import EFFORTS
from tetrisprinter.convert.strips.last_resort import NoWay
from tetrisprinter.convert.strips.search import Meter, Search, ranked_sharings
from tetrisprinter.convert.strips.strip import Ledge
from tetrisprinter.convert.strips.target import Target
from tetrisprinter.game import Plan
from tetrisprinter.sprite.model import Sprite


def plan_for(sprite: Sprite, job: Job) -> Plan:
    """Plan a sprite in the middle of the narrowest well that suits it."""
    painter = Painter(sprite, well_width(sprite), job)
    inks, seed = painter.inks, job.options.seed
    effort, meter = EFFORTS[job.options.effort], Meter(job.progress, sprite.height)
    meter.expect(len(effort.breadths) * len(inks))

    def plan_to(ledge: Ledge) -> Plan:
        placements = [(drop.shape, drop.left) for drop in ledge.all_drops()]
        return painter.plan(placements, ledge.target.sharing, tick=meter.tick)

    # With several searches, no move is settled until the last one ends.
    settle = (lambda ledge: painter.settle(plan_to(ledge))) if len(effort.breadths) == 1 else None
    ways = [None] if is_painted(sprite, job) else ranked_sharings(inks, effort, seed, meter)
    for sharing in ways:
        searches = (Search(Target(inks, sharing), each, seed, meter) for each in effort.breadths)
        with suppress(NoWay):
            ends = [search.run(len(inks), settle) for search in searches]
            meter.finish()
            return plan_to(min(ends, key=lambda ledge: ledge.lines))
    raise no_sharing_works(sprite)
