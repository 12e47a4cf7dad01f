"""The strips planner: any picture, in any well, in time linear in its pixels."""

from itertools import islice
from math import gcd

from tetrisprinter.convert.job import Job
from tetrisprinter.convert.paint import finish_plan
from tetrisprinter.convert.placing import EMPTY, picture_left, well_inks, well_width
from tetrisprinter.convert.sharing import Sharing, is_painted, no_sharing_works, sharings
from tetrisprinter.convert.strips.last_resort import NoWay
from tetrisprinter.convert.strips.order import print_order
from tetrisprinter.convert.strips.search import Breadth, search
from tetrisprinter.convert.strips.stage import Stage
from tetrisprinter.convert.strips.strip import Layout
from tetrisprinter.convert.strips.target import Target
from tetrisprinter.game import Move, Plan
from tetrisprinter.sprite.model import Sprite

__all__ = ["NoWay", "moves_for", "plan_for"]

_LAYOUTS = [Layout(x) for x in ["Pp", "PPp", "PSp", "PSPp", "PSSp", "PSSPp", "PSSSp", "PSSSPp"]]
BREADTHS = {
    "fast": Breadth(_LAYOUTS[:-1], 1),
    "normal": Breadth(_LAYOUTS, 2),
    "best": Breadth(_LAYOUTS, 4, 3),
}


def plan_for(sprite: Sprite, job: Job) -> Plan:
    width = well_width(sprite)
    left = picture_left(sprite, width)
    inks = well_inks(sprite, width, left)
    for sharing in [None] if is_painted(sprite, job) else islice(sharings(inks), 8):
        try:
            moves = moves_for(sprite, width, left, sharing, job)
        except NoWay:
            continue
        return finish_plan(sprite, width, left, moves, sharing)
    raise no_sharing_works(sprite)


def moves_for(
    sprite: Sprite, width: int, left: int, piece_colors: Sharing | None, job: Job
) -> list[Move]:
    """Unpainted moves that leave the sprite, from column `left`, in a well of `width`."""
    inks = well_inks(sprite, width, left)
    filled = inks != EMPTY
    if filled.sum() % gcd(width, 4) or filled.all(axis=1).any() or not filled.any(axis=1).all():
        raise NoWay
    ends: list[Stage] = search(
        [Target(inks, piece_colors)],
        BREADTHS[job.effort],
        job.seed,
        lambda row: job.progress(row, sprite.height),
    )
    if not ends:
        raise NoWay
    job.progress(sprite.height, sprite.height)
    return [drop.shape.move_to(drop.left, width) for drop in print_order(ends[0].tilings())]
