"""What every converter is given."""

from dataclasses import dataclass

from tetrisprinter.progress import Progress, no_progress

METHODS = ("beam", "realtime", "table")
EFFORTS = ("fast", "normal", "best")


@dataclass(frozen=True)
class Job:
    """`progress` counts the picture's rows."""

    effort: str = "normal"
    fixed_colors: bool = False
    seed: int = 0
    progress: Progress = no_progress
