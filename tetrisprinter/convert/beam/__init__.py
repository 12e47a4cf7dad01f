"""The beam planner: any picture, in few pieces.

Every dropped cell either stays in the picture or is cleared, so
`pieces = (pixels + width × lines) / 4`, and the whole task is to clear few lines. The planner
drops one piece at a time into up to 8 working rows, each labelled as the picture's next row or
as scaffolding that must be cleared:

    scaffolding   # # # # . . . . . . .      #  a square that will be cleared
    picture           A A b b a              A  a pixel in place    b  a missing pixel
    scaffolding   # # # # # # . . # # #      .  a gap
    finished          A B B B A A            Only the top finished row matters, as support.

A piece may reach into a picture row from below or from above, so one line often serves two
picture rows. Platforms and emitters are not built in: they turn up where they pay.

These always hold:
- A state comes only from real straight drops, and a square in a picture row has that pixel's color.
- All states of a beam took the same number of pieces, so the first to finish is the shortest.
- Budgets count states and pieces, and scores are whole numbers, so a plan repeats on any machine.

    inks        sprite → Target          target, states, bits   the tables and arrays
    moves       a state's successors     dead_ends              those that cannot finish
    features    what is counted          score                  what that is worth
    search      which states stay        recovery, construct    what happens on a stall
    paint       drops → Plan
"""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from tetrisprinter.convert.beam.construct import NoWay
from tetrisprinter.convert.beam.inks import ALWAYS_FIXED, MOST_FIXED, targets_for, well_width
from tetrisprinter.convert.beam.paint import finish_plan
from tetrisprinter.convert.beam.recovery import print_target
from tetrisprinter.convert.beam.search import Placement
from tetrisprinter.convert.beam.target import Target
from tetrisprinter.convert.job import STANDARD_WIDTH, Job
from tetrisprinter.errors import PrinterError
from tetrisprinter.game import Plan
from tetrisprinter.sprite.model import Sprite

WIDTHS = {"fast": 20, "normal": 110, "best": 600}


def plan_for(sprite: Sprite, job: Job) -> Plan:
    colors = len(sprite.palette)
    painted = colors > ALWAYS_FIXED and not job.fixed_colors
    width = max(8, WIDTHS[job.effort] * STANDARD_WIDTH // well_width(sprite))
    for target in islice(targets_for(sprite, painted), 8):
        try:
            placements = print_target(
                target, width, job.seed, lambda done: job.progress(done, sprite.height)
            )
        except NoWay:
            continue
        return finish_plan(sprite, target, placements)
    raise PrinterError("no way", "x")
