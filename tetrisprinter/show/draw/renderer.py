"""Scene → pixels, for the window and the video alike. It needs no display."""

from pygame import Rect, Surface

from tetrisprinter.show.draw.finale import ZOOM_START, Finale
from tetrisprinter.show.draw.layout import Size, lay_out
from tetrisprinter.show.draw.panels import Panels
from tetrisprinter.show.draw.pen import BORDER, Pen
from tetrisprinter.show.draw.tiles import BLACK
from tetrisprinter.show.draw.wall import FLASH, STONE, draw_wall
from tetrisprinter.show.draw.well_view import WellView
from tetrisprinter.show.timeline import REVEAL, SPAWN_ROWS
from tetrisprinter.show.timeline.scene import Scene, Stage


class Renderer:
    """Draws one game at one size. A frame depends on its scene alone, never on earlier ones."""

    def __init__(self, size: Size, stage: Stage) -> None:
        self.size, self.stage = size, stage
        self.layout = layout = lay_out(size, stage)
        self._pen = pen = Pen(layout.unit)
        self._frame = layout.well.inflate(2 * BORDER * pen.unit, 2 * BORDER * pen.unit)
        self._panels = Panels(pen, layout.panels, stage)
        self.well = WellView(pen, layout, stage)
        self._backdrops: dict[str, Surface] = {}
        self.finale: Finale | None = None
        if stage.picture:
            rows, columns = len(stage.picture), len(stage.picture[0])
            start = self.well.square(stage.picture_left, stage.height - rows)
            start.size = columns * layout.cell, rows * layout.cell
            self.finale = Finale(pen, Rect((0, 0), size), stage, start, self._frame)

    def draw(self, on: Surface, scene: Scene, xray: bool = False) -> None:
        finale, seconds = self.finale, scene.finale
        if finale and seconds and seconds >= REVEAL:
            on.blit(self._backdrop("bare"), (0, 0))
            finale.draw_card(on, scene)
            return
        on.blit(self._backdrop("flash" if scene.flash else "game"), (0, 0))
        self._panels.draw(on, scene)
        self.well.draw(on, scene, xray)
        if finale and seconds:
            if seconds < ZOOM_START:
                finale.draw_sweep(on, seconds)
            else:
                boxes = [box.clip(on.get_rect()) for box in self.layout.panels.values()]
                panels = [(on.subsurface(box).copy(), box) for box in boxes if box.width]
                on.blit(self._backdrop("bare"), (0, 0))
                finale.draw_zoom(on, scene, panels)

    def _backdrop(self, kind: str) -> Surface:
        """The wall and all that stands still in front of it, drawn when first needed."""
        if kind not in self._backdrops:
            backdrop = draw_wall(self.size, self._pen.unit, FLASH if kind == "flash" else STONE)
            if kind != "bare":
                self._panels.draw_frames(backdrop)
                self._pen.panel(backdrop, self._frame, self.stage.background)
                if self.layout.folded:
                    self._mark_fold(backdrop)
            self._backdrops[kind] = backdrop
        return self._backdrops[kind]

    def _mark_fold(self, on: Surface) -> None:
        """Where rows are left out, break the well's sides with slashes, like a chart's axis."""
        unit, cell, well, sky, _, _ = self.layout
        top = well.top + (sky + SPAWN_ROWS) * cell - 3 * unit
        for left in (self._frame.left, well.right):
            for step in range(BORDER):
                for drop in (0, 4):
                    on.fill(BLACK, (left + step * unit, top + (drop - step) * unit, unit, 2 * unit))
