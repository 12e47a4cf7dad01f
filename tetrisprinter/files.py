"""Reading and writing files: clear errors, and no half-written output."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from tetrisprinter.errors import PrinterError

PathLike = str | os.PathLike[str]


def bundled(name: str) -> Path:
    """Find `assets` or `patterns`: inside the package when installed, else beside it."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


@contextmanager
def open_input(path: PathLike) -> Iterator[BinaryIO]:
    """Open an ordinary file that is not empty, or say why that cannot be done."""
    try:
        status = Path(path).stat()
        if stat.S_ISDIR(status.st_mode):
            raise PrinterError("this is a folder", "choose a file inside it", path)
        if not stat.S_ISREG(status.st_mode):  # Opening a pipe would wait forever.
            raise PrinterError("this is not an ordinary file", "save it as a file first", path)
        if not status.st_size:
            raise PrinterError("the file is empty", "save or download it again", path)
        file = Path(path).open("rb")  # noqa: SIM115 - closed below
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise PrinterError("there is no such file", "check its name and folder", path) from None
    except OSError as error:
        cause = f"it cannot be read ({_reason(error)})"
        raise PrinterError(cause, "check its name and permissions", path) from None
    with file:
        yield file


def check_output(path: PathLike, *, source: PathLike | None = None, replace: bool = True) -> None:
    """Refuse, before any long work, an output that cannot or must not be written."""
    target = Path(path)
    try:
        if target.is_dir():
            raise PrinterError("this is a folder", "name a file to write", path)
        if target.exists():
            if source is not None and Path(source).exists() and target.samefile(source):
                raise PrinterError("this is the input file", "choose another name", path)
            if not target.is_file():
                raise PrinterError("this is not an ordinary file", "choose another name", path)
            if not replace:
                raise PrinterError("the file exists", "choose another name or add --force", path)
        probe = _draft_beside(target)
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        raise _unwritable(path, error) from None


@contextmanager
def complete_or_absent(path: PathLike) -> Iterator[Path]:
    """Yield a draft path to write; it takes the name `path` only if the block succeeds."""
    draft = _draft_beside(Path(path))
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def unused_name(path: PathLike) -> Path:
    """Return `path`, or the first of `name-2.ext`, `name-3.ext`… that does not exist."""
    first = Path(path)
    names = (first.with_stem(f"{first.stem}-{n}") if n > 1 else first for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _draft_beside(target: Path) -> Path:
    return target.parent / f".tetrisprinter-{secrets.token_hex(6)}.part"


def _reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def _unwritable(path: PathLike, error: OSError) -> PrinterError:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return PrinterError("its folder does not exist", "create it or choose another", path)
    cause = f"it cannot be written ({_reason(error)})"
    return PrinterError(cause, "choose a writable folder with free space", path)
