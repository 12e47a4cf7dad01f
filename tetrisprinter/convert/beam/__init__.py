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
    search      a piece at a time        selection              which states stay
    recovery    what a stall leads to    construct              the way that always works
"""

from itertools import islice

from tetrisprinter.convert.beam.construct import NoWay
from tetrisprinter.convert.beam.recovery import print_target
from tetrisprinter.convert.beam.target import Target
from tetrisprinter.convert.job import Job
from tetrisprinter.convert.paint import finish_plan
from tetrisprinter.convert.placing import picture_left, well_inks, well_width
from tetrisprinter.convert.sharing import is_painted, no_sharing_works, sharings
from tetrisprinter.game import ARTICLE_WIDTH, Plan
from tetrisprinter.sprite.model import Sprite

# By effort: the states kept in the standard well, and in the widest.
BEAM_WIDTHS = {"fast": (12, 10), "normal": (110, 22), "best": (800, 80)}
SHARINGS = 8  # The ways to share out fixed colors that are tried before giving up.


def plan_for(sprite: Sprite, job: Job) -> Plan:
    columns = well_width(sprite)
    left = picture_left(sprite, columns)
    inks = well_inks(sprite, columns, left)

    def tick(done: int) -> None:
        job.progress(done, sprite.height)

    for sharing in [None] if is_painted(sprite, job) else islice(sharings(inks), SHARINGS):
        try:
            target = Target(inks, sharing)
            placements = print_target(target, beam_width(job.effort, columns), job.seed, tick)
        except NoWay:
            continue
        tick(sprite.height)
        moves = [shape.move_to(column, columns) for shape, column in placements]
        return finish_plan(sprite, columns, left, moves, sharing)
    raise no_sharing_works(sprite)


def beam_width(effort: str, columns: int) -> int:
    """A wider well takes more pieces a row, so a narrower beam keeps the time in bounds."""
    standard, widest = BEAM_WIDTHS[effort]
    return max(widest, standard * ARTICLE_WIDTH**2 // columns**2)
