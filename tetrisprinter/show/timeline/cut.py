"""What comes before and after the play, so that a video has a thumbnail and loops with no seam.

    thumbnail → empty well → PLAY → shine → card → thumbnail

Each gives way to the next by a wipe, which changes a pixel once and so cannot flash.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from tetrisprinter.game import Frame
from tetrisprinter.show.timeline.scene import Scene

AROUND_PLAY = 5.8  # The seconds that opening and closing add: under 6 even with AAC's padding.
_HOLD, OPENING = 0.5, 0.8  # The thumbnail stands until the first, and is gone at the second.

# Seconds from the last move.
SHINE_END, WIPE_START = 0.55, 0.7
REVEAL = 1.05  # The picture stands on its card.
STILL = REVEAL + 1.9  # The confetti has fallen.
REWIND, _REWIND_END = 4.55, 4.9


def opening(empty_well: Scene, seconds: float) -> Scene:
    """The scene at `seconds` after the thumbnail appears."""
    return empty_well._replace(thumbnail=min(1.0, (OPENING - seconds) / (OPENING - _HOLD)))


def finale(finished: Scene, seconds: float, frames: Sequence[Frame]) -> Scene:
    """The scene at `seconds` after the last move, if the picture is to stay."""
    shown = 0
    if frames and seconds > REVEAL:
        ends = list(accumulate(frame.milliseconds for frame in frames))
        shown = bisect_right(ends, int(1000 * (seconds - REVEAL)) % ends[-1])
    return finished._replace(finale=min(seconds, STILL), frame=shown)


def closing(finished: Scene, seconds: float, frames: Sequence[Frame]) -> Scene:
    """The finale, and then the way back to the first frame."""
    back = min(1.0, max(0.0, seconds - REWIND) / (_REWIND_END - REWIND))
    return finale(finished, min(seconds, REWIND), frames)._replace(thumbnail=back)
