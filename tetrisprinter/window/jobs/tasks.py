"""Long work on another thread, so that the window never freezes."""

from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from copy import copy
from typing import Generic, TypeVar

from tetrisprinter.system.errors import PrinterError, explain
from tetrisprinter.system.progress import Cancelled, Progress

Result = TypeVar("Result")


def new_worker() -> ThreadPoolExecutor:
    """Takes its tasks one at a time, so that cancelled ones cannot pile up in memory."""
    return ThreadPoolExecutor(max_workers=1)


class Task(Generic[Result]):
    """Runs `work`, which must call the progress function often: that is where it is cancelled."""

    def __init__(self, work: Callable[[Progress], Result], worker: ThreadPoolExecutor) -> None:
        self.done, self.total = 0, 0
        self._cancelled = False
        self._future = worker.submit(self._run, work)

    @property
    def running(self) -> bool:
        """Whether it has yet to end. It may be waiting for its turn."""
        return not self._future.done()

    @property
    def share_done(self) -> float:
        return self.done / max(1, self.total)

    def result(self) -> Result:
        """What the finished work returned. Raises the PrinterError that it failed with."""
        try:
            return self._future.result()
        except CancelledError:
            raise _stopped() from None

    def cancel(self) -> None:
        self._cancelled = True
        self._future.cancel()

    def _run(self, work: Callable[[Progress], Result]) -> Result:
        try:
            return work(self._report)
        except Cancelled:
            failure = _stopped()
        except Exception as error:  # The window must outlive even a fault of ours.
            failure = copy(explain(error))
        raise failure  # A new error, as the old one's traceback holds all that the work held.

    def _report(self, done: int, total: int) -> None:
        if self._cancelled:
            raise Cancelled
        self.done, self.total = done, total


def _stopped() -> PrinterError:
    return PrinterError("it was stopped before the end, so no file was written", "start it again")
