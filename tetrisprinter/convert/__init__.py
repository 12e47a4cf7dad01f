"""Sprite → Plan, by any of the three methods."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tetrisprinter.convert.job import Job, checked_job
from tetrisprinter.errors import PrinterError
from tetrisprinter.game import ARTICLE_WIDTH, IllegalMove, Plan, frames_fit, play_out
from tetrisprinter.progress import Progress, no_progress
from tetrisprinter.sprite.model import MAX_SIDE, Sprite


def make_plan(
    sprite: Sprite,
    *,
    method: str = "beam",
    effort: str = "normal",
    fixed_colors: bool = False,
    seed: int = 0,
    progress: Progress = no_progress,
    well: str | None = None,
) -> Plan:
    """Plan the moves that print `sprite`, and prove them by replaying them.

    `progress` gets (rows done, rows in all) at least five times a second, and may raise to cancel.
    With `well="10x20"` the sprite is first made to fit the NES's well.
    """
    job = checked_job(method, effort, fixed_colors, seed, progress, well)
    sprite = _checked(sprite)
    if well:
        from tetrisprinter.sprite.nes_well import fit_nes_well

        sprite = fit_nes_well(sprite)
    plan = _PLANNERS[method](sprite, job)
    _prove(plan, sprite, method, job)
    return replace(plan, frames=sprite.frames)


def _plan_for_the_well(sprite: Sprite, job: Job) -> Plan:
    from tetrisprinter.convert import beam, nes_well, strips
    from tetrisprinter.convert.placing import well_width

    if job.well:
        return nes_well.plan_for(sprite, job)
    # The beam needs fewer pieces, but more time. It may also stall, and strips never do.
    by_beam = well_width(sprite) == ARTICLE_WIDTH and job.effort in beam.EFFORTS
    return (beam.plan_for(sprite, job) if by_beam else None) or strips.plan_for(sprite, job)


def _plan_in_real_time(sprite: Sprite, job: Job) -> Plan:
    from tetrisprinter.convert import realtime

    return realtime.plan_for(sprite, job)


def _plan_by_table(sprite: Sprite, job: Job) -> Plan:
    from tetrisprinter.convert import table

    return table.plan_for(sprite, job)


# Each loads its planner only when it is used: all of them would slow every command's start.
_PLANNERS: dict[str, Callable[[Sprite, Job], Plan]] = {
    "beam": _plan_for_the_well,
    "realtime": _plan_in_real_time,
    "table": _plan_by_table,
}


def _checked(sprite: Sprite) -> Sprite:
    """A sprite that a program may have built, without its margins."""
    if not any(map(any, sprite.pixels)):
        raise PrinterError("the sprite is wholly transparent", "choose another image")
    if any(len(row) != sprite.width for row in sprite.pixels):
        raise PrinterError("the sprite's rows differ in length", "pad them with None")
    if not frames_fit(sprite.frames, sprite.width, sprite.height):
        remedy = "give them one size, a place inside it and a delay"
        raise PrinterError("the sprite's frames do not fit it", remedy)
    sprite = replace(sprite, pixels=tuple(map(tuple, sprite.pixels))).trimmed()
    if max(sprite.width, sprite.height) > MAX_SIDE:
        raise PrinterError(
            f"the sprite is {sprite.width}×{sprite.height}, past the limit of {MAX_SIDE} a side",
            "shrink it with --size or cut it with --crop",
        )
    return sprite


def _prove(plan: Plan, sprite: Sprite, method: str, job: Job) -> None:
    try:
        tick = partial(job.progress, sprite.height, sprite.height)
        if play_out(plan, tick=tick).picture != sprite.pixels:
            raise IllegalMove("it prints a different picture")
    except IllegalMove as error:
        raise PrinterError(
            f"the {method} method made a faulty plan ({error})",
            "try another --seed or --method, and please report this",
        ) from None
