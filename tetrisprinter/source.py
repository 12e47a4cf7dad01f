"""A file that a user names or drops, turned into a plan: the path that every command shares."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from tetrisprinter.convert import make_plan
from tetrisprinter.errors import PrinterError
from tetrisprinter.files import PathLike
from tetrisprinter.formats import is_plan, load_plan
from tetrisprinter.game import Plan
from tetrisprinter.progress import Progress, no_progress
from tetrisprinter.sprite import ImageOptions, Sprite, load_sprite


@dataclass(frozen=True)
class Options:
    """The image options and planning options of the command line."""

    image: ImageOptions = field(default_factory=ImageOptions)
    method: str = "beam"
    effort: str = "normal"
    fixed_colors: bool = False
    seed: int = 0


@dataclass(frozen=True)
class Print:
    """A plan that has passed a replay, its file's stem, and what was done to its image."""

    plan: Plan
    name: str
    notes: tuple[str, ...] = ()


def open_print(
    path: PathLike,
    options: Options,
    progress: Progress = no_progress,
    before_planning: Callable[[Sprite], None] = lambda sprite: None,
) -> Print:
    """Read a plan, or read an image and plan it. The content decides which."""
    if is_plan(path):
        return Print(load_plan(path), Path(path).stem)
    sprite = load_sprite(path, options.image)
    before_planning(sprite)
    return Print(plan_sprite(sprite, path, options, progress), Path(path).stem, sprite.notes)


def plan_sprite(sprite: Sprite, path: PathLike, options: Options, progress: Progress) -> Plan:
    """Convert the sprite that came from `path`, naming that file in any error."""
    try:
        return make_plan(
            sprite,
            method=options.method,
            effort=options.effort,
            fixed_colors=options.fixed_colors,
            seed=options.seed,
            progress=progress,
        )
    except PrinterError as error:
        raise error.about(path) from None
