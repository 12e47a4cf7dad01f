"""Long work on another thread, so that the window never freezes.

The threads are daemons: work that is stuck in a library cannot keep the program from ending.
"""

import threading
import time
from collections.abc import Callable
from copy import copy
from typing import Generic, TypeVar

from tetrisprinter.system.errors import PrinterError, explain
from tetrisprinter.system.progress import Cancelled, Progress

Result = TypeVar("Result")

_THREAD_NAME = "task"


class Lane:
    """Its tasks run one at a time, in the order in which they were made."""

    last: threading.Thread | None = None


class Task(Generic[Result]):
    """Runs `work`, which must call the progress function often: that is where it is cancelled."""

    def __init__(self, work: Callable[[Progress], Result], lane: Lane | None = None) -> None:
        self.done, self.total = 0, 0
        self._cancelled = False
        self._outcome: Result | PrinterError = _stopped()
        lane = lane or Lane()
        self._thread = lane.last = threading.Thread(
            target=self._run, args=(work, lane.last), name=_THREAD_NAME, daemon=True
        )
        self._thread.start()

    @property
    def running(self) -> bool:
        """Whether it has yet to end. It may be waiting for its turn."""
        return self._thread.is_alive()

    @property
    def share_done(self) -> float:
        return self.done / max(1, self.total)

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def result(self) -> Result:
        """What the finished work returned. Raises the PrinterError that it failed with."""
        if isinstance(self._outcome, PrinterError):
            raise copy(self._outcome)
        return self._outcome

    def cancel(self) -> None:
        self._cancelled = True

    def _run(self, work: Callable[[Progress], Result], ahead: threading.Thread | None) -> None:
        if ahead:
            ahead.join()
        try:
            self._report(0, 0)
            self._outcome = work(self._report)
        except Cancelled:
            pass
        except Exception as error:  # The window must outlive even a fault of ours.
            self._outcome = copy(explain(error))  # Its traceback holds all that the work held.

    def _report(self, done: int, total: int) -> None:
        if self._cancelled:
            raise Cancelled
        self.done, self.total = done, total


def wait_for_all(seconds: float) -> None:
    """Give cancelled tasks this long to tidy up after themselves."""
    deadline = time.monotonic() + seconds
    for thread in threading.enumerate():
        if thread.name == _THREAD_NAME:
            thread.join(deadline - time.monotonic())


def _stopped() -> PrinterError:
    return PrinterError("it was stopped before the end, so no file was written", "start it again")
