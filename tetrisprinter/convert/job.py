"""What every converter is given, and the size of the article's well."""

from collections.abc import Callable
from dataclasses import dataclass

METHODS = ("beam", "realtime", "table")
EFFORTS = ("fast", "normal", "best")

STANDARD_WIDTH, STANDARD_HEIGHT = 21, 42

# Called with (rows done, rows in all) every few milliseconds. It may raise to cancel the search.
Progress = Callable[[int, int], None]


def no_progress(done: int, total: int) -> None:
    """The progress report of a caller who wants none."""


@dataclass(frozen=True)
class Job:
    effort: str = "normal"
    fixed_colors: bool = False
    seed: int = 0
    progress: Progress = no_progress
