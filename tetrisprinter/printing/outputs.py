"""The kinds of file that are written, and the name that each result gets."""

import math
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tetrisprinter.printing.sources import Source, is_folder, is_our_plan
from tetrisprinter.system.errors import PrinterError
from tetrisprinter.system.files import (
    PathLike,
    check_output,
    make_folder,
    numbered,
    save_under_free_name,
)


class OutputKind(NamedTuple):
    """The first suffix is the one that is used unless a name gives another."""

    noun: str
    suffixes: tuple[str, ...]

    def check(self, path: PathLike) -> None:
        if Path(path).suffix.lower() not in self.suffixes:
            *others, last = self.suffixes
            choice = f"{', '.join(others)} or {last}" if others else last
            raise PrinterError(
                f"this is not the name of a {self.noun}", f"end it with {choice}", path
            )


PLAN = OutputKind("plan", (".json", ".txt", ".fumen"))
PICTURE = OutputKind("picture", (".png",))
VIDEO = OutputKind("video", (".mp4", ".gif"))

# The least and the most that may be asked of a video.
DURATIONS, FRAME_RATES, MEGABYTES, VIDEO_SIDES = (1, 86400), (1, 120), (0.1, 10**5), (240, 4096)
VIDEO_SIZES = "even sides from {} to {}".format(*VIDEO_SIDES)


def is_video_size(size: object) -> bool:
    sides = range(VIDEO_SIDES[0], VIDEO_SIDES[1] + 1, 2)
    return isinstance(size, tuple | list) and len(size) == 2 and all(n in sides for n in size)


class SavedFile(NamedTuple):
    path: Path
    figures: str


def saved_file(path: Path, seconds: float = 0) -> SavedFile:
    """With its size, and its length if it is a video."""
    size = path.stat().st_size
    figures = f"{size / 1e6:.1f} MB" if seconds or size >= 1e6 else f"{math.ceil(size / 1e3)} kB"
    return SavedFile(path, f"{seconds:.4g} s, {figures}" if seconds else figures)


# Writes a whole file or nothing. The flag says whether it may replace one.
Writer = Callable[[Path, bool], object]


class Destination:
    """Where one run's results go: to `file`, or else into `folder` under their sources' names.

    A name that this run has read or written gets a number. So does any that exists, unless
    `replace` is set, or it is the `file` that was asked for, or `over_plans` and it is a plan.
    """

    def __init__(
        self,
        suffix: str,
        folder: Path = Path(),
        file: Path | None = None,
        *,
        replace: bool = False,
        over_plans: bool = False,
        sources: Iterable[Source] = (),
    ) -> None:
        self._suffix, self._folder, self._file, self._replace = suffix, folder, file, replace
        self._spared = {_identity(path) for source in sources for path in source.files}
        self._over_plans, self._file_written = over_plans, False

    @classmethod
    def named(
        cls, name: str, kind: OutputKind, sources: list[Source], *, several: bool, replace: bool
    ) -> "Destination":
        """What `-o` or `--capture` asks for, refused now if it cannot be had.

        `replace` is `--force`. A plan or picture that the user has named needs none.
        """
        path, suffix = Path(name), kind.suffixes[0]
        if name and not several and not name.endswith(("/", os.sep)):
            replace = replace or kind is not VIDEO
            read = (file for source in sources for file in source.files)
            check_output(path, source=next(read, None), replace=replace)
            kind.check(path)
            return cls(suffix, file=path, replace=replace, sources=sources)
        if path.suffix.lower() in kind.suffixes and not is_folder(path):
            cause = f"several pictures cannot go into one {kind.noun}"
            raise PrinterError(cause, "name a folder, or one picture", path)
        with _folder_if_used(path):
            return cls(suffix, path, replace=replace, over_plans=kind is PLAN, sources=sources)

    def wanted(self, source: Source) -> Path:
        return self._file or self._folder / f"{source.stem}{self._suffix}"

    def check(self, source: Source) -> None:
        """Refuse, before any long work, a result that could not be saved."""
        with _folder_if_used(self._folder):
            check_output(self._name_for(source))

    def save(self, source: Source, write: Writer) -> Path:
        may_replace = self._replace or self._over_plans
        with _folder_if_used(self._folder):
            if may_replace or (self._file and not self._file_written):
                write(path := self._name_for(source), may_replace)
            else:
                path = save_under_free_name(self.wanted(source), lambda part: write(part, False))
        self._file_written = True
        self._spared.add(_identity(path))
        return path

    def _name_for(self, source: Source) -> Path:
        if self._file and not self._file_written and not self._replace:
            return self._file
        self._spared.update(map(_identity, source.files))
        return next(name for name in numbered(self.wanted(source)) if self._may_take(name))

    def _may_take(self, name: Path) -> bool:
        if not os.path.lexists(name):
            return True
        identity = _identity(name)
        if identity is not None and identity in self._spared:
            return False
        return self._replace or (self._over_plans and is_our_plan(name))


@contextmanager
def _folder_if_used(folder: Path) -> Iterator[None]:
    """Make a folder and those above it, and remove again the new ones that stay empty."""
    new = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    try:
        make_folder(folder)
        yield
    finally:
        with suppress(OSError):
            for path in new:
                path.rmdir()


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of one file, even where cat.png is CAT.PNG."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino
