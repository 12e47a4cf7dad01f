"""Noticing that a source's file has been saved again."""

from tetrisprinter.printing.sources import Source, Stamp

_INTERVAL = 0.2  # Seconds between two looks at the file.


class Watch:
    """`stamp` is that of the content that was read."""

    def __init__(self, source: Source, stamp: Stamp | None = None) -> None:
        self._source, self._wait = source, _INTERVAL
        self.stamp = self._known = self._latest = source.stamp() if stamp is None else stamp

    def catch_up(self) -> None:
        """Pass over any change so far."""
        self._known = self._latest = self._source.stamp()

    def changed(self, seconds: float) -> bool:
        """True once for each change, as soon as the file has stood still between two looks."""
        self._wait -= seconds
        if self._wait > 0:
            return False
        self._wait, earlier, self._latest = _INTERVAL, self._latest, self._source.stamp()
        if self._latest != earlier or self._latest in (self._known, ()):
            return False
        self._known = self._latest
        return True
