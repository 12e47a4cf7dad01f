"""What several commands share: their sources and options, and taking sources in turn."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import fields
from pathlib import Path

from tetrisprinter import console
from tetrisprinter.errors import PrinterError
from tetrisprinter.inputs import is_folder, sources_of
from tetrisprinter.options import Options
from tetrisprinter.printing import naming
from tetrisprinter.progress import no_progress
from tetrisprinter.source import Source, Words
from tetrisprinter.sprite import ImageOptions


def image_options(args: Namespace) -> ImageOptions:
    return ImageOptions(**{field.name: getattr(args, field.name) for field in fields(ImageOptions)})


def options(args: Namespace, default_method: str = "beam") -> Options:
    method, image = args.method or default_method, image_options(args)
    return Options(image, method, args.effort, args.fixed_colors, args.seed, args.well)


def sources(args: Namespace, *, plans: bool = False) -> list[Source]:
    if args.text is not None:
        return [Words(args.text, args.font)]
    return list(sources_of(map(Path, args.files), plans=plans))


def names_several(args: Namespace) -> bool:
    """A folder counts as several files, even if it holds one."""
    return len(args.files) > 1 or any(is_folder(Path(name)) for name in args.files)


def in_turn(sources: Sequence[Source], work: Callable[[Source], None]) -> bool:
    """Report a bad source and go on with the rest. Return whether all were good."""
    all_good = True
    bar = console.progress_bar("Files", "files") if len(sources) > 1 else nullcontext(no_progress)
    with bar as progress:
        for done, source in enumerate(sources):
            progress(done, len(sources))
            try:
                with naming(source):
                    work(source)
            except PrinterError as error:
                console.complain(error)
                all_good = False
    return all_good
