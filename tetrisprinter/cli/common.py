"""What several commands share: their options, and notes and progress on standard error."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tetrisprinter.errors import PrinterError, printable
from tetrisprinter.files import check_output
from tetrisprinter.progress import Progress
from tetrisprinter.source import Options
from tetrisprinter.sprite import ImageOptions

_BAR_CELLS = 30


def image_options(args: Namespace) -> ImageOptions:
    return ImageOptions(
        crop=args.crop,
        frame=args.frame,
        size=args.size,
        colors=args.colors,
        background=args.background,
        exact=args.exact,
        backdrop=args.backdrop,
        animate=args.animate,
    )


def options(args: Namespace, default_method: str = "beam") -> Options:
    method = args.method or default_method
    return Options(image_options(args), method, args.effort, args.fixed_colors, args.seed)


def check_png_output(args: Namespace) -> None:
    check_output(args.output, source=args.file)
    if Path(args.output).suffix.lower() != ".png":
        raise PrinterError("only PNG is written", "end the name with .png", args.output)


def tell_notes(file: object, notes: Sequence[str]) -> None:
    """Say in one line what was done to an image."""
    if notes:
        print(printable(f"{file}: {', '.join(notes)}"), file=sys.stderr)


@contextmanager
def progress_bar(label: str, unit: str) -> Iterator[Progress]:
    """Draw a bar on a terminal, and wipe it at the end. Elsewhere, draw nothing."""
    on_terminal = sys.stderr.isatty()
    shown = ""

    def report(done: int, total: int) -> None:
        nonlocal shown
        if on_terminal:
            cells = "#" * (_BAR_CELLS * done // max(total, 1))
            line = f"{label} [{cells:.<{_BAR_CELLS}}] {done}/{total} {unit}"
            if line != shown:
                print(f"\r{line:{len(shown)}}", end="", file=sys.stderr, flush=True)
                shown = line

    try:
        yield report
    finally:
        if shown:
            print(f"\r{'':{len(shown)}}\r", end="", file=sys.stderr, flush=True)
