"""Where the camera is at any time. It eases from each of a few marks to the next.

    closeness  1 |‾‾‾\\                 /‾‾‾\\
               0 |    '---------------'     '-----------
                  first pieces       slow motion

It also rises with the stack, to keep a sky for the stream, and comes down for the finale.
"""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from tetrisprinter.game import Lock
from tetrisprinter.show.timeline.highlights import Highlight
from tetrisprinter.show.timeline.pacing import Times
from tetrisprinter.show.timeline.scene import Camera

Period = tuple[float, float]

_SLACK = 4  # The camera stays put for a piece that lands within this many columns of its middle.
# On a long pan the camera draws back, and comes in again.
_DEEPEST_DIP, _DIP_A_COLUMN = 0.45, 0.008
_EAGERNESS = 0.75  # Under 1, pulling back starts briskly and ends gently.
_SAMPLES, _SAMPLES_AHEAD = 240, 24  # The stack's height is averaged over a tenth of the play.
_COMING_DOWN = -0.5, 0.7  # In seconds from the last move.


def ease(part: float) -> float:
    """From 0 to 1, starting and stopping gently."""
    part = max(0.0, min(1.0, part))
    return part * part * (3 - 2 * part)


def blend(one: Camera, other: Camera, part: float) -> Camera:
    return Camera(*(a + (b - a) * part for a, b in zip(one, other, strict=True)))


class CameraPath:
    """`crests` are the stack's top rows at the `knots`. With no marks it is never close."""

    def __init__(self, knots: Times, crests: Sequence[int]) -> None:
        self._times: list[float] = []
        self._marks: list[Camera] = []
        self._samples = np.linspace(knots[0], knots[-1], _SAMPLES)
        highest = np.interp(self._samples, knots[::2], np.minimum.accumulate(crests))
        ahead = np.pad(highest, (0, _SAMPLES_AHEAD - 1), "edge")
        self._crests = np.convolve(ahead, np.ones(_SAMPLES_AHEAD) / _SAMPLES_AHEAD, "valid")

    def at(self, time: float) -> Camera:
        crest = float(np.interp(time, self._samples, self._crests))
        lift = 1 - ease(float(np.interp(time - self._samples[-1], _COMING_DOWN, (0, 1))))
        return self._between_marks(time)._replace(crest=crest, lift=lift)

    def follow(self, locks: Sequence[Lock], flights: Sequence[Period]) -> None:
        """Start close, and move only when a piece would land out of view."""
        x, y = locks[0].pose.x, locks[0].pose.y
        for (pose, _), (spawned, locked) in zip(locks, flights, strict=False):
            x = max(pose.x - _SLACK, min(x, pose.x + _SLACK))
            y = max(pose.y - _SLACK, min(y, pose.y + _SLACK))
            for time in (spawned + 0.7 * (locked - spawned), locked):
                self._mark(time, Camera(1.0, x + 0.5, y))

    def pull_back(self, until: float) -> None:
        self._mark(until, self._marks[-1]._replace(closeness=0.0))

    def go_close(self, clear: Highlight, period: Period, travel: float) -> None:
        """Be close for `period`, taking `travel` seconds to come and to go."""
        start, end = period
        self._mark(start - travel, Camera(0.0, clear.x, clear.y))
        for time in period:
            self._mark(time, Camera(1.0, clear.x, clear.y))
        self.pull_back(end + travel)

    def _mark(self, time: float, camera: Camera) -> None:
        if not self._times or time > self._times[-1]:
            self._times.append(time)
            self._marks.append(camera)

    def _between_marks(self, time: float) -> Camera:
        after = bisect_right(self._times, time)
        if not 0 < after < len(self._marks):
            return self._marks[max(0, after - 1)] if self._marks else Camera()
        start, end = self._times[after - 1 : after + 1]
        last, coming = self._marks[after - 1 : after + 1]
        part = (time - start) / (end - start)
        part = ease(part**_EAGERNESS if coming.closeness < last.closeness else part)
        camera = blend(last, coming, part)
        dip = min(_DEEPEST_DIP, _DIP_A_COLUMN * abs(coming.x - last.x)) * coming.closeness
        return camera._replace(closeness=camera.closeness * (1 - dip * 4 * part * (1 - part)))
