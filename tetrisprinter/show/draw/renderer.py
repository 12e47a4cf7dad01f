"""Scene → pixels, for the window and the video alike. It needs no display."""

from functools import cached_property

from pygame import Rect, Surface

from tetrisprinter.game import Color
from tetrisprinter.game.colors import BLACK
from tetrisprinter.show.draw.finale import Finale
from tetrisprinter.show.draw.framing import Shot, shoot
from tetrisprinter.show.draw.layout import Size, lay_out
from tetrisprinter.show.draw.panels import Panels
from tetrisprinter.show.draw.pen import BORDER, Pen, around
from tetrisprinter.show.draw.tiles import GOLD, WHITE
from tetrisprinter.show.draw.titles import teaser
from tetrisprinter.show.draw.wall import FLASH, STONE, draw_wall
from tetrisprinter.show.draw.well_view import WellView
from tetrisprinter.show.timeline.cut import REVEAL, ZOOM_START
from tetrisprinter.show.timeline.scene import Scene, Stage
from tetrisprinter.words import font

_PITCH = 11  # From one line of a banner or a caption to the next, in its own pixels.


class Renderer:
    """Draws one game at one size. A frame depends on its scene alone, never on earlier ones."""

    def __init__(self, size: Size, stage: Stage) -> None:
        self.size, self.stage = size, stage
        self.layout = layout = lay_out(size, stage)
        self._pen = Pen(layout.unit)
        self._panels = Panels(self._pen, layout.panels, stage)
        self._well = WellView(layout.well, stage)
        self._backdrops: dict[Color, Surface] = {}

    @cached_property
    def finale(self) -> Finale:
        return Finale(Rect((0, 0), self.size), self.stage, self.layout.frame)

    @cached_property
    def _opening(self) -> Finale:
        """The card that opens a surprise poses the question."""
        return Finale(Rect((0, 0), self.size), teaser(self.stage), self.layout.frame)

    def shot(self, scene: Scene) -> Shot:
        return shoot(scene.camera, self.layout, self.stage)

    def draw(self, on: Surface, scene: Scene, xray: bool = False) -> None:
        if min(self.layout.well.size) < 1:
            on.blit(self._wall, (0, 0))
        elif scene.opening is not None:
            self._draw_opening(on, scene, scene.opening)
        elif not scene.finale:
            self._draw_game(on, scene, xray)
        elif scene.finale < ZOOM_START:
            self._draw_game(on, scene, xray)
            self.finale.draw_sweep(on, scene.finale, self.shot(scene), self.layout.well)
        elif scene.finale < REVEAL:
            self.finale.draw_zoom(on, scene.finale, self._lift_panels(on, scene), self.shot(scene))
        else:
            on.blit(self._wall, (0, 0))
            self.finale.draw_card(on, scene.finale, scene.frame)
            if scene.rewind:
                self._wipe_in_the_opening(on, scene)

    def _draw_opening(self, on: Surface, scene: Scene, part: float) -> None:
        target = self._panels.target or Rect(self.layout.well.center, (0, 0))
        self._opening.draw_opening(on, part, self._lift_panels(on, scene), target)

    def _wipe_in_the_opening(self, on: Surface, scene: Scene) -> None:
        first = Surface(self.size, depth=32)
        self._draw_opening(first, scene, 0)
        top = round((1 - scene.rewind) * first.get_height())
        on.blit(first, (0, top), first.get_rect(top=top))

    def _draw_game(self, on: Surface, scene: Scene, xray: bool) -> None:
        shot, well = self.shot(scene), self.layout.well
        for part in around(well, Rect((0, 0), self.size)):
            on.blit(self._backdrop(FLASH if scene.flash else STONE), part, part)
        close = scene.camera and scene.camera.closeness and not self.stage.surprise
        self._panels.draw(on, scene, shot.squares_in(well) if close else None)
        self._well.draw(on, scene, shot, xray)
        if self.stage.deal is not None:
            self._draw_deal(on)
        if scene.banner:
            self._draw_words(on, scene.banner, GOLD, self._pen.unit, "center", well.center)
        if scene.caption:
            top = well.centerx, well.top + well.height // 10
            self._draw_words(on, scene.caption, WHITE, 2 * self._pen.unit, "midtop", top)

    def _draw_deal(self, on: Surface) -> None:
        """A plate on the foot of the well's frame says that the pieces were not chosen."""
        pen, frame, words = self._pen, self.layout.frame, f"RANDOM PIECES: DEAL {self.stage.deal}"
        scale = max(1, min(pen.small, frame.width // (font.width(words) + 8)))
        plate = Rect(0, 0, (font.width(words) + 8) * scale, (font.CAP_HEIGHT + 2) * scale)
        plate.midtop = self.layout.well.midbottom
        plate.clamp_ip(on.get_rect())
        on.fill(BLACK, plate)
        pen.line(on, words, plate, GOLD, scale)

    def _draw_words(
        self,
        on: Surface,
        lines: tuple[str, ...],
        color: Color,
        largest: int,
        anchor: str,
        at: tuple[int, int],
    ) -> None:
        """Put a panel of words over the well, if it fits there."""
        pen, well = self._pen, self.layout.well
        frame, widest = 2 * (BORDER + 3) * pen.unit, max(map(font.width, lines))
        height = _PITCH * len(lines)
        scale = min(largest, (well.width - frame) // widest, (well.height // 3) // height)
        if scale >= 1:
            box = Rect(0, 0, widest * scale + frame, height * scale + frame)
            setattr(box, anchor, at)
            pen.panel(on, box)
            top = box.top + frame // 2 + 2 * scale
            for index, line in enumerate(lines):
                pen.text(on, line, (box.centerx, top + index * _PITCH * scale), color, scale)

    def _lift_panels(self, on: Surface, scene: Scene) -> list[tuple[Surface, Rect]]:
        """Return images of the game's panels, and leave the bare wall."""
        on.blit(self._backdrop(STONE), (0, 0))
        self._panels.draw(on, scene, None)
        panels = [(on.subsurface(box).copy(), box) for box in self.layout.panels.values()]
        on.blit(self._wall, (0, 0))
        return panels

    @cached_property
    def _wall(self) -> Surface:
        return draw_wall(self.size, self._pen.unit)

    def _backdrop(self, face: Color) -> Surface:
        """The wall and all that stands still in front of it, drawn when first needed."""
        if face not in self._backdrops:
            self._backdrops[face] = backdrop = draw_wall(self.size, self._pen.unit, face)
            for box in (*self.layout.panels.values(), self.layout.frame):
                self._pen.panel(backdrop, box)
        return self._backdrops[face]
