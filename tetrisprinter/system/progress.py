"""How long work reports on itself, and how it is cancelled."""

from collections.abc import Callable

# Called with (steps done, steps in all) at least five times a second. It may raise to cancel.
Progress = Callable[[int, int], None]


class Cancelled(BaseException):
    """Raised by a progress function. Not an Exception, so that no handler in the work takes it."""


def no_progress(done: int, total: int) -> None:
    """The progress report of a caller who wants none."""


def never_backwards(progress: Progress) -> Progress:
    """Work may go back or start again. Its caller hears of the furthest that it has come."""
    furthest = 0

    def report(done: int, total: int) -> None:
        nonlocal furthest
        furthest = max(furthest, done)
        progress(furthest, total)

    return report
