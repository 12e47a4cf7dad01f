"""A camera and a layout → the part of the well that is on the screen."""

import math
from typing import NamedTuple

from pygame import Rect

from tetrisprinter.show.draw.layout import SKY, Layout
from tetrisprinter.show.draw.mosaic import Look
from tetrisprinter.show.timeline.scene import Camera, Stage

_FOCUS_DEPTH = 0.6  # How far down a close shot its subject is.
_LARGEST_STEP = 12  # The camera rises by whole squares up to this size, so their grid stands still.
_SKY_SHARE, _SMALL_WELL_SKY_SHARE = 0.36, 0.26  # Of the shot, kept free for the stream.
_MOST_FADED = 0.85


class Shot(NamedTuple):
    """The well's squares are `cell` pixels wide, and its top left corner is at (x, y)."""

    cell: float
    x: float
    y: float
    look: Look = ()

    def box(self, column: int, row: int, width: int = 1, height: int = 1) -> Rect:
        """Where some squares are on the screen."""
        left, top = self.x + column * self.cell, self.y + row * self.cell
        return Rect(round(left), round(top), round(width * self.cell), round(height * self.cell))

    def squares_in(self, box: Rect) -> Rect:
        """The columns and rows that a box of the screen touches."""
        left, top = (box.left - self.x) / self.cell, (box.top - self.y) / self.cell
        right, bottom = left + box.width / self.cell, top + box.height / self.cell
        corner = math.floor(left + 1e-6), math.floor(top + 1e-6)
        return Rect(
            corner, (math.ceil(right - 1e-6) - corner[0], math.ceil(bottom - 1e-6) - corner[1])
        )


def shoot(camera: Camera | None, layout: Layout, stage: Stage) -> Shot:
    window = layout.well
    if camera is None:
        rows = stage.height + (0 if stage.is_nes else SKY)
        fitting = min(layout.cell, window.height / rows)
        return _on_floor(int(fitting) or fitting, window, stage)
    far = _on_floor(layout.cell, window, stage)
    if not stage.is_nes:
        sky = window.height * (_SKY_SHARE if stage.is_large else _SMALL_WELL_SKY_SHARE)
        lacking = max(0, window.top + sky - (far.y + camera.crest * far.cell))
        step = far.cell if 1 <= far.cell <= _LARGEST_STEP else 1
        far = far._replace(y=far.y + step * round(camera.lift * lacking / step))
    if not camera.closeness or layout.close_cell <= far.cell:
        return far
    return zoomed(far, _close(camera, layout.close_cell, window, stage), camera.closeness)


def zoomed(start: Shot, end: Shot, part: float) -> Shot:
    """The size grows by equal factors, about the one point that both shots have in one place."""
    if not 0 < part < 1 or min(start.cell, end.cell) <= 0:
        return end if part > 0 else start
    cell = start.cell * (end.cell / start.cell) ** part
    way = (cell - start.cell) / (end.cell - start.cell) if end.cell != start.cell else part
    # A grid of gaps flickers as it moves, so it fades while the zoom is fast. A tile of 1 has none.
    faded = (
        _MOST_FADED * min(1, 10 * part * (1 - part)) * min(1, 4 * abs(end.cell / start.cell - 1))
    )
    sizes = math.ceil(start.cell), math.ceil(end.cell), 1
    look = tuple(zip(sizes, ((1 - faded) * (1 - part), (1 - faded) * part, faded), strict=True))
    return Shot(cell, start.x + (end.x - start.x) * way, start.y + (end.y - start.y) * way, look)


def _on_floor(cell: float, window: Rect, stage: Stage) -> Shot:
    left = window.left + (window.width - stage.width * cell) // 2
    return Shot(cell, left, window.bottom - stage.height * cell)


def _close(camera: Camera, cell: int, window: Rect, stage: Stage) -> Shot:
    """Look at the camera's point, but not past a wall or under the floor."""
    resting = _on_floor(cell, window, stage)
    x, spare = resting.x, stage.width * cell - window.width
    if spare > 0:
        x = max(window.left - spare, min(window.centerx - camera.x * cell, window.left))
    y = window.top + _FOCUS_DEPTH * window.height - camera.y * cell
    return Shot(cell, x, max(y, resting.y))
