"""The way that always works: one row by a platform and emitters, in a well of any width.

It costs several times the pieces of the search, and needs a well without scaffolding.
"""

from collections.abc import Callable
from math import inf

from tetrisprinter.convert.beam.search import Placement
from tetrisprinter.convert.beam.target import Target
from tetrisprinter.convert.placing import EMPTY, SPACER
from tetrisprinter.convert.rows import Wanted, add_emitting, emitted
from tetrisprinter.search.matrix import Drop, Matrix, filled_by, least_rows
from tetrisprinter.search.packing import pack
from tetrisprinter.search.parts import EMITTING, platform_base, platform_key, platform_matrix

Tick = Callable[[], None]

_ATTEMPTS = 3000


class NoWay(Exception):
    """A row has a color that only S, Z or I carries, and none of those can be emitted."""


def construct_row(target: Target, row: int, tick: Tick) -> list[Placement]:
    wanted = _wanted(target, row)
    support = {x for x in range(target.width) if target.ground[row, x]}
    floating = not support >= wanted.keys()
    drops = platform(min(support), target.width, tick) if floating else []
    printed: set[int] = set()
    while missing := {x: piece for x, piece in wanted.items() if x not in printed}:
        one_pass = emitter(add_emitting(missing), printed, target.width, tick)
        printed |= emitted(one_pass)
        drops += one_pass
    if floating:
        drops.append(platform_key(target.width))
    return [(drop.shape, drop.left) for drop in drops]


def platform(column: int, width: int, tick: Tick) -> list[Drop]:
    """All but the key of a platform that stands on a square in `column`."""
    start = column - column % 2  # Only even starts can be packed.
    return [platform_base(start), *_surely(platform_matrix(start, width), tick)]


def emitter(pieces: list[Drop], printed: set[int], width: int, tick: Tick) -> list[Drop]:
    """As many of these emitting pieces as can be packed soon, and the drops that clear them."""
    while True:
        filled = filled_by(pieces)
        support = sum(1 << column for column in printed)
        low = Matrix(least_rows(filled), filled, support, width=width)
        high = low._replace(rows=low.rows + 4)
        rest = pack(low, "", _ATTEMPTS, tick)
        if rest is None:
            rest = _surely(high, tick) if len(pieces) == 1 else pack(high, "", _ATTEMPTS, tick)
        if rest is not None:
            return pieces + rest
        pieces = pieces[: len(pieces) // 2]


def _surely(matrix: Matrix, tick: Tick) -> list[Drop]:
    """Pack a platform or a one-square emitter. The tests do so for every column of every well."""
    drops = pack(matrix._replace(support=0), "", inf, tick)
    assert drops is not None
    return drops


def _wanted(target: Target, row: int) -> Wanted:
    inks = {x: ink for x, ink in enumerate(target.inks[row].tolist()) if ink != EMPTY}
    if target.sharing is None:
        return dict.fromkeys(inks, "T")
    carriers = {target.sharing[piece]: piece for piece in EMITTING} | {SPACER: "T"}
    if not carriers.keys() >= set(inks.values()):
        raise NoWay
    return {x: carriers[ink] for x, ink in inks.items()}
