"""What the article's two methods share: rows from the bottom up, passes, and platforms."""

from collections.abc import Callable, Sequence
from functools import partial

from tetrisprinter.convert.classic.parts import (
    EMITTING,
    FIRST_COLUMN,
    KEY,
    LAST_COLUMN,
    MAX_PICTURE_ROWS,
    STUB_COLUMN,
    emitting,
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
