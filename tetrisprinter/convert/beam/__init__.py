"""The beam planner: a picture in the 21-wide well or the NES's, in few pieces.

It drops one piece at a time into up to 8 working rows, each labelled as the picture's next row or
as scaffolding that must be cleared. A piece may reach into a picture row from below or from above,
so one line often serves two picture rows. `States.text` draws a state like this:

    S ####.......      S  scaffolding      #  a square that will be cleared    .  a gap
    P   AAbba          P  a picture row    A  a pixel in place                 b  a missing pixel
    S ######..###
    =   ABBBAA         =  the top finished row. Only that one matters, as support.

The invariants, each with the file that keeps it:

    1  A state comes only from straight drops that the rules allow.                   moves
    2  A square in a picture row is a pixel, left by a piece that may have its color. target
    3  The open rows are the lowest ones, and every square and label is in one.       moves
    4  No scaffolding row is full, and the lowest open row is not complete.           moves
    5  Once the last picture row is open, the empty cells divide by 4.                moves
    6  The columns past the well's width are zero.                                    bits
    7  A state is called dead only if the search could never finish it.               dead_ends
    8  A beam's states all differ and took equally many pieces, so the first to
       finish is the shortest.                                                        search
    9  Scores are whole numbers, sorts are stable and budgets count states, so a
       plan repeats on any machine.                                                   score

The other files:

    states     the arrays               shortlist  the drops worth playing
    selection  which states stay        race       how an effort is spent, and stalls
"""

from itertools import islice

from tetrisprinter.convert.beam.race import ROUNDS, Race
from tetrisprinter.convert.beam.target import Target
from tetrisprinter.convert.job import Job, Print
from tetrisprinter.convert.paint import Painter
from tetrisprinter.convert.placing import EMPTY, Inks
from tetrisprinter.convert.sharing import ALWAYS_FIXED, is_painted, sharings
from tetrisprinter.game import ARTICLE_WIDTH
from tetrisprinter.sprite.model import Sprite

EFFORTS = tuple(ROUNDS)
_FEW_ROWS = 8  # The beam is quick enough for this many rows of any kind.
SPARE_SHARINGS = 7  # With more than three fixed colors, a row is often impossible for a sharing.


def plan_for(sprite: Sprite, job: Job) -> Print | None:
    """A plan in the 21-wide well, unless every search stalls, or strips would do better."""
    painter, effort = Painter(sprite, ARTICLE_WIDTH, job), job.options.effort
    if _is_lone_pixels(painter.inks):
        return None
    spares = SPARE_SHARINGS if len(sprite.palette) > ALWAYS_FIXED else 0
    tries = ROUNDS[effort][0].entrants + spares
    ways = [None] if is_painted(sprite, job) else islice(sharings(painter.inks), tries)

    def tick(part: float) -> None:
        job.progress(int(part * sprite.height), sprite.height)

    race = Race(effort, job.options.seed, tick, painter)
    result = race.winner(Target(painter.inks, way) for way in ways)
    if result is None:
        return None
    return painter.finish(result.end.placements(), result.target.sharing)


def _is_lone_pixels(inks: Inks) -> bool:
    """Whether most rows have just one square, with none of its color under it.

    Each such row takes three lines whatever is tried. The beam finds them slowly, or stalls.
    """
    squares = inks[1:] != EMPTY
    lone = (squares.sum(axis=1) == 1) & (squares & (inks[1:] != inks[:-1])).any(axis=1)
    return int(lone.sum()) > max(len(inks) // 2, _FEW_ROWS)
