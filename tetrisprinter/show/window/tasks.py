"""Long work on a thread of its own, so that the window never freezes."""

import math
import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from tetrisprinter.errors import PrinterError
from tetrisprinter.progress import Progress

Result = TypeVar("Result")


class _Cancelled(BaseException):
    """Not an Exception, so that no handler inside the work can swallow it."""


class Task(Generic[Result]):
    """Runs `work`, which must call the progress function often: that is where it is cancelled."""

    def __init__(self, work: Callable[[Progress], Result]) -> None:
        self.done, self.total = 0, 0
        self._started, self._cancelled = time.monotonic(), False
        self._outcome: list[Result | PrinterError] = []
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def seconds_left(self) -> float:
        spent = time.monotonic() - self._started
        return spent * (self.total - self.done) / self.done if self.done else math.inf

    def result(self) -> Result:
        """What the finished work returned. Raises the PrinterError that it failed with."""
        (outcome,) = self._outcome
        if isinstance(outcome, PrinterError):
            raise outcome
        return outcome

    def cancel(self) -> None:
        self._cancelled = True

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def _run(self, work: Callable[[Progress], Result]) -> None:
        try:
            self._outcome.append(work(self._report))
        except _Cancelled:
            self._outcome.append(PrinterError("it was stopped before the end", "start it again"))
        except PrinterError as error:
            self._outcome.append(error)
        except Exception as error:  # The window must outlive even a fault of ours.
            self._outcome.append(PrinterError(f"it failed with {error!r}", "please report this"))

    def _report(self, done: int, total: int) -> None:
        if self._cancelled:
            raise _Cancelled
        self.done, self.total = done, total
