"""Source → sprite → plan: the path that every command and the window share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tetrisprinter.convert import Print, fitted, plan_sprite
from tetrisprinter.convert.job import Job
from tetrisprinter.errors import explain
from tetrisprinter.options import Options, with_newlines
from tetrisprinter.progress import Progress, no_progress
from tetrisprinter.source import Source
from tetrisprinter.sprite import Sprite, subject
from tetrisprinter.words import captioned


def open_print(source: Source, options: Options, progress: Progress = no_progress) -> Print:
    """Take the source's saved plan, or else plan its sprite."""
    with naming(source):
        if plan := source.saved_plan(options):
            return Print(plan)
        return plan_sprite(sprite_to_print(source, options), Job(options, progress))


def sprite_to_print(source: Source, options: Options) -> Sprite:
    sprite = source.sprite(options)
    if (words := with_newlines(options.caption)).strip():
        font, color = options.font, options.word_color
        sprite = captioned(sprite, words, font=font, color=color, well=options.well)
    return fitted(sprite, options, options.image.exact)


def fetch_what_is_needed(options: Options, progress: Progress, say: Callable[[str], None]) -> None:
    """Fetch the model behind --backdrop subject, the first time that it is asked for."""
    if options.image.backdrop == "subject" and subject.must_fetch_model():
        say(f"Fetching the model that finds the subject ({subject.MODEL_BYTES // 10**6} MB, once)")
        subject.fetch_model(progress)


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
