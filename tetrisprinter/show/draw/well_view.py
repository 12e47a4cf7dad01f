"""Drawing the inside of the well: all that is in the shot becomes one grid of tiles."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from pygame import Rect, Surface

from tetrisprinter.game import Row
from tetrisprinter.game.colors import is_light
from tetrisprinter.show.draw import mosaic, stream
from tetrisprinter.show.draw.framing import Shot
from tetrisprinter.show.draw.layout import SKY
from tetrisprinter.show.draw.tiles import GOLD, WHITE, Kind, Tiles, brightened, painted, tile_of
from tetrisprinter.show.timeline.scene import CLEAR_STEPS, Paint, Scene, Stage

_GLOW = 0.6
_OPAQUE = 0xFF000000
_WALL = tile_of((64, 64, 68), Kind.SOLID)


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

    def put(self, columns: Tiles, rows: Tiles, tiles: Tiles) -> None:
        x, y = columns - self.area.left, rows - self.area.top
        inside = (x >= 0) & (x < self.area.width) & (y >= 0) & (y < self.area.height)
        self.tiles[y[inside], x[inside]] = tiles[inside]

    def skyline(self) -> dict[int, int]:
        """The top filled row of each column that has one."""
        filled = self.tiles != self.empty
        columns = np.flatnonzero(filled.any(axis=0))
        tops = filled.argmax(axis=0)[columns] + self.area.top
        return dict(zip((columns + self.area.left).tolist(), tops.tolist(), strict=True))


class WellView:
    """Draws into `window`, the inside of the well's frame."""

    def __init__(self, window: Rect, stage: Stage) -> None:
        self._window, self._stage = window, stage
        self._empty = tile_of(stage.background)
        self._ghost = tile_of(stage.background, Kind.GHOST)
        self._eraser = tile_of(GOLD if is_light(stage.background) else WHITE, Kind.SOLID)
        self._outlines = stream.Outlines(stage.background)
        self._paints: Sequence[Paint] = ()
        self._row_tiles = lru_cache(maxsize=2 * stage.height)(self._tiles_of)

    def draw(self, on: Surface, scene: Scene, shot: Shot, xray: bool) -> None:
        """An x-ray shows the squares that will not stay as ghosts."""
        if scene.paints is not self._paints:
            self._paints = scene.paints
            self._row_tiles.cache_clear()
        size, seen = mosaic.size_to_draw(shot.cell), shot.squares_in(self._window)
        slack = 0 if size == shot.cell else 2 * math.ceil(mosaic.SLACK / size)
        area, width = seen.inflate(slack, slack), self._stage.width
        grid = TileGrid(area, self._empty)
        self._add_stack(grid, scene, scene.doomed if xray else 0)
        skyline = grid.skyline()
        crest = min(skyline.values(), default=area.bottom)
        if scene.sink:  # All from the crest down will be moved, so the stream must stay above it.
            skyline = dict.fromkeys(skyline, crest)
        pieces = list(stream.place(scene.stream, self._entry(scene, seen), skyline, width))
        if scene.clearing:
            self._add_clear(grid, scene, seen)
        grid.put(*stream.squares_of(pieces, self._ghost if xray else None))
        grid.part(area.left, area.top, 0, area.bottom)[:] = _WALL
        grid.part(width, area.top, area.right, area.bottom)[:] = _WALL

        canvas, drop = mosaic.lay_tiles(grid.tiles, size, shot.look), round(scene.sink * size)
        walls = np.s_[max(0, -area.left) * size : (width - area.left) * size]
        for y in scene.clearing if drop else ():
            above = canvas[(crest - area.top) * size : max(0, y + 1 - area.top) * size, walls]
            above[drop:], above[:drop] = above[:-drop], _OPAQUE | self._empty
        self._outlines.draw(mosaic.surface_of(canvas), pieces, area, size)
        corner = shot.x + area.left * shot.cell, shot.y + area.top * shot.cell
        on.set_clip(self._window)
        mosaic.place(on, canvas, corner, shot.cell / size)
        on.set_clip(None)

    def _add_stack(self, grid: TileGrid, scene: Scene, ghostly: int) -> None:
        stage, area = self._stage, grid.area
        top, bottom = max(0, area.top), min(stage.height, area.bottom)
        if top < bottom:
            stack = np.array([self._row_tiles(row) for row in scene.rows[top:bottom]])
            stack = stack[:, max(0, area.left) : area.right]
            filled = stack != self._empty
            stack[[bool(ghostly >> y & 1) for y in range(top, bottom)]] = self._ghost
            np.copyto(grid.part(0, top, stage.width, bottom), stack, where=filled)
        if flight := scene.flight:
            for x, y in flight.pose.cells():
                doomed = y >= 0 and ghostly >> y & 1
                grid.row(y, x, x + 1)[:] = self._ghost if doomed else painted(flight.paint)

    def _tiles_of(self, row: Row) -> Tiles:
        tiles = [self._empty if tag is None else painted(self._paints[tag]) for tag in row]
        return np.array(tiles, np.int32)

    def _entry(self, scene: Scene, seen: Rect) -> tuple[int, int]:
        """Pieces enter at the top center of the shot."""
        if scene.camera is None or self._stage.is_nes:
            return self._stage.width // 2, 0
        return (max(0, seen.left) + min(self._stage.width, seen.right)) // 2, seen.top + SKY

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
                grid.row(y, left - 1, right + 1)[:] = self._eraser
            grid.row(y, left, right)[:] = self._empty
        for y in range(max(0, seen.top), scene.clearing[-1]) if scene.glow else ():
            if not scene.doomed >> y & 1:
                tiles = grid.row(y, 0, self._stage.width)
                np.copyto(tiles, brightened(tiles, _GLOW * scene.glow), where=tiles >> 24 > 0)
