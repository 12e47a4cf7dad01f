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
from tetrisprinter.convert.beam.inks import (
    ALWAYS_FIXED,
    MOST_FIXED,
    picture_left,
    targets_for,
    well_width,
)
from tetrisprinter.convert.beam.recovery import print_target
from tetrisprinter.convert.job import Job
from tetrisprinter.convert.paint import finish_plan
from tetrisprinter.errors import PrinterError
from tetrisprinter.game import ARTICLE_WIDTH, Plan
from tetrisprinter.sprite.model import Sprite

# By effort: the states kept in the standard well, and in the widest.
BEAM_WIDTHS = {"fast": (12, 10), "normal": (110, 22), "best": (800, 80)}
SHARINGS = 8  # The ways to share out fixed colors that are tried before giving up.

_ALTERNATIVES = f"leave out --fixed-colors to paint the pieces, or add --colors {ALWAYS_FIXED}"


def plan_for(sprite: Sprite, job: Job) -> Plan:
    colors = len(sprite.palette)
    if job.fixed_colors and colors > MOST_FIXED:
        cause = f"the sprite has {colors} colors, and fixed colors allow {MOST_FIXED}"
        raise PrinterError(cause, _ALTERNATIVES)
    painted = colors > ALWAYS_FIXED and not job.fixed_colors
    width = beam_width(job.effort, well_width(sprite))

    def tick(done: int) -> None:
        job.progress(done, sprite.height)

    for target in islice(targets_for(sprite, painted), SHARINGS):
        try:
            placements = print_target(target, width, job.seed, tick)
        except NoWay:
            continue
        tick(sprite.height)
        moves = [shape.move_to(left, target.width) for shape, left in placements]
        return finish_plan(sprite, target.width, picture_left(sprite), moves, target.piece_inks)
    raise PrinterError(f"no way was found to print its {colors} colors fixed", _ALTERNATIVES)


def beam_width(effort: str, columns: int) -> int:
    """A wider well takes more pieces a row, so a narrower beam keeps the time in bounds."""
    standard, widest = BEAM_WIDTHS[effort]
    return max(widest, standard * ARTICLE_WIDTH**2 // columns**2)
