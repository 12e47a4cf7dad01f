"""Standard output and error, which may be closed, full, or missing altogether."""

import errno
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NoReturn, TextIO

from tetrisprinter.system.errors import PrinterError, printable, reason
from tetrisprinter.system.progress import Progress, no_progress

if TYPE_CHECKING:
    from tqdm import tqdm

PROGRAM = "tetrisprinter"
_bars: list["tqdm[NoReturn]"] = []


def prepare_streams() -> None:
    """Under pythonw, or with a stream closed, Python leaves None in its place."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    # Windows gives a pipe or a file its old code page, which has no room for most names.
    encoding = "utf-8" if sys.platform == "win32" else None
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # A file name or "×" may not fit the terminal's code.
            stream.reconfigure(encoding=encoding, errors="replace")


def result(*lines: str) -> None:
    """Write to standard output. If its reader has left, as `head` does, that is no failure."""
    try:
        _write(sys.stdout, lines)
    except OSError as error:
        if error.errno == errno.EPIPE or (sys.platform, error.errno) == ("win32", errno.EINVAL):
            return
        cause = f"it cannot be written ({reason(error)})"
        raise PrinterError(cause, "send it somewhere else", "standard output") from None


def note(*lines: str) -> None:
    """Write to standard error. Work goes on even if nobody can read this."""
    with suppress(OSError):
        _write(sys.stderr, lines)


def tell_notes(label: str, notes: Sequence[str]) -> None:
    """Say in one line what was done to a picture."""
    if notes:
        note(f"{label}: {', '.join(notes)}")


def complain(error: PrinterError) -> None:
    note(f"{PROGRAM}: {error}")


@contextmanager
def progress_bar(label: str, unit: str) -> Iterator[Progress]:
    """Draw a bar on a terminal, and wipe it at the end. Elsewhere, draw nothing."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from tqdm import tqdm

    bar = tqdm(desc=label, unit=f" {unit}", leave=False, miniters=0, dynamic_ncols=True)

    def report(done: int, total: int) -> None:
        if bar.total != total:
            bar.reset(total)
        bar.update(done - bar.n)

    _bars.append(bar)
    try:
        yield report
    finally:
        _bars.pop().close()


def _write(stream: TextIO, lines: Sequence[str]) -> None:
    for bar in _bars:
        bar.clear()
    try:
        stream.write("".join(f"{printable(line)}\n" for line in lines))
        stream.flush()
    except OSError:
        # What is left in the buffer would fail again, and noisily, when Python exits.
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())
        raise
    for bar in _bars:
        bar.refresh()


_STDERR = 2
_lock = threading.Lock()
_users = 0
_saved: int | None = None


@contextmanager
def quiet_stderr() -> Iterator[None]:
    """ALSA, Wayland and libtiff complain past Python's streams, and would bury our one line.

    Threads may overlap here in any order: the first in mutes, and the last out restores.
    """
    global _users, _saved
    with _lock:
        _users += 1
        if _users == 1:
            with suppress(OSError):  # There is no standard error, as under pythonw.
                _saved = os.dup(_STDERR)
                with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                    os.dup2(nowhere.fileno(), _STDERR)
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users and _saved is not None:
                os.dup2(_saved, _STDERR)
                os.close(_saved)
                _saved = None
