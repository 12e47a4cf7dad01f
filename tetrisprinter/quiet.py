"""Keeping the system's libraries off the terminal."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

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
