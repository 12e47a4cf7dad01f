"""What every converter is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

from tetrisprinter.errors import OptionError
from tetrisprinter.progress import Progress, no_progress

METHODS = ("beam", "realtime", "table")
EFFORTS = ("fast", "normal", "best")
WELLS = ("10x20",)
MAX_SEED = 2**63 - 1


@dataclass(frozen=True)
class Job:
    """`progress` counts the picture's rows. Without a `well`, the planner chooses one."""

    effort: str = "normal"
    fixed_colors: bool = False
    seed: int = 0
    progress: Progress = no_progress
    well: str | None = None


def checked_job(
    method: str, effort: str, fixed_colors: bool, seed: int, progress: Progress, well: str | None
) -> Job:
    """Refuse the values that the command line refuses."""
    _check_choice("method", method, METHODS)
    _check_choice("effort", effort, EFFORTS)
    _check_choice("well", well, (None, *WELLS))
    if well and method != "beam":
        cause = f"the {method} method needs a well 21 wide"
        raise OptionError(cause, "leave out --method or --well, and write a .json or .fumen plan")
    if not isinstance(seed, Integral) or not 0 <= int(seed) <= MAX_SEED:
        raise OptionError("the seed is out of range", f"use a whole number from 0 to {MAX_SEED}")
    return Job(effort, fixed_colors, int(seed), _never_backwards(progress), well)


def _check_choice(name: str, value: object, choices: Sequence[str | None]) -> None:
    if value not in choices:
        raise OptionError(f"there is no {name} {value!r}", f"use {' or '.join(map(repr, choices))}")


def _never_backwards(progress: Progress) -> Progress:
    """A planner may go back or start again. Its caller hears of the furthest that it has come."""
    furthest = 0

    def report(done: int, total: int) -> None:
        nonlocal furthest
        furthest = max(furthest, done)
        progress(furthest, total)

    return report
