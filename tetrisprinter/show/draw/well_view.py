"""Drawing the inside of the well."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from tetrisprinter import font
from tetrisprinter.game import Row
from tetrisprinter.show.draw.layout import Layout
from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.show.draw.tiles import BLACK, GOLD, WHITE, mix
from tetrisprinter.show.timeline.scene import CLEAR_STEPS, Flight, Paint, Scene, Stage, Trail

_TRAIL_SHADES = 8
_TRAIL_OPACITY = 0.5


class WellView:
    """Keeps the stack drawn, and redraws only the rows that change."""

    def __init__(self, pen: Pen, layout: Layout, stage: Stage) -> None:
        self._pen, self._layout, self._stage = pen, layout, stage
        self._stack = Surface(layout.well.size, pygame.SRCALPHA)
        self._drawn: dict[int, tuple[Row, bool]] = {}
        self._paints: Sequence[Paint] = ()

    def draw(self, on: Surface, scene: Scene, xray: bool) -> None:
        """Draw over the well's background. An x-ray dims the squares that will not stay."""
        dimmed = scene.doomed if xray else 0
        on.set_clip(self._layout.well)
        for trail in sorted(scene.trails, key=lambda trail: trail.strength):
            self._draw_trail(on, trail)
        self._update_stack(scene, dimmed)
        on.blit(self._stack, self._layout.well)
        if scene.flight:
            self._draw_flight(on, scene.flight, dimmed)
        for y in scene.clearing:
            self._draw_clear(on, y, scene.clear_step)
        on.set_clip(None)
        if scene.banner:
            self._draw_banner(on, scene.banner)

    def square(self, x: int, y: int) -> Rect:
        """Where a square of the stack is on the screen."""
        _, cell, well, sky, folded, _ = self._layout
        return Rect(well.left + x * cell, well.top + (y + sky - folded) * cell, cell, cell)

    def _tile(self, paint: Paint, dim: bool) -> Surface:
        if not dim:
            return self._pen.tile(paint, self._layout.cell)
        return self._pen.ghost(paint.color, self._stage.background, self._layout.cell)

    def _update_stack(self, scene: Scene, dimmed: int) -> None:
        if scene.paints is not self._paints:
            self._paints, self._drawn = scene.paints, {}
        cell, well = self._layout.cell, self._layout.well
        for y in range(self._stage.headroom, self._stage.height):
            row, dim = look = scene.rows[y], bool(dimmed >> y & 1)
            if self._drawn.get(y) != look:
                self._drawn[y] = look
                top = self.square(0, y).top - well.top
                self._stack.fill((0, 0, 0, 0), (0, top, well.width, cell))
                for x, tag in enumerate(row):
                    if tag is not None:
                        self._stack.blit(self._tile(scene.paints[tag], dim), (x * cell, top))

    def _squares(self, flight: Flight) -> list[Rect]:
        """A piece starts above the fold and lands below it, so its fall is squeezed."""
        pose, folded = flight.pose, self._layout.folded
        lowered = folded - folded * pose.y // max(1, flight.landing)
        return [self.square(x, y + lowered) for x, y in pose.cells()]

    def _draw_flight(self, on: Surface, flight: Flight, dimmed: int) -> None:
        to_fall = flight.landing - flight.pose.y
        for square, (_, y) in zip(self._squares(flight), flight.pose.cells(), strict=True):
            on.blit(self._tile(flight.paint, bool(dimmed >> (y + to_fall) & 1)), square)

    def _draw_trail(self, on: Surface, trail: Trail) -> None:
        """Draw a comet's tail above each column of a piece."""
        _, cell, well, sky, _, _ = self._layout
        squares = sorted(self._squares(trail.flight), key=lambda square: -square.top)
        tint = mix(trail.flight.paint.color, WHITE, 0.2)
        band, margin = cell * max(1, self._stage.width // 20), cell // 8
        for left, bottom in {square.left: square.top for square in squares}.items():
            for shade in range(round(trail.strength * _TRAIL_SHADES), 0, -1):
                bottom -= band
                if bottom >= well.top + (sky + 1) * cell:
                    opacity = _TRAIL_OPACITY * (shade / _TRAIL_SHADES) ** 1.5
                    streak = (left + margin, bottom, cell - 3 * margin, band)
                    on.fill(mix(self._stage.background, tint, opacity), streak)

    def _draw_clear(self, on: Surface, y: int, step: int) -> None:
        """Erase a row from the center outward, behind a bright square on each side."""
        width = self._stage.width
        left = (width + 1) // 2 * (CLEAR_STEPS - step) // CLEAR_STEPS
        if step:
            right = width - 1 - left
            on.fill(self._stage.background, self.square(left, y).union(self.square(right, y)))
            if self._stage.picture:
                for x in (left - 1, right + 1):
                    on.blit(self._tile(Paint(WHITE), False), self.square(x, y))

    def _draw_banner(self, on: Surface, lines: tuple[str, ...]) -> None:
        pen, well = self._pen, self._layout.well
        pitch = 12 * pen.unit
        width = max(map(font.width, lines)) + 26
        box = Rect(0, 0, width * pen.unit, pitch * len(lines) + 20 * pen.unit)
        box.center = well.center
        inner = pen.panel(on, box, BLACK)
        for index, line in enumerate(lines):
            pen.text(on, line, (inner.centerx, inner.top + 7 * pen.unit + index * pitch), GOLD)
