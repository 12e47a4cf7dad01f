"""Planning for the NES's own well, 10×20, which cannot grow.

The beam tries the NES's color groups, then other fixed colors, then painted pieces, each within a
budget. If all fail, stored moves print the picture two squares at a time.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from tetrisprinter.convert.beam.recovery import search_through
from tetrisprinter.convert.beam.search import Placement, Search
from tetrisprinter.convert.beam.target import Target
from tetrisprinter.convert.job import Job
from tetrisprinter.convert.nes_well.pairs import by_pairs
from tetrisprinter.convert.paint import finish_plan
from tetrisprinter.convert.placing import Inks, picture_left, well_inks
from tetrisprinter.convert.sharing import (
    ALWAYS_FIXED,
    Sharing,
    is_painted,
    no_sharing_works,
    sharings,
)
from tetrisprinter.game import NES_HEIGHT, NES_WIDTH, Plan
from tetrisprinter.sprite.model import Sprite

NES_GROUPS = ("JS", "LZ", "TOI")  # The types that look alike on the NES.
_NES_SHARES = {1: ("JSLZTOI",), 2: ("JSTOI", "LZ"), 3: NES_GROUPS}

BEAM_WIDTHS = {"fast": 30, "normal": 60, "best": 100}
BUDGET = 620_000  # The work of all searches together: about two seconds.
# In percent, how much of it may be spent by the end of each kind of search.
_NES_COLORS, _FIXED_COLORS, _ALL = 50, 68, 100


def plan_for(sprite: Sprite, job: Job) -> Plan:
    """The sprite must have been through `fit_nes_well`."""
    left = picture_left(sprite, NES_WIDTH)
    inks = well_inks(sprite, NES_WIDTH, left)
    sharing, placements = _search(inks, _attempts(sprite, inks, job), job, sprite.height)
    if not placements and job.options.fixed_colors:
        raise no_sharing_works(sprite)
    moves = [shape.move_to(column, NES_WIDTH) for shape, column in placements or by_pairs(inks)]
    job.progress(sprite.height, sprite.height)
    return replace(finish_plan(sprite, NES_WIDTH, left, moves, sharing), height=NES_HEIGHT)


def color_note(plan: Plan) -> str:
    """Say how a plan's pieces get their colors."""
    if any(move.paint is not None for move in plan.moves):
        return "printed with painted pieces"
    colors = ({plan.palette[plan.piece_colors[piece]] for piece in group} for group in NES_GROUPS)
    if all(len(alike) == 1 for alike in colors):
        return "printed with the NES's own color groups"
    return "printed with fixed colors, but not in the NES's groups"


def _attempts(sprite: Sprite, inks: Inks, job: Job) -> Iterator[tuple[Sharing | None, int]]:
    """Each sharing to try, or None for paint, with the part of the budget that it may reach."""
    if len(sprite.palette) <= ALWAYS_FIXED:
        yield from ((sharing, _NES_COLORS) for sharing in sharings(inks, _NES_SHARES))
    if not is_painted(sprite, job):
        limit = _ALL if job.options.fixed_colors else _FIXED_COLORS
        yield from ((sharing, limit) for sharing in islice(sharings(inks), 12))
    if not job.options.fixed_colors:
        yield None, _ALL


def _search(
    inks: Inks, attempts: Iterable[tuple[Sharing | None, int]], job: Job, rows: int
) -> tuple[Sharing | None, list[Placement]]:
    """The first attempt that finishes, with its drops. There are no drops if none does."""
    spent = 0
    for sharing, limit in attempts:
        if (budget := BUDGET * limit // _ALL - spent) > 0:
            target = Target(inks, sharing, NES_HEIGHT)
            search = Search(target, job.options.seed, lambda done: job.progress(done, rows), budget)
            if end := search_through(search, BEAM_WIDTHS[job.options.effort]):
                return sharing, end.placements()
            spent += search.work
    return None, []
