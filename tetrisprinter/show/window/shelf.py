"""The prints of one window, which are kept until it closes."""

from dataclasses import dataclass

from tetrisprinter.game import Plan
from tetrisprinter.options import Options
from tetrisprinter.show.window.playback import PrintPlayback
from tetrisprinter.source import Source


@dataclass(eq=False)
class ShelvedPrint:
    """A print, what it was made from, and the place that its viewer has reached."""

    source: Source
    options: Options
    notes: tuple[str, ...]
    playback: PrintPlayback
    frames: int  # How many the file has, if it is an animation or a sheet and only one was printed.
    seen: bool = False

    @property
    def plan(self) -> Plan:
        return self.playback.timeline.plan


class Shelf:
    """`index` stays on the last print that was shown, also during the demo."""

    def __init__(self) -> None:
        self.prints: list[ShelvedPrint] = []
        self.index = -1

    @property
    def unseen(self) -> int:
        return sum(not shelved.seen for shelved in self.prints)

    def at(self, steps: int) -> ShelvedPrint | None:
        """The print this many places on from the current one."""
        index = self.index + steps
        return self.prints[index] if 0 <= index < len(self.prints) else None

    def turn_to(self, shelved: ShelvedPrint) -> None:
        self.index, shelved.seen = self.prints.index(shelved), True

    def find(self, source: Source, options: Options) -> ShelvedPrint | None:
        return next((k for k in self.prints if (k.source, k.options) == (source, options)), None)
