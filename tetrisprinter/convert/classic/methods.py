"""The article's two methods: rows from the bottom up, by passes, on platforms where they need one.

The table method clears each pass with a stored emitter. The real-time method searches as it goes.
That allows what no table could list: flipped pieces, which print three pixels each, and support
from the squares that the row already has.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from tetrisprinter.convert.classic.matrix import Matrix, filled_by, least_rows
from tetrisprinter.convert.classic.packing import pack
from tetrisprinter.convert.classic.parts import (
    EMITTING,
    FIRST_COLUMN,
    KEY,
    LAST_COLUMN,
    MAX_PICTURE_ROWS,
    STUB_COLUMN,
    emitting,
    flipped,
    piece_colors,
)
from tetrisprinter.convert.classic.tables import Tables
from tetrisprinter.convert.job import Job
from tetrisprinter.game import ARTICLE_HEIGHT, ARTICLE_WIDTH, Box, Drop, Plan
from tetrisprinter.game.colors import well_color
from tetrisprinter.sprite.model import Sprite
from tetrisprinter.system.errors import PrinterError

MAX_WIDTH, MAX_HEIGHT, MAX_COLORS = LAST_COLUMN - FIRST_COLUMN + 1, MAX_PICTURE_ROWS, len(EMITTING)

# The piece that must leave a square in each column.
Wanted = dict[int, str]

# Given what a row still wants, the columns that it has, and a function to call while searching,
# plan one pass. Its pieces with cells in row -1 come first.
PlanPass = Callable[[Wanted, set[int], Callable[[], None]], list[Drop]]

# A blank row would collapse, so it holds this square: in the margin, and clear of the key's path.
_SPACER: Wanted = {0: "L"}


def print_rows(sprite: Sprite, job: Job, method: str, tables: Tables, plan_pass: PlanPass) -> Plan:
    palette = sprite.palette
    _check_limits(sprite, len(palette), method)
    piece_for = dict(zip(palette, EMITTING, strict=False))
    drops: list[Drop] = []
    below = set(range(ARTICLE_WIDTH))  # The floor.
    for done, row in enumerate(reversed(sprite.pixels)):
        tick = partial(job.progress, done, sprite.height)
        wanted = {x: piece_for[color] for x, color in enumerate(row, FIRST_COLUMN) if color}
        wanted = wanted or _SPACER
        passes = _print_row(wanted, plan_pass, tick)
        drops += passes if below >= wanted.keys() else [*tables.platform(below), *passes, KEY]
        below = set(wanted)
    job.progress(sprite.height, sprite.height)
    return Plan(
        ARTICLE_WIDTH,
        ARTICLE_HEIGHT,
        sprite.background or well_color(sprite.pixels),
        palette,
        piece_colors(len(palette)),
        Box(FIRST_COLUMN, sprite.width, sprite.height),
        tuple(drop.shape.move_to(drop.left, ARTICLE_WIDTH) for drop in drops),
    )


def add_emitting(wanted: Wanted, first: Sequence[Drop] = ()) -> list[Drop]:
    """From left to right, add an emitting piece for each wanted square that has room for one."""
    drops = list(first)
    taken = {cell for drop in first for cell in drop.cells()}
    for column, piece in sorted(wanted.items()):
        drop = emitting(piece, column - STUB_COLUMN[piece])
        if taken.isdisjoint(drop.cells()):
            taken.update(drop.cells())
            drops.append(drop)
    return drops


def emitted(drops: Sequence[Drop]) -> set[int]:
    """The columns in which a pass leaves squares."""
    return {x for drop in drops if drop.row < 0 for x, y in drop.cells() if y < 0}


def _print_row(wanted: Wanted, plan_pass: PlanPass, tick: Callable[[], None]) -> list[Drop]:
    drops: list[Drop] = []
    printed: set[int] = set()
    while missing := {x: piece for x, piece in wanted.items() if x not in printed}:
        tick()
        one_pass = plan_pass(missing, printed, tick)
        printed |= emitted(one_pass)
        drops += one_pass
    return drops


def _check_limits(sprite: Sprite, colors: int, method: str) -> None:
    if sprite.width > MAX_WIDTH or sprite.height > MAX_HEIGHT or colors > MAX_COLORS:
        raise PrinterError(
            f"the sprite is {sprite.width}×{sprite.height} with {colors} color{'s' * (colors > 1)}"
            f", and the {method} method stops at {MAX_WIDTH}×{MAX_HEIGHT} with {MAX_COLORS}",
            "use the default method, auto, which writes JSON plans",
        )


# The attempts for each matrix. They are counted, not timed, so that plans repeat.
BUDGET = 5000


def plan_for(sprite: Sprite, job: Job) -> Plan:
    tables = Tables()
    if job.options.method == "table":
        return print_rows(sprite, job, "table", tables, lambda row, *_: table_pass(row, tables))
    searcher = Searcher(tables, job.options.seed, (BUDGET, BUDGET))
    return print_rows(sprite, job, "realtime", tables, searcher.plan_pass)


def table_pass(wanted: Wanted, tables: Tables) -> list[Drop]:
    first = add_emitting(wanted)
    return first + tables.emitter(tuple(sorted(drop.left for drop in first)))


@dataclass(frozen=True)
class Searcher:
    tables: Tables
    seed: int
    budgets: tuple[int, int]  # For the lowest matrix, and for the one with 4 more rows.

    def plan_pass(self, wanted: Wanted, printed: set[int], tick: Callable[[], None]) -> list[Drop]:
        first = add_emitting(wanted, _flipped_pieces(wanted))
        filled = filled_by(first)
        support = sum(1 << column for column in printed | emitted(first))
        for extra_rows, budget in zip((0, 4), self.budgets, strict=True):
            matrix = Matrix(least_rows(filled) + extra_rows, filled, support)
            rest = pack(matrix, f"{self.seed} {filled} {support}", budget, tick)
            if rest is not None:
                return first + rest
        return table_pass(wanted, self.tables)


def _flipped_pieces(wanted: Wanted) -> list[Drop]:
    """From left to right, a flipped piece on every three wanted squares of one color."""
    drops: list[Drop] = []
    for column, piece in sorted(wanted.items()):
        free = not drops or column >= drops[-1].left + 3
        if free and wanted.get(column + 1) == wanted.get(column + 2) == piece:
            drops.append(flipped(piece, column))
    return drops
