"""Source → sprite → plan: the path that every command and the window share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tetrisprinter.convert import make_plan
from tetrisprinter.errors import explain
from tetrisprinter.game import Plan
from tetrisprinter.options import Options
from tetrisprinter.progress import Progress, no_progress
from tetrisprinter.source import Source
from tetrisprinter.sprite import Sprite


class Print(NamedTuple):
    """A plan that has passed a replay, and what was done to its picture."""

    plan: Plan
    notes: tuple[str, ...] = ()


def open_print(
    source: Source,
    options: Options,
    progress: Progress = no_progress,
    before_planning: Callable[[Sprite], None] = lambda sprite: None,
) -> Print:
    """Take the source's saved plan, or else plan its sprite."""
    with naming(source):
        if plan := source.saved_plan(options):
            return Print(plan)
        sprite = sprite_to_print(source, options)
        before_planning(sprite)
        return plan_sprite(sprite, options, progress)


def sprite_to_print(source: Source, options: Options) -> Sprite:
    sprite = source.sprite(options)
    if options.well:
        from tetrisprinter.sprite.nes_well import fit_nes_well

        return fit_nes_well(sprite)
    return sprite


def plan_sprite(sprite: Sprite, options: Options, progress: Progress) -> Print:
    plan = make_plan(
        sprite,
        method=options.method,
        effort=options.effort,
        fixed_colors=options.fixed_colors,
        seed=options.seed,
        well=options.well,
        progress=progress,
    )
    if options.well:
        from tetrisprinter.convert.nes_well import color_note

        return Print(plan, (*sprite.notes, color_note(plan)))
    return Print(plan, sprite.notes)


@contextmanager
def naming(source: Source) -> Iterator[None]:
    """Turn any failure into one line that names the source."""
    try:
        yield
    except Exception as error:
        raise explain(error).about(source.label) from None


def describe(sprite: Sprite) -> str:
    colors = len(sprite.palette)
    return f"{sprite.width}×{sprite.height}, {colors} color{'s' * (colors > 1)}"
