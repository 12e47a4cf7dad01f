"""The picture's ways between the game and the card, at both ends of a print."""

from collections.abc import Sequence

import numpy as np
from pygame import BLEND_RGB_ADD, SRCALPHA, Rect, Surface

from tetrisprinter.game import Frame
from tetrisprinter.game.colors import BLACK, well_color
from tetrisprinter.show.draw.card import Card
from tetrisprinter.show.draw.framing import Shot, zoomed
from tetrisprinter.show.draw.poster import Poster, shot_of
from tetrisprinter.show.draw.tiles import Kind
from tetrisprinter.show.timeline.camera import ease
from tetrisprinter.show.timeline.cut import DIVE, REVEAL, STILL, SWEEP_END, ZOOM_START
from tetrisprinter.show.timeline.scene import Stage

LiftedPanels = Sequence[tuple[Surface, Rect]]

_SHINE = (160, 160, 160)
_LARGEST_FLAT = 32  # A larger picture keeps its tiles, or it would look pasted in.
_DIVE_ZOOM, _DIVE_SQUARES = 2.8, 24  # The dive enlarges so much, but keeps so many squares across.


class Finale:
    """`well_frame` is the panel around the well, which becomes the card's.

    The card's subject, in `place`, is one frame of an animation or else the whole picture.
    """

    def __init__(self, screen: Rect, stage: Stage, well_frame: Rect) -> None:
        assert stage.picture, "only a print has a finale"
        self._screen, self._stage, self._well_frame = screen, stage, well_frame
        self._poster = poster = Poster(stage.picture, stage.background)
        self._frames = stage.frames or (poster.whole,)
        subject = self._frames[0].width, self._frames[0].height
        self._is_large = max(subject) > _LARGEST_FLAT
        # A dark outline in a black well, as an older plan may have, shows only as tiles.
        dim = stage.background == BLACK != well_color(stage.picture)
        self._kind = Kind.SOLID if self._is_large or dim else Kind.FLAT
        self._card = Card(screen, stage, subject)
        self._captions = self._card.captions()
        self.place = self._card.place(subject)
        self._rest = shot_of(self._frames[0], self.place)

    def draw_opening(self, on: Surface, part: float, panels: LiftedPanels, target: Rect) -> None:
        """Over the bare wall, turn the card into the well as the picture flies to `target`."""
        part, whole = ease(part), self._poster.whole
        self._draw_panels(on, 1 - part, panels)
        place = between(self._card.place((whole.width, whole.height)), target, part)
        self._poster.draw(on, whole, shot_of(whole, place), Kind.SOLID)

    def draw_sweep(self, on: Surface, seconds: float, well: Shot, window: Rect) -> None:
        """Run a bright band up the picture in the well, and leave it as the card will show it."""
        shot, whole = self._in_well(well, self._poster.whole), self._poster.whole
        band = max(1, whole.height // 24)
        row = whole.height - int(seconds / SWEEP_END * (whole.height + band + 1))
        on.set_clip(window.clip(shot.box(0, row, whole.width, whole.height - row)))
        self._poster.draw(on, whole, shot, self._kind)
        box = shot.box(0, row, whole.width, band)
        bright = Surface(box.size, SRCALPHA)
        self._poster.draw(bright, whole, Shot(shot.cell, 0, -row * shot.cell), self._kind)
        bright.fill(_SHINE, special_flags=BLEND_RGB_ADD)
        on.blit(bright, box)
        on.set_clip(None)

    def draw_zoom(self, on: Surface, seconds: float, panels: LiftedPanels, well: Shot) -> None:
        """Over the bare wall, grow the subject out of the picture in the well."""
        part, first = ease((seconds - ZOOM_START) / (REVEAL - ZOOM_START)), self._frames[0]
        inside, whole = self._draw_panels(on, part, panels), self._poster.whole
        on.set_clip(inside)
        if first != whole and part < 0.5:
            self._poster.draw(on, whole, self._in_well(well, whole), self._kind, 1 - 2 * part)
        shot = zoomed(self._in_well(well, first), self._rest, part)
        self._poster.draw(on, first, self._dived(shot, seconds), self._kind)
        on.set_clip(None)

    def draw_card(self, on: Surface, seconds: float, frame: int) -> None:
        """Over the bare wall, show the subject."""
        on.set_clip(self._draw_panels(on, 1, ()))
        self._card.draw_confetti(on, (seconds - REVEAL) / (STILL - REVEAL))
        self._poster.draw(on, self._frames[frame], self._dived(self._rest, seconds), self._kind)
        on.set_clip(None)

    def _in_well(self, well: Shot, frame: Frame) -> Shot:
        left, top = self._stage.picture_left, self._stage.height - self._poster.height
        x, y = well.x + (left + frame.left) * well.cell, well.y + (top + frame.top) * well.cell
        return Shot(well.cell, x, y)

    def _dived(self, shot: Shot, seconds: float) -> Shot:
        """Go close on the picture's best spot and come back, if its tiles are too small to see."""
        room = self._card.pen.inside(self._card.boxes.picture)
        cell = min(round(_DIVE_ZOOM * self._rest.cell), min(room.size) // _DIVE_SQUARES)
        if not self._is_large or self._stage.frames or cell <= 1.25 * self._rest.cell:
            return shot
        column, row = self._stage.spot
        picture = Rect(0, 0, self._poster.width * cell, self._poster.height * cell)
        view = Rect((0, 0), room.size)
        view.center = column * cell, row * cell
        view.clamp_ip(picture)
        close = Shot(cell, room.left - view.left, room.top - view.top)
        return zoomed(shot, close, ease(float(np.interp(seconds, DIVE, (0, 1, 1, 0)))))

    def _draw_panels(self, on: Surface, part: float, panels: LiftedPanels) -> Rect:
        """Draw the game's panels at `part` 0 and the card's at 1. Return the picture's room."""
        card = self._card.boxes.picture
        for image, box in panels:
            on.blit(image, between(box, self._off_screen(box, self._well_frame), min(1, 2 * part)))
        inside = self._card.pen.panel(
            on, between(self._well_frame, card, part), self._stage.background
        )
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
