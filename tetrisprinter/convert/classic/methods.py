"""The article's two methods, which differ in how they find a pass.

The table method clears each with a stored emitter. The real-time method searches as it goes.
That allows what no table could list: flipped pieces, which print three pixels each, and support
from the squares that the row already has.
"""

from collections.abc import Callable
from dataclasses import dataclass

from tetrisprinter.convert.classic.matrix import Matrix, filled_by, least_rows
from tetrisprinter.convert.classic.packing import pack
from tetrisprinter.convert.classic.parts import flipped
from tetrisprinter.convert.classic.rows import Wanted, add_emitting, emitted, print_rows
from tetrisprinter.convert.classic.tables import Tables
from tetrisprinter.convert.job import Job
from tetrisprinter.game import Drop, Plan
from tetrisprinter.sprite.model import Sprite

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
