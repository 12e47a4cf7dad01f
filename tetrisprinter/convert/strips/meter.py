"""The progress of several searches, told as that of one pass up the picture."""

from tetrisprinter.progress import Progress


class Meter:
    """Counts the rows searched against those expected. It never goes backwards."""

    def __init__(self, progress: Progress, height: int) -> None:
        self._progress, self._height = progress, height
        self._searched = self._expected = self._shown = 0

    def expect(self, rows: int) -> None:
        self._expected += rows

    def count_row(self) -> None:
        self._searched += 1
        share = self._height * self._searched // max(self._expected, self._searched + 1)
        self._shown = max(self._shown, share)

    def tick(self) -> None:
        """Report. The caller's function may raise, to cancel."""
        self._progress(self._shown, self._height)

    def finish(self) -> None:
        self._shown = self._height
        self.tick()
