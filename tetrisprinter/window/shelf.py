"""The window's prints in a row: those that the store remembers, and then the new ones."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tetrisprinter.game import Plan
from tetrisprinter.printing.options import Options
from tetrisprinter.printing.sources import Source
from tetrisprinter.system.errors import PrinterError
from tetrisprinter.window.input.watch import Watch
from tetrisprinter.window.jobs.tasks import Task
from tetrisprinter.window.playback import PrintPlayback
from tetrisprinter.window.store import MOST_PRINTS, Remembered, Store

_LOADED_REACH = 3  # A print further than this from the current one is left to the store.


@dataclass(eq=False)
class ShelvedPrint:
    """A print, what it was made from, and the place that its viewer has reached."""

    source: Source
    options: Options
    playback: PrintPlayback
    watch: Watch
    file: Path | None = None  # In the store.
    seen: bool = False
    in_loop: bool = False  # The loop made it, and drops it once it has been seen.
    notes: tuple[str, ...] = ()
    frames: int = 1  # How many the file has, if it is an animation or a sheet and one was printed.

    @property
    def plan(self) -> Plan:
        return self.playback.timeline.plan

    @property
    def record(self) -> Remembered:
        return Remembered(self.plan, self.source, self.options, self.watch.stamp)


Entry = ShelvedPrint | Path  # A print that is not loaded is its file in the store.


class Shelf:
    """`index` stays on the last print that was shown, also during the demo."""

    def __init__(self, store: Store, recall: Callable[[Path], Task[ShelvedPrint]]) -> None:
        self._store, self._recall = store, recall
        self.recalling: Task[ShelvedPrint] | None = None  # The loading of the current print.
        self.prints: list[Entry] = [*store.prints()[-MOST_PRINTS:]]
        self.index = len(self.prints) - 1

    @property
    def loaded(self) -> list[ShelvedPrint]:
        return [entry for entry in self.prints if isinstance(entry, ShelvedPrint)]

    @property
    def unseen(self) -> list[ShelvedPrint]:
        return [shelved for shelved in self.loaded if not shelved.seen]

    def at(self, steps: int) -> Entry | None:
        """The print this many places on from the current one."""
        index = self.index + steps
        return self.prints[index] if 0 <= index < len(self.prints) else None

    def turn_to(self, current: Entry) -> None:
        """Make it the current one, and free the memory of those that are far from it."""
        self.stop_recalling()
        if isinstance(current, Path):
            self.recalling = self._recall(current)
        for shelved in self.loaded:
            if shelved.in_loop and shelved.seen and shelved is not current:
                self.remove(shelved)
        for entry in self.prints[:-MOST_PRINTS]:
            if entry != current:
                self.remove(entry)
        self.index = self.prints.index(current)
        for index, entry in enumerate(self.prints):
            far = abs(index - self.index) > _LOADED_REACH
            if far and isinstance(entry, ShelvedPrint) and entry.seen and entry.file:
                self.prints[index] = entry.file

    def take_recalled(self) -> ShelvedPrint | None:
        """The current print, once it is loaded. One that cannot be leaves the shelf, and raises."""
        if not (task := self.recalling) or task.running:
            return None
        self.recalling = None
        try:
            self.prints[self.index] = shelved = task.result()
        except PrinterError:
            self.remove(self.prints[self.index])
            raise
        return shelved

    def stop_recalling(self) -> None:
        if self.recalling:
            self.recalling.cancel()
        self.recalling = None

    def find(self, source: Source, options: Options) -> ShelvedPrint | None:
        wanted = source, options, source.stamp()
        return next(
            (p for p in self.loaded if (p.source, p.options, p.watch.stamp) == wanted), None
        )

    def remove(self, entry: Entry) -> None:
        if entry in self.prints:
            before = self.prints.index(entry) <= self.index
            self.prints.remove(entry)
            self.index = max(self.index - before, 0 if self.prints else -1)

    def forget(self, shelved: ShelvedPrint) -> None:
        self.remove(shelved)
        if shelved.file:
            self.remove(shelved.file)
            self._store.forget(shelved.file)

    def forget_all(self) -> None:
        self.prints, self.index = [], -1
        self._store.forget(*self._store.prints())
