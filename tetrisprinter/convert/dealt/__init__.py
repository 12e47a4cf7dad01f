"""Printing from dealt pieces: the planner takes the deal in order, and decides where each goes.

needs     what a row of the picture asks of each column
skyline   the well while a row prints, and the drops that can be made in it
score     which skylines are promising, by a fitted network
hints     what that network cannot see
beam      one try at one row
opening   the first pieces, if they cannot lie flush
rows      the tries that make a game
"""

from collections.abc import Iterator
from dataclasses import replace

from tetrisprinter.convert.dealt.beam import RowSearch
from tetrisprinter.convert.dealt.needs import row_needs
from tetrisprinter.convert.dealt.rows import Game
from tetrisprinter.convert.job import EFFORTS, Job
from tetrisprinter.convert.paint import MOST_SCAFFOLDING_ROWS, Painter
from tetrisprinter.convert.placing import Inks, well_width
from tetrisprinter.convert.sharing import ALWAYS_FIXED, Sharing, is_painted, sharings
from tetrisprinter.game import NES_HEIGHT, NES_WIDTH, SPAWN_ROWS, Plan
from tetrisprinter.sprite.model import Sprite
from tetrisprinter.system.errors import PrinterError

BREADTHS = {"fast": 40, "normal": 100, "best": 300}
# The skylines that may be made for each row and each place in the beam. Most rows take about 1,000.
_WORK = 12_000
_FIXED_WORK = 2500  # If paint can follow.
_ROOM = MOST_SCAFFOLDING_ROWS - 10  # The lines that may stand on the picture, if the well can grow.

# Three colors take the NES's own groups, so each has two types that can leave a lone pixel.
SHARES = {1: ("TJZOSLI",), 2: ("JSTO", "LZI"), 3: ("TOI", "JS", "LZ")}


def plan_for(sprite: Sprite, job: Job) -> Plan:
    """The sprite must have been through `as_printed`."""
    options = job.options
    painter = Painter(sprite, NES_WIDTH if options.well else well_width(sprite), job)
    stages, breadth = len(painter.inks) + 1, BREADTHS[options.effort]
    rooms = [NES_HEIGHT - SPAWN_ROWS - row if options.well else _ROOM for row in range(stages)]
    search = RowSearch(options.seed, lambda rows_done: job.progress(rows_done, sprite.height))
    game = Game(search, rooms, breadth)
    # Rows that were printed in fixed colors can be painted as they are, so no work is lost.
    for sharing, work in _colorings(sprite, painter.inks, job):
        if placements := game.play(row_needs(painter.inks, sharing), work * breadth):
            return replace(painter.plan(placements, sharing, tick=search.tick), deal=options.seed)
    remedy = "try another --seed" + " or more --effort" * (options.effort != EFFORTS[-1])
    remedy += ", or leave out --fixed-colors" * options.fixed_colors
    raise PrinterError(f"no way was found to print it from deal {options.seed}", remedy)


def color_note(plan: Plan) -> str:
    painted = any(move.paint is not None for move in plan.moves)
    return f"printed from deal {plan.deal} with {'painted pieces' if painted else 'fixed colors'}"


def _colorings(sprite: Sprite, inks: Inks, job: Job) -> Iterator[tuple[Sharing | None, int]]:
    """Each sharing to try, or None for paint, with the work that it may take."""
    # With one color, paint would make nothing easier.
    may_paint = not job.options.fixed_colors and len(sprite.palette) > 1
    if not is_painted(sprite, job):
        ways = sharings(inks, SHARES) if len(sprite.palette) <= ALWAYS_FIXED else sharings(inks)
        yield next(ways), _FIXED_WORK if may_paint else _WORK
    if may_paint:
        yield None, _WORK
