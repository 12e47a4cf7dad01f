"""What comes before and after the play, so that a video has a thumbnail and loops with no seam.

thumbnail → empty well → PLAY → sweep → card → rewind → thumbnail
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from tetrisprinter.game import Frame
from tetrisprinter.show.timeline.scene import Scene

AROUND_PLAY = 5.8  # The seconds that opening and closing add: under 6 even with AAC's padding.
OPENING = 1.1
_HOLD, _GIVE_WAY = 0.45, 0.55  # The thumbnail stands, and then makes way for the well.

# Seconds from the last move.
SWEEP_END, ZOOM_START = 0.65, 0.8
REVEAL = 1.5  # The picture stands large.
DIVE = ZOOM_START, REVEAL, 2.25, 2.9  # A large one is seen close between the middle two.
STILL = REVEAL + 1.9  # The confetti has fallen.
REWIND, _REWIND_END = 4.2, 4.6


def opening(empty_well: Scene, seconds: float) -> Scene:
    """The scene at `seconds` after the thumbnail appears."""
    part = max(0.0, seconds - _HOLD) / _GIVE_WAY
    return empty_well._replace(opening=part) if part < 1 else empty_well


def finale(finished: Scene, seconds: float, frames: Sequence[Frame]) -> Scene:
    """The scene at `seconds` after the last move, if the picture is to stay."""
    shown = 0
    if frames and seconds > REVEAL:
        ends = list(accumulate(frame.milliseconds for frame in frames))
        shown = bisect_right(ends, int(1000 * (seconds - REVEAL)) % ends[-1])
    return finished._replace(finale=min(seconds, STILL), frame=shown)


def closing(finished: Scene, empty_well: Scene, seconds: float, frames: Sequence[Frame]) -> Scene:
    """The finale, and then the way back to the first frame."""
    if seconds < _REWIND_END:
        rewind = max(0.0, seconds - REWIND) / (_REWIND_END - REWIND)
        return finale(finished, min(seconds, REWIND), frames)._replace(rewind=rewind)
    return opening(empty_well, 0.0)
