import sys
from contextlib import ExitStack
from pathlib import Path

import pytest


@pytest.fixture
def hold_open(monkeypatch):
    """Open a file as a player does. Only Windows then refuses to replace it, so others pretend."""
    held, replace = [], Path.replace

    def as_on_windows(self, target):
        if any(target.resolve() == Path(file.name).resolve() for file in held):
            raise PermissionError(13, "Access is denied")
        return replace(self, target)

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", as_on_windows)
    with ExitStack() as files:
        yield lambda path: held.append(files.enter_context(Path(path).open("rb")))
