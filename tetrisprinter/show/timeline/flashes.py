"""Flashing as WCAG 2.3.1 defines it, and slowing an animation that has too much.

A flash is a pair of opposing changes, in brightness or in saturated red. More than three flashes
in a second can cause seizures, if they cover a quarter of any ninth of the screen.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.game import Color, Frame, Pixels

MOST_CHANGES = 6  # In any one second.

_LEAST_LUMINANCE, _LEAST_RED = 0.1, 20 / 320  # The smallest changes that count.
_HARMLESS_SHARE = 0.04  # Of a frame, which fills at most two thirds of the screen.
_SHORTEST_DELAYS = (0, 60, 90, 120)  # In milliseconds, to be tried in turn.
_SAFE_DELAY = 180  # No flash can come too often at this, even in a GIF of 25 frames a second.
_MOST_SQUARES_JUDGED = 2_000_000

_LEVELS = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)

Image = NDArray[np.uint8]  # Red, green and blue, by row and column.
Changes = NDArray[np.int8]


def changes(images: Iterable[Image]) -> Iterator[Changes]:
    """For each image, by kind of flash, row and column: 1 or -1 where the level turns that way."""
    extreme = way = None
    for image in images:
        red, green, blue = np.moveaxis(_LINEAR[image], -1, 0)
        luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
        redness = (red - green - blue) * (red >= 0.8 * (red + green + blue))
        level = np.stack([luminance / _LEAST_LUMINANCE, redness / _LEAST_RED])
        if extreme is None or way is None:
            extreme, way = level, np.zeros(level.shape, np.int8)
        step = level - extreme
        onward = step * way > 0
        turned = (abs(step) >= 1) & ~onward
        change = np.sign(step).astype(np.int8) * turned
        extreme, way = np.where(turned | onward, level, extreme), np.where(turned, change, way)
        yield change


def calmed(frames: Sequence[Frame], picture: Pixels, well: Color) -> tuple[Frame, ...]:
    """An animation's frames, with the quickest held longer if they would flash."""
    if not frames:
        return ()
    safe = _SAFE_DELAY
    if len(frames) * frames[0].width * frames[0].height <= _MOST_SQUARES_JUDGED:
        colors = np.array([[color or well for color in row] for row in picture], np.uint8)
        images = [colors[top:, left:][:height, :width] for left, top, width, height, _ in frames]
        loop = np.array(list(changes(images * 2))[len(frames) :]) != 0
        delays = np.array([frame.milliseconds for frame in frames])
        calm = (least for least in _SHORTEST_DELAYS if _is_calm(loop, np.maximum(delays, least)))
        safe = next(calm, safe)
    return tuple(frame._replace(milliseconds=max(frame.milliseconds, safe)) for frame in frames)


def _is_calm(loop: NDArray[np.bool_], delays: NDArray[np.int_]) -> bool:
    """Count each square's changes in the second that starts with each frame."""
    starts, so_far = delays.cumsum() - delays, loop.cumsum(axis=0, dtype=np.int32)
    laps, rest = np.divmod(starts + 999, delays.sum())
    last = starts.searchsorted(rest, side="right") - 1
    counts = laps[:, None, None, None] * so_far[-1] + so_far[last] - so_far + loop
    return bool((counts > MOST_CHANGES).any(axis=1).mean(axis=(1, 2)).max() <= _HARMLESS_SHARE)
