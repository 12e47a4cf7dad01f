"""The picture's ways between the game and the card, at both ends of a print."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import BLEND_RGB_ADD, SRCALPHA, Rect, Surface

from tetrisprinter.game import Frame
from tetrisprinter.show.draw.card import Card
from tetrisprinter.show.draw.poster import Poster, draw_poster
from tetrisprinter.show.draw.tiles import Kind
from tetrisprinter.show.timeline.camera import ease
from tetrisprinter.show.timeline.cut import REVEAL, STILL, SWEEP_END, ZOOM_START
from tetrisprinter.show.timeline.scene import Scene, Stage

LiftedPanels = Sequence[tuple[Surface, Rect]]

_SHINE = (160, 160, 160)


class Finale:
    """`well_frame` is the panel around the well, which becomes the card's.

    The card's subject, in `place`, is one frame of an animation or else the whole picture.
    """

    def __init__(self, screen: Rect, stage: Stage, poster: Poster, well_frame: Rect) -> None:
        self._screen, self._background, self._well_frame = screen, stage.background, well_frame
        self._poster, self._squares = poster, (poster.width, poster.height)
        self._whole = poster.whole
        self._frames = stage.frames or (self._whole,)
        self._subject = self._frames[0].width, self._frames[0].height
        self._card = Card(screen, stage, self._subject)
        self._captions = self._card.captions()
        self.place, self.thumbnail = map(self._card.place, (self._subject, self._squares))
        self._image = lru_cache(maxsize=4)(poster.image)

    def draw_opening(self, on: Surface, part: float, panels: LiftedPanels, target: Rect) -> None:
        """Over the bare wall, turn the card into the well as the picture flies to `target`."""
        part = ease(part)
        self._draw_panels(on, 1 - part, panels)
        self._draw(
            on, self._whole, self.thumbnail, between(self.thumbnail, target, part), Kind.SOLID
        )

    def draw_sweep(self, on: Surface, seconds: float, start: Rect, window: Rect) -> None:
        """Over the finished picture at `start`, run a bright band up it and leave it flat."""
        cell, rows = start.height / self._poster.height, self._poster.height
        band = max(1, rows // 24)
        edge = start.bottom - round(int(seconds / SWEEP_END * (rows + band + 1)) * cell)
        on.set_clip(window.clip(window.left, edge, window.width, window.bottom - edge))
        self._draw(on, self._whole, start, start)
        bright = Surface((start.width, round(band * cell)), SRCALPHA)
        self._draw(bright, self._whole, start, start.move(-start.left, -edge))
        bright.fill(_SHINE, special_flags=BLEND_RGB_ADD)
        on.blit(bright, (start.left, edge))
        on.set_clip(None)

    def draw_zoom(self, on: Surface, seconds: float, panels: LiftedPanels, start: Rect) -> None:
        """Over the bare wall, grow the subject out of the picture at `start`."""
        part, first = ease((seconds - ZOOM_START) / (REVEAL - ZOOM_START)), self._frames[0]
        self._draw_panels(on, part, panels)
        if first != self._whole and part < 0.5:
            self._draw(on, self._whole, start, start, opacity=1 - 2 * part)
        self._draw(on, first, self.place, between(self._box(first, start), self.place, part))

    def draw_card(self, on: Surface, scene: Scene) -> None:
        """Over the bare wall, show the subject. Rewinding wipes the thumbnail up over it."""
        inside, frame = self._draw_panels(on, 1, ()), self._frames[scene.frame]
        on.set_clip(inside)
        self._card.draw_confetti(on, ((scene.finale or 0) - REVEAL) / (STILL - REVEAL))
        place = between(self.place, self._box(frame, self.thumbnail), ease(1.6 * scene.rewind))
        wiped = round(scene.rewind * inside.height)
        on.set_clip((inside.left, inside.top, inside.width, inside.height - wiped))
        self._draw(on, frame, self.place, place)
        if wiped:
            on.set_clip((inside.left, inside.bottom - wiped, inside.width, wiped))
            self._draw(on, self._whole, self.thumbnail, self.thumbnail, Kind.SOLID)
        on.set_clip(None)

    def _draw(
        self,
        on: Surface,
        frame: Frame,
        home: Rect,
        place: Rect,
        kind: Kind = Kind.FLAT,
        opacity: float = 1,
    ) -> None:
        """Draw in `place` a frame's image, which is made to be crisp at the size of `home`."""
        image = self._image(max(1, home.width // frame.width), kind, frame)
        image.set_alpha(round(255 * opacity))
        draw_poster(on, image, place, (frame.width, frame.height))

    def _box(self, frame: Frame, picture: Rect) -> Rect:
        """Where a frame is, with the whole picture at `picture`."""
        scale = picture.width / self._poster.width
        return Rect([round(value * scale) for value in frame[:4]]).move(picture.topleft)

    def _draw_panels(self, on: Surface, part: float, panels: LiftedPanels) -> Rect:
        """Draw the game's panels at `part` 0 and the card's at 1. Return the picture's room."""
        card = self._card.boxes.picture
        for image, box in panels:
            on.blit(image, between(box, self._off_screen(box, self._well_frame), min(1, 2 * part)))
        inside = self._card.pen.panel(on, between(self._well_frame, card, part), self._background)
        for image, box in self._captions:
            on.blit(image, between(self._off_screen(box, card), box, max(0, 2 * part - 1)))
        return inside

    def _off_screen(self, box: Rect, middle: Rect) -> Rect:
        """Where `box` goes when it leaves the screen on its own side of `middle`."""
        gone = box.copy()
        if box.right <= middle.left:
            gone.right = self._screen.left
        elif box.left >= middle.right:
            gone.left = self._screen.right
        elif box.centery < middle.centery:
            gone.bottom = self._screen.top
        else:
            gone.top = self._screen.bottom
        return gone


def between(start: Rect, end: Rect, part: float) -> Rect:
    left, top, width, height = (round(a + (b - a) * part) for a, b in zip(start, end, strict=True))
    return Rect(left, top, width, height)
