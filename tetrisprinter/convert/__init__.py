"""Sprite → Plan, by any of the three methods."""

from dataclasses import replace
from importlib import import_module

from tetrisprinter.convert.job import EFFORTS, METHODS, Job
from tetrisprinter.errors import PrinterError
from tetrisprinter.game import IllegalMove, Plan, play_out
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
) -> Plan:
    """Plan the moves that print `sprite`, and prove them by replaying them.

    `progress` gets (rows done, rows in all) every few milliseconds, and may raise to cancel.
    """
    if method not in METHODS or effort not in EFFORTS:
        raise ValueError(f"method is one of {METHODS}, and effort one of {EFFORTS}")
    if not any(map(any, sprite.pixels)):
        raise PrinterError("the sprite is wholly transparent", "choose another image")
    if any(len(row) != sprite.width for row in sprite.pixels):
        raise PrinterError("the sprite's rows differ in length", "pad them with None")
    sprite = sprite.trimmed()
    if max(sprite.width, sprite.height) > MAX_SIDE:
        raise PrinterError(
            f"the sprite is {sprite.width}×{sprite.height}, past the limit of {MAX_SIDE} a side",
            "shrink it with --size or cut it with --crop",
        )
    # Each method is a module with a `plan_for`, loaded only when it is used.
    planner = import_module(f"{__name__}.{method}")
    plan: Plan = planner.plan_for(sprite, Job(effort, fixed_colors, seed, progress))
    _prove(plan, sprite, method)
    return replace(plan, frames=sprite.frames)


def _prove(plan: Plan, sprite: Sprite, method: str) -> None:
    try:
        if play_out(plan).picture != sprite.pixels:
            raise IllegalMove("it prints a different picture")
    except IllegalMove as error:
        raise PrinterError(
            f"the {method} method made a faulty plan ({error})",
            "try another --seed or --method, and please report this",
        ) from None
