"""What the command line asked the window for, and so the program's exit status."""

from collections.abc import Sequence

from tetrisprinter.source import Source


class Errand:
    """Each source is to be printed, and recorded too if the errand is a capture."""

    def __init__(self, sources: Sequence[Source] = (), *, capture: bool = False) -> None:
        self._asked, self._owed = len(sources), set(sources)
        self._capture, self._failures = capture, 0

    @property
    def succeeded(self) -> bool:
        return not self._failures

    @property
    def hopeless(self) -> bool:
        """Whether all that was asked for has failed."""
        return 0 < self._asked == self._failures

    @property
    def ends_program(self) -> bool:
        """A capture of named files exits when they are done with."""
        return self._capture and self._asked > 0 and not self._owed

    def printed(self, source: Source) -> None:
        if not self._capture:
            self._owed.discard(source)

    def recorded(self, source: Source) -> None:
        self._owed.discard(source)

    def failed(self, source: Source) -> None:
        if source in self._owed:
            self._owed.remove(source)
            self._failures += 1
