"""Choosing among an animation's frames, and how long each then shows, in milliseconds."""

from collections.abc import Sequence
from itertools import pairwise

USUAL_DELAY = 100  # For a sheet's sprites, and as browsers show a delay of 10 or less.

_LONGEST, _LONGEST_SUM = 60_000, 500


def shown_delay(milliseconds: int) -> int:
    return min(milliseconds, _LONGEST) if milliseconds > 10 else USUAL_DELAY


def evenly(count: int, room: int) -> list[int]:
    """The indexes of all `count` frames, or of as many as there is room for."""
    kept = min(count, room)
    return [index * count // kept for index in range(kept)]


def summed_delays(delays: Sequence[int], kept: Sequence[int]) -> tuple[int, ...]:
    """A frame that is kept shows for those after it too, but not so long as to seem still."""
    return tuple(
        max(delays[start], min(sum(delays[start:end]), _LONGEST_SUM))
        for start, end in pairwise([*kept, len(delays)])
    )
