"""The strips planner: any picture, in any well, in time linear in its pixels.

Every dropped cell either stays in the picture or is cleared, so
`pieces = (pixels + width × lines) / 4`, and the whole task is to clear few lines. A strip is a few
rows of the well that are tiled with tetriminos all at once. This one's recipe is PSSPp:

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

    target, worth    the picture             recipe, strip          a strip's rows and prices
    ledge            the well between        sweep                  its cheapest tiling
    search           which strips to lay     order                  the order of its drops
    effort, budget   how hard to search      last_resort, platform  when no strip fits
    race             which fixed colors      meter                  progress
"""

from math import gcd

from tetrisprinter.convert.job import Job
from tetrisprinter.convert.paint import finish_plan
from tetrisprinter.convert.placing import EMPTY, Inks, picture_left, well_inks, well_width
from tetrisprinter.convert.sharing import Sharing, is_painted, no_sharing_works
from tetrisprinter.convert.strips.effort import EFFORTS, Effort
from tetrisprinter.convert.strips.last_resort import NoWay
from tetrisprinter.convert.strips.meter import Meter
from tetrisprinter.convert.strips.order import print_order
from tetrisprinter.convert.strips.race import ranked_sharings
from tetrisprinter.convert.strips.search import Search
from tetrisprinter.convert.strips.target import Target
from tetrisprinter.game import Move, Plan
from tetrisprinter.sprite.model import Sprite

__all__ = ["NoWay", "moves_for", "plan_for"]


def plan_for(sprite: Sprite, job: Job) -> Plan:
    """Plan a sprite in the middle of the narrowest well that suits it."""
    width = well_width(sprite)
    left = picture_left(sprite, width)
    inks = well_inks(sprite, width, left)
    effort, meter = _set_up(sprite, inks, job)
    painted = is_painted(sprite, job)
    for sharing in [None] if painted else ranked_sharings(inks, effort, job.options.seed, meter):
        try:
            moves = _moves(Target(inks, sharing), effort, job.options.seed, meter)
        except NoWay:
            continue
        return finish_plan(sprite, width, left, moves, sharing, meter.tick)
    raise no_sharing_works(sprite)


def moves_for(
    sprite: Sprite, width: int, left: int, piece_colors: Sharing | None, job: Job
) -> list[Move]:
    """Unpainted moves that leave the sprite, from column `left`, in a well of `width`.

    Raises NoWay if Tetris cannot leave those squares, or no way is found with `piece_colors`.
    """
    inks = well_inks(sprite, width, left)
    squares = (inks != EMPTY).sum(axis=1)
    # Pieces bring four squares and lines take `width`. No row that stays is empty or full.
    if squares.sum() % gcd(width, 4) or squares.min() == 0 or squares.max() == width:
        raise NoWay
    effort, meter = _set_up(sprite, inks, job)
    return _moves(Target(inks, piece_colors), effort, job.options.seed, meter)


def _set_up(sprite: Sprite, inks: Inks, job: Job) -> tuple[Effort, Meter]:
    effort, meter = EFFORTS[job.options.effort], Meter(job.progress, sprite.height)
    meter.expect(len(effort.breadths) * len(inks))
    return effort, meter


def _moves(target: Target, effort: Effort, seed: int, meter: Meter) -> list[Move]:
    ends = [Search(target, breadth, seed, meter).run(target.height) for breadth in effort.breadths]
    drops = print_order(min(ends, key=lambda ledge: ledge.lines).tilings(), meter.tick)
    meter.finish()
    return [drop.shape.move_to(drop.left, target.width) for drop in drops]
