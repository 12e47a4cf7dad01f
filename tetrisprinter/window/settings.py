"""What the command line asks of the window, and whether it got it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tetrisprinter.printing.options import Options
from tetrisprinter.printing.outputs import Destination
from tetrisprinter.printing.sources import Source
from tetrisprinter.show.video import VideoOptions


@dataclass(frozen=True)
class Settings:
    """With a `capture`, each print is recorded there."""

    options: Options = field(default_factory=Options)
    video: VideoOptions = field(default_factory=VideoOptions)
    capture: Destination | None = None


class ExitStatus:
    """Each source on the command line must be printed, and with a `capture` recorded too."""

    def __init__(self, sources: Sequence[Source] = (), capture: Destination | None = None) -> None:
        self._asked, self._owed = len(sources), set(sources)
        self._capture, self.failures = capture, 0

    @property
    def all_failed(self) -> bool:
        return 0 < self._asked == self.failures

    @property
    def capture_is_over(self) -> bool:
        return bool(self._capture and self._asked and not self._owed)

    def count(self, source: Source, video: Destination | None, failed: bool = False) -> None:
        """Take note of a print, or of a video that went to some destination."""
        if source in self._owed and video is self._capture:
            self._owed.remove(source)
            self.failures += failed
