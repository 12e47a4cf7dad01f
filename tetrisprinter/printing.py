"""Source → sprite → plan: the path that every command and the window share."""

from collections.abc import Iterator
from contextlib import contextmanager

from tetrisprinter.convert import Print, fitted, plan_sprite
from tetrisprinter.convert.job import Job
from tetrisprinter.errors import explain
from tetrisprinter.options import Options
from tetrisprinter.progress import Progress, no_progress
from tetrisprinter.source import Source
from tetrisprinter.sprite import Sprite


def open_print(source: Source, options: Options, progress: Progress = no_progress) -> Print:
    """Take the source's saved plan, or else plan its sprite."""
    with naming(source):
        if plan := source.saved_plan(options):
            return Print(plan)
        return plan_sprite(sprite_to_print(source, options), Job(options, progress))


def sprite_to_print(source: Source, options: Options) -> Sprite:
    return fitted(source.sprite(options), options, options.image.exact)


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
