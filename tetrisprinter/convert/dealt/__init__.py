"""Printing from dealt pieces: the planner takes the deal in order, and decides where each goes.

skyline   the well while a row prints, and the drops that can be made in it
score     which skylines are promising
beam      one try at one row
rows      the tries that make a game
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from tetrisprinter.convert.dealt.beam import Beam, OutOfWork
from tetrisprinter.convert.dealt.rows import play_game, row_needs
from tetrisprinter.convert.job import EFFORTS, Job
from tetrisprinter.convert.paint import Painter
from tetrisprinter.convert.placing import Inks, well_width
from tetrisprinter.convert.sharing import ALWAYS_FIXED, Sharing, is_painted, sharings
from tetrisprinter.errors import PrinterError
from tetrisprinter.game import NES_HEIGHT, NES_WIDTH, SPAWN_ROWS, Plan
from tetrisprinter.sprite.model import Sprite

BEAM_WIDTHS = {"fast": 40, "normal": 100, "best": 400}
_WORK = 4000  # For each row and each skyline of the beam, in each coloring.
_ROOM = 28  # The lines that may stand on the picture, in a well that can grow.

# The NES's own groups. Each color has two types that can leave a lone pixel.
_SHARES = {1: ("TJZOSLI",), 2: ("JSTO", "LZI"), 3: ("TOI", "JS", "LZ")}


def plan_for(sprite: Sprite, job: Job) -> Plan:
    options = job.options
    painter = Painter(sprite, NES_WIDTH if options.well else well_width(sprite), job)
    rows, width, rows_done = len(painter.inks), BEAM_WIDTHS[options.effort], 0
    rooms = [NES_HEIGHT - SPAWN_ROWS - row if options.well else _ROOM for row in range(rows + 1)]

    def report(done: int) -> None:
        nonlocal rows_done
        rows_done = done

    def tick() -> None:
        job.progress(rows_done, sprite.height)

    beam = Beam(options.seed, tick)
    for sharing in _colorings(sprite, painter.inks, job):
        beam.most_work = beam.work + _WORK * width * (rows + 4)
        with suppress(OutOfWork):
            if placements := play_game(
                beam, row_needs(painter.inks, sharing), rooms, width, report
            ):
                return replace(painter.plan(placements, sharing, tick=tick), deal=options.seed)
    remedies = ["try another --seed"]
    remedies += ["--effort best"] * (options.effort != EFFORTS[-1])
    remedies += ["leave out --fixed-colors"] * options.fixed_colors
    raise PrinterError(
        f"no way was found to print it from deal {options.seed}", ", or ".join(remedies)
    )


def _colorings(sprite: Sprite, inks: Inks, job: Job) -> Iterator[Sharing | None]:
    """Each sharing to try, and then None for paint."""
    if not is_painted(sprite, job):
        few = len(sprite.palette) <= ALWAYS_FIXED
        yield from islice(sharings(inks, _SHARES) if few else sharings(inks), 1)
    if not job.options.fixed_colors:
        yield None


def color_note(plan: Plan) -> str:
    painted = any(move.paint is not None for move in plan.moves)
    return f"printed from deal {plan.deal} with {'painted pieces' if painted else 'fixed colors'}"
