"""Flashing as WCAG 2.3.1 defines it, and slowing an animation that has too much.

A flash is a pair of opposing changes, in brightness or in saturated red. More than three flashes
in a second can cause seizures, if together they cover a quarter of any ninth of the screen.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.game import Color, Frame, Pixels
from tetrisprinter.show.timeline.scene import colors_of
from tetrisprinter.sprite.masks import window_of

MOST_SHARE = 0.25  # Of a ninth of the screen.
_MOST_CHANGES = 6  # In any one second.
_TOGETHER = 0.0201  # Seconds. The Trace Center's guidelines take changes so near for one.
# The screen is taken for 1024×768, in spots of 4×4 pixels, as finer patterns are exempt.
_SCREEN, _NINTH = (256, 192), (85, 64)
_LEAST_LUMINANCE, _LEAST_RED = 0.1, 20 / 320  # The smallest changes that count.
_HARMLESS_LUMINANCE = 0.8  # A change between two brighter levels does not.

_HARMLESS_SHARE = 0.04  # Of an animation's frame, which fills at most two thirds of the screen.
_SHORTEST_DELAYS = (0, 60, 90, 120)  # In milliseconds, to be tried in turn.
_SAFE_DELAY = 180  # No flash can come too often at this, even in a GIF of 25 frames a second.
_MOST_SQUARES_JUDGED = 2_000_000

_LEVELS = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)

Image = NDArray[np.uint8]  # Red, green and blue, by row and column.
Changes = NDArray[np.int8]  # By kind of flash, row and column: 1 or -1 where the level turns so.


def size_in_spots(width: int, height: int) -> tuple[int, int]:
    """The size at which a video's frames are judged."""
    scale = min(_SCREEN[0] / width, _SCREEN[1] / height)
    return max(1, round(width * scale)), max(1, round(height * scale))


class Eye(NamedTuple):
    """What has been seen so far. A `keenness` over 1 also counts changes that are a little small.

    Each spot's level is going one `way`, and has reached its `extreme`.
    """

    keenness: float = 1.0
    extreme: NDArray[np.float32] | None = None
    way: Changes = np.zeros(1, np.int8)
    last_second: tuple[tuple[float, Changes], ...] = ()
    counts: Changes = np.zeros(1, np.int8)  # Of the changes in it.

    def after(self, image: Image, now: float) -> "Eye":
        red, green, blue = (_LINEAR.take(image[..., channel]) for channel in range(3))
        luminance, others = 0.2126 * red + 0.7152 * green + 0.0722 * blue, green + blue
        redness = (red - others) * (red * self.keenness >= 4 * others)
        level = np.stack([luminance / _LEAST_LUMINANCE, redness / _LEAST_RED])
        extreme = level if self.extreme is None else self.extreme
        step, least = level - extreme, 1 / self.keenness
        heading = (step > 0).view(np.int8) - (step < 0).view(np.int8)
        turned = (abs(step) >= least) & (heading != self.way)
        darker = np.minimum(level[0], extreme[0]) * _LEAST_LUMINANCE
        turned[0] &= darker < _HARMLESS_LUMINANCE * self.keenness
        change = heading * turned
        way = self.way * ~turned + change
        extreme = extreme + step * (heading == way)
        kept = tuple(seen for seen in self.last_second if seen[0] > now - 0.999)
        expired = self.last_second[: len(self.last_second) - len(kept)]
        counts = self.counts + turned - sum(abs(old) for _, old in expired)
        return Eye(self.keenness, extreme, way, (*kept, (now, change)), counts)

    @property
    def flashing(self) -> float:
        """The most of a ninth that flashes too often, and has just changed one way."""
        too_often, now = self.counts > _MOST_CHANGES, self.last_second[-1][0]
        latest = np.array([change for time, change in self.last_second if now - time < _TOGETHER])
        areas = (area for way in (1, -1) for area in (latest == way).any(axis=0) & too_often)
        return max((_fullest_ninth(area) for area in areas if area.any()), default=0.0)


def _fullest_ninth(area: NDArray[np.bool_]) -> float:
    area = area[window_of(area)]
    width, height = min(_NINTH[0], area.shape[1]), min(_NINTH[1], area.shape[0])
    above = np.pad(area, ((1, 0), (1, 0))).cumsum(axis=0, dtype=np.int16)
    before = (above[height:] - above[:-height]).cumsum(axis=1, dtype=np.int16)
    return float((before[:, width:] - before[:, :-width]).max()) / (_NINTH[0] * _NINTH[1])


def calmed(frames: Sequence[Frame], picture: Pixels, well: Color) -> tuple[Frame, ...]:
    """An animation's frames, with the quickest held longer if they would flash."""
    if not frames:
        return ()
    safe = _SAFE_DELAY
    if len(frames) * frames[0].width * frames[0].height <= _MOST_SQUARES_JUDGED:
        colors, eye, changes = colors_of(picture, well), Eye(), []
        for second, (left, top, width, height, _) in enumerate([*frames, *frames]):
            eye = eye.after(colors[top:, left:][:height, :width], second)
            changes.append(eye.last_second[-1][1] != 0)
        loop, delays = np.array(changes[len(frames) :]), np.array([f.milliseconds for f in frames])
        calm = (least for least in _SHORTEST_DELAYS if _is_calm(loop, np.maximum(delays, least)))
        safe = next(calm, safe)
    return tuple(frame._replace(milliseconds=max(frame.milliseconds, safe)) for frame in frames)


def _is_calm(loop: NDArray[np.bool_], delays: NDArray[np.int_]) -> bool:
    """Count each square's changes in the second that starts with each frame."""
    starts, so_far = delays.cumsum() - delays, loop.cumsum(axis=0, dtype=np.int32)
    laps, rest = np.divmod(starts + 999, delays.sum())
    last = starts.searchsorted(rest, side="right") - 1
    counts = laps[:, None, None, None] * so_far[-1] + so_far[last] - so_far + loop
    return bool((counts > _MOST_CHANGES).any(axis=1).mean(axis=(1, 2)).max() <= _HARMLESS_SHARE)
