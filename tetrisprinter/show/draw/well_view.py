"""Drawing the inside of the well: all that is in the shot becomes one grid of tiles."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from pygame import Rect, Surface

from tetrisprinter.colors import mix
from tetrisprinter.game import Pose, Row
from tetrisprinter.show.draw import mosaic
from tetrisprinter.show.draw.framing import Shot
from tetrisprinter.show.draw.layout import SKY
from tetrisprinter.show.draw.tiles import WHITE, Kind, Tiles, brightened, painted, tile_of
from tetrisprinter.show.timeline.scene import CLEAR_STEPS, Flight, Paint, Scene, Stage, Trail

_TRAIL_SHADES, _TRAIL_OPACITY = 8, 0.45
_ENTRY_MARGIN, _LONGEST_SEEN_SHIFT = 3, 10
_GLOW = 0.6
_WALL = tile_of((64, 64, 68), Kind.SOLID)
_ERASER = tile_of(WHITE, Kind.SOLID)


class TileGrid:
    """The tiles of some columns and rows of the well. What is set outside them is dropped."""

    def __init__(self, area: Rect, empty: int) -> None:
        self.area, self.empty = area, empty
        self.tiles = np.full((area.height, area.width), empty, np.int32)

    def part(self, left: int, top: int, right: int, bottom: int) -> Tiles:
        x, y = self.area.topleft
        return self.tiles[
            max(0, top - y) : max(0, bottom - y), max(0, left - x) : max(0, right - x)
        ]

    def row(self, y: int, left: int, right: int) -> Tiles:
        return self.part(left, y, right, y + 1)


class WellView:
    """Draws into `window`, the inside of the well's frame."""

    def __init__(self, window: Rect, stage: Stage) -> None:
        self._window, self._stage = window, stage
        self._empty = tile_of(stage.background)
        self._ghost = tile_of(stage.background, Kind.GHOST)
        self._paints: Sequence[Paint] = ()
        self._row_tiles = lru_cache(maxsize=2 * stage.height)(self._tiles_of)
        self._streak = lru_cache(maxsize=256)(self._streak_of)

    def draw(self, on: Surface, scene: Scene, shot: Shot, xray: bool) -> None:
        """An x-ray shows the squares that will not stay as ghosts."""
        if scene.paints is not self._paints:
            self._paints = scene.paints
            self._row_tiles.cache_clear()
        size, seen = mosaic.size_to_draw(shot.cell), shot.squares_in(self._window)
        slack = 0 if size == shot.cell else 2 * math.ceil(mosaic.SLACK / size)
        grid = TileGrid(seen.inflate(slack, slack), self._empty)
        self._fill(grid, scene, seen, scene.doomed if xray else 0)
        canvas = mosaic.lay_tiles(grid.tiles, size, shot.look)
        drop = round(scene.sink * size)
        walls = np.s_[max(0, -grid.area.left) * size : (self._stage.width - grid.area.left) * size]
        for y in scene.clearing if drop else ():
            above = canvas[: max(0, y + 1 - grid.area.top) * size, walls]
            above[drop:] = above[:-drop]
        corner = shot.x + grid.area.left * shot.cell, shot.y + grid.area.top * shot.cell
        on.set_clip(self._window)
        mosaic.place(on, canvas, corner, shot.cell / size)
        on.set_clip(None)

    def _fill(self, grid: TileGrid, scene: Scene, seen: Rect, ghostly: int) -> None:
        stage, area = self._stage, grid.area
        for trail in reversed(scene.trails):
            self._add_trail(grid, trail, self._shown(trail.flight, scene, seen), seen)
        if flight := scene.flight:
            to_fall = flight.landing - flight.pose.y
            shown = self._shown(flight, scene, seen).cells()
            for (x, y), (_, true_y) in zip(shown, flight.pose.cells(), strict=True):
                doomed = ghostly >> (true_y + to_fall) & 1
                grid.row(y, x, x + 1)[:] = self._ghost if doomed else painted(flight.paint)
        self._add_stack(grid, scene.rows, ghostly)
        if scene.clearing:
            self._add_clear(grid, scene, seen)
        grid.part(area.left, area.top, 0, area.bottom)[:] = _WALL
        grid.part(stage.width, area.top, area.right, area.bottom)[:] = _WALL

    def _add_stack(self, grid: TileGrid, rows: Sequence[Row], ghostly: int) -> None:
        stage, area = self._stage, grid.area
        top, bottom = max(stage.headroom, area.top), min(stage.height, area.bottom)
        if top < bottom:
            stack = np.array([self._row_tiles(row) for row in rows[top:bottom]])
            stack = stack[:, max(0, area.left) : area.right]
            filled = stack != self._empty
            stack[[bool(ghostly >> y & 1) for y in range(top, bottom)]] = self._ghost
            np.copyto(grid.part(0, top, stage.width, bottom), stack, where=filled)

    def _tiles_of(self, row: Row) -> Tiles:
        tiles = [self._empty if tag is None else painted(self._paints[tag]) for tag in row]
        return np.array(tiles, np.int32)

    def _shown(self, flight: Flight, scene: Scene, seen: Rect) -> Pose:
        """A piece that spawns outside the shot enters at its top, and goes a shorter way."""
        pose, column, spawn = flight.pose, flight.column, self._stage.width // 2
        if scene.camera is None or self._stage.is_nes:
            return pose
        top = min(seen.top + SKY, flight.landing)
        x, y = pose.x, top + (flight.landing - top) * pose.y // max(1, flight.landing)
        left, right = seen.left + _ENTRY_MARGIN, seen.right - 1 - _ENTRY_MARGIN
        if column is not None and column != spawn and not left <= spawn <= right:
            way = max(left, min(spawn, right)) - column
            way = max(-_LONGEST_SEEN_SHIFT, min(way, _LONGEST_SEEN_SHIFT))
            way = way if way * (spawn - column) > 0 else 0
            x = column + round(way * (pose.x - column) / (spawn - column))
        return pose._replace(x=x, y=y)

    def _add_trail(self, grid: TileGrid, trail: Trail, pose: Pose, seen: Rect) -> None:
        """Put a comet's tail above each column of a piece."""
        band = max(1, seen.width // 30)
        streak = self._streak(trail.flight.paint, round(trail.strength * _TRAIL_SHADES), band)
        for x, y in dict(sorted(pose.cells(), key=lambda cell: -cell[1])).items():
            top = max(y - len(streak), seen.top + SKY + 1)
            if y <= grid.area.bottom and (tail := grid.part(x, top, x + 1, y)).size:
                tail[:, 0] = streak[-len(tail) :]

    def _streak_of(self, paint: Paint, shades: int, band: int) -> Tiles:
        """From its faint end to its bright one, `band` squares of each shade."""
        tint = mix(paint.color, WHITE, 0.2)
        opacities = (_TRAIL_OPACITY * (n / _TRAIL_SHADES) ** 1.5 for n in range(1, shades + 1))
        tiles = [tile_of(mix(self._stage.background, tint, opacity)) for opacity in opacities]
        return np.array(tiles, np.int32).repeat(band)

    def _add_clear(self, grid: TileGrid, scene: Scene, seen: Rect) -> None:
        """Erase rows from the middle of the shot outward, behind a bright square on each side."""
        first, end = max(0, seen.left), min(self._stage.width, seen.right)
        kept = int((end - first + 1) // 2 * (CLEAR_STEPS - scene.clear_step) / CLEAR_STEPS)
        left, right = (first + kept, end - kept) if kept else (0, self._stage.width)
        for y in scene.clearing if scene.lit else ():
            full = grid.row(y, 0, self._stage.width)
            full[:] = brightened(full, _GLOW * scene.lit)
        for y in scene.clearing if scene.clear_step and left < right else ():
            if self._stage.picture and not self._stage.is_nes:
                grid.row(y, left - 1, right + 1)[:] = _ERASER
            grid.row(y, left, right)[:] = self._empty
        for y in range(self._stage.headroom, scene.clearing[-1]) if scene.glow else ():
            if not scene.doomed >> y & 1:
                tiles = grid.row(y, 0, self._stage.width)
                np.copyto(tiles, brightened(tiles, _GLOW * scene.glow), where=tiles >> 24 > 0)
