"""Where the camera is at any time. It eases from each of a few marks to the next.

    closeness  1 |‾‾‾\\_                 /‾‾‾\\
                 |     ‾‾--__          /     \\
               0 |           ‾‾-------'       '-----------
                  first pieces,      slow motion
                  first clear
"""

from bisect import bisect_right
from collections.abc import Sequence

from tetrisprinter.game import Lock
from tetrisprinter.show.timeline.highlights import Highlight
from tetrisprinter.show.timeline.pacing import FIRST_PIECES
from tetrisprinter.show.timeline.scene import Camera

Period = tuple[float, float]

_SLACK = 4  # The camera stays put for a piece that lands within this many columns of its middle.
# On a long pan the camera draws back, and comes in again.
_DEEPEST_DIP, _DIP_A_COLUMN = 0.45, 0.008
_EAGERNESS = 0.75  # Under 1, pulling back starts briskly and ends gently.


def ease(part: float) -> float:
    """From 0 to 1, starting and stopping gently."""
    part = max(0.0, min(1.0, part))
    return part * part * (3 - 2 * part)


class CameraPath:
    """With no marks, the camera stays on the whole picture."""

    def __init__(self) -> None:
        self._times: list[float] = []
        self._marks: list[Camera] = []

    def at(self, time: float) -> Camera:
        after = bisect_right(self._times, time)
        if after == len(self._times):
            return Camera()
        if after == 0:
            return self._marks[0] if self._marks[0].closeness else Camera()
        start, end = self._times[after - 1 : after + 1]
        last, coming = self._marks[after - 1 : after + 1]
        part = (time - start) / (end - start)
        part = ease(part**_EAGERNESS if coming.closeness < last.closeness else part)
        camera = Camera(*(a + (b - a) * part for a, b in zip(last, coming, strict=True)))
        dip = min(_DEEPEST_DIP, _DIP_A_COLUMN * abs(coming.x - last.x)) * coming.closeness
        closeness = camera.closeness * (1 - dip * 4 * part * (1 - part))
        return camera._replace(closeness=closeness) if closeness else Camera()

    def follow_first_pieces(self, locks: Sequence[Lock], flights: Sequence[Period]) -> None:
        """Start close, and move only when a piece would land out of view."""
        landings = [lock.pose for lock in locks[:FIRST_PIECES]]
        x = sum(pose.x for pose in landings) / len(landings)
        for pose, (spawned, locked) in zip(landings, flights, strict=False):
            x = max(pose.x - _SLACK, min(x, pose.x + _SLACK))
            camera = Camera(1.0, x + 0.5, landings[0].y)
            self._mark(spawned + 0.7 * (locked - spawned), camera)
            self._mark(locked, camera)

    def watch_first_clear(self, clear: Highlight, period: Period) -> None:
        for time in period:
            self._mark(time, Camera(1.0, clear.x, clear.y))

    def pull_back(self, until: float, toward: float) -> None:
        self._mark(until, self._marks[-1]._replace(closeness=0.0, x=toward))

    def go_close(self, clear: Highlight, period: Period, travel: float) -> None:
        """Be close for `period`, taking `travel` seconds to come and to go."""
        start, end = period
        self._mark(start - travel, Camera(0.0, clear.x, clear.y))
        for time in period:
            self._mark(time, Camera(1.0, clear.x, clear.y))
        self.pull_back(end + travel, clear.x)

    def _mark(self, time: float, camera: Camera) -> None:
        if not self._times or time > self._times[-1]:
            self._times.append(time)
            self._marks.append(camera)
