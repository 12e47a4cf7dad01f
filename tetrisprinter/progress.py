"""How long work reports on itself, and how it is cancelled."""

from collections.abc import Callable

# Called with (steps done, steps in all) at least five times a second. It may raise to cancel.
Progress = Callable[[int, int], None]


class Cancelled(BaseException):
    """Raised by a progress function. Not an Exception, so that no handler in the work takes it."""


def no_progress(done: int, total: int) -> None:
    """The progress report of a caller who wants none."""
