"""Planning for the NES's own well, 10×20, which cannot grow.

The beam tries the NES's color groups, then other fixed colors, then painted pieces, each within a
budget. If all fail, stored moves print the picture two squares at a time.
"""

from collections.abc import Iterator
from itertools import islice

from tetrisprinter.convert.beam.race import search_through
from tetrisprinter.convert.beam.search import Search
from tetrisprinter.convert.beam.target import Target
from tetrisprinter.convert.job import Job, Print
from tetrisprinter.convert.nes_well.pairs import by_pairs
from tetrisprinter.convert.paint import Painter
from tetrisprinter.convert.placing import Inks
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


def plan_for(sprite: Sprite, job: Job) -> Print:
    """The sprite must have been through `fit_nes_well`."""
    painter = Painter(sprite, NES_WIDTH, job)
    spent, tick = 0, lambda done: job.progress(done, sprite.height)
    for sharing, limit in _attempts(sprite, painter.inks, job):
        if (budget := BUDGET * limit // _ALL - spent) > 0:
            search = Search(
                Target(painter.inks, sharing, NES_HEIGHT), job.options.seed, tick, budget
            )
            if end := search_through(search, BEAM_WIDTHS[job.options.effort], painter=painter):
                return painter.finish(end.placements(), sharing)
            spent += search.work
    if job.options.fixed_colors:
        raise no_sharing_works(sprite)
    return painter.finish(by_pairs(painter.inks), None)


def color_note(plan: Plan) -> str:
    """Say how a plan's pieces get their colors."""
    if plan.is_painted:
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
