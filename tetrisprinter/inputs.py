"""The files that a list of names stands for: a folder gives its pictures, by name."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from tetrisprinter.errors import PrinterError, reason
from tetrisprinter.files import open_input
from tetrisprinter.formats import is_plan
from tetrisprinter.formats.json_plan import FORMAT
from tetrisprinter.source import FileSource, Source
from tetrisprinter.sprite.reading.decode import looks_like_image

_START_BYTES = 4096


def sources_of(paths: Iterable[Path], *, plans: bool = True) -> Iterator[Source]:
    """A file that is named is always taken, so that a bad one is reported. So is a folder with
    no pictures. `plans` says whether a folder's saved plans count too."""
    for path in paths:
        inside = _pictures_in(path, plans) if is_folder(path) else []
        yield from [FileSource(file, path) for file in inside] or [FileSource(path)]


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises on a name that is too long


def _pictures_in(folder: Path, plans: bool) -> list[Path]:
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
    except OSError as error:
        cause = f"the folder cannot be read ({reason(error)})"
        raise PrinterError(cause, "check its permissions", folder) from None
    # A hidden file such as ._cat.png is the system's own record of another.
    files = (path for path in paths if not path.name.startswith(".") and not is_folder(path))
    return [path for path in files if looks_like_image(path) or (plans and _is_our_plan(path))]


def _is_our_plan(path: Path) -> bool:
    """Art comes with JSON of other kinds, such as an atlas's list of boxes."""
    try:
        with open_input(path) as file:
            start = file.read(_START_BYTES)
        return is_plan(path) and (b"{" not in start or FORMAT.encode() in start.replace(b"\0", b""))
    except (PrinterError, OSError):
        return False
