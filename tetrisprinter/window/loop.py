"""What the loop plays: the pictures that were given last, round and round."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import cycle
from pathlib import Path

from tetrisprinter.printing import gallery
from tetrisprinter.printing.options import Options
from tetrisprinter.printing.sources import FileSource, Source, Stamp, is_folder, sources_of
from tetrisprinter.system.errors import PrinterError


class Loop:
    """It keeps its list while it is off too, so that a key can turn it `on`."""

    def __init__(self, options: Options) -> None:
        self.on = self.has_explained = False
        self._options = options
        self._samples = cycle([gallery.BundledSprite(path) for path in gallery.sprites()])
        self._folders: set[Path] = set()
        self._turns: dict[str, tuple[Source, Options]] = {}  # By label, the next one first.
        self._bad: dict[str, Stamp] = {}

    def add(self, sources: Iterable[Source], options: Options) -> None:
        """They join a loop that is playing, and otherwise replace its list."""
        if not self.on:
            self._folders, self._turns, self._bad = set(), {}, {}
        for source in sources:
            if isinstance(source, FileSource) and is_folder(source.path):  # It has no picture yet.
                self._folders.add(source.path)
                continue
            if isinstance(source, FileSource) and source.folder:
                self._folders.add(source.folder)
            self._turns[source.label] = source, options

    def adjust(self, source: Source, options: Options) -> None:
        if source.label in self._turns:
            self._turns[source.label] = source, options

    def pass_over(self, source: Source, stamp: Stamp) -> None:
        """Leave a bad file out until it changes."""
        self._bad[source.label] = stamp

    def next_sample(self) -> tuple[Source, Options]:
        sample = next(self._samples)
        return sample, sample.options(self._options)

    def next(self) -> tuple[Source, Options] | None:
        """A file that is new in a folder goes first. With nothing good to play, a sample does."""
        self._look_in_folders()
        for label in list(self._turns):
            turn = self._turns[label] = self._turns.pop(label)
            if self._bad.get(label) != turn[0].stamp():
                return turn
        samples = (self.next_sample() for _ in gallery.sprites())
        return next((turn for turn in samples if turn[0].label not in self._bad), None)

    def _look_in_folders(self) -> None:
        found: dict[str, tuple[Source, Options]] = {}
        for folder in sorted(self._folders):
            with suppress(PrinterError):
                inside = (source for source in sources_of([folder]) if source.files != (folder,))
                found |= {source.label: (source, self._options) for source in inside}
        for label, (source, _) in list(self._turns.items()):
            if not found.pop(label, None) and isinstance(source, FileSource) and source.folder:
                del self._turns[label]
                self._bad.pop(label, None)
        self._turns = found | self._turns
