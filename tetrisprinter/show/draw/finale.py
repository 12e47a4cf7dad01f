"""The end of a print: the tiles turn flat, and the picture grows out of the well."""

import math
import random

from pygame import Rect, Surface

from tetrisprinter import font
from tetrisprinter.game import PIECES
from tetrisprinter.show.draw.panels import display_name
from tetrisprinter.show.draw.pen import Pen, draw_picture, fit_picture, flat_picture
from tetrisprinter.show.draw.tiles import CYAN, GOLD, GREEN, RED, WHITE, mix
from tetrisprinter.show.timeline import REVEAL, STILL
from tetrisprinter.show.timeline.scene import Paint, Scene, Stage

SWEEP_END, ZOOM_START = 0.65, 0.85
_CONFETTI, _CONFETTI_COLORS = 28, (GOLD, CYAN, RED, GREEN, (248, 120, 248))


class Finale:
    """`start` is the picture's box in the well, and `well_frame` the panel around it."""

    def __init__(self, pen: Pen, screen: Rect, stage: Stage, start: Rect, well_frame: Rect) -> None:
        assert stage.picture
        self._pen, self._screen, self._background = pen, screen, stage.background
        self._picture, self._title = flat_picture(stage.picture), display_name(stage.title)
        self._start, self._well_frame = start, well_frame
        self._card, *self._captions = _compose(screen, pen.unit)
        margin = 10 if max(self._picture.get_size()) <= 32 else 2  # Big squares need more air.
        self.place = fit_picture(self._picture, pen.inside(self._card, margin))
        self.place.move_ip(-(self.place.x % 2), -(self.place.y % 2))

    def draw_sweep(self, on: Surface, seconds: float) -> None:
        """Over the finished well, run a bright row up the picture and leave it flat."""
        width, height = self._picture.get_size()
        cell = self._start.width // width
        edge = max(-1, height - 1 - int(seconds / SWEEP_END * height))
        flat = Rect(0, 0, self._start.width, (height - 1 - edge) * cell)
        flat.bottomleft = self._start.bottomleft
        on.set_clip(flat)
        draw_picture(on, self._picture, self._start)
        on.set_clip(None)
        for x in range(width if edge >= 0 else 0):
            red, green, blue, alpha = self._picture.get_at((x, edge))
            if alpha:
                square = (flat.left + x * cell, flat.top - cell, cell, cell)
                on.fill(mix((red, green, blue), WHITE, 0.7), square)

    def draw_zoom(self, on: Surface, scene: Scene, leaving: list[tuple[Surface, Rect]]) -> None:
        """Over the bare wall, grow the well into the card as the game's panels give way."""
        part = ((scene.finale or 0.0) - ZOOM_START) / (REVEAL - ZOOM_START)
        part = part * part * (3 - 2 * part)
        for image, box in leaving:
            on.blit(image, _between(box, self._off_screen(box, self._well_frame), min(1, 2 * part)))
        self._pen.panel(on, _between(self._well_frame, self._card, part), self._background)
        draw_picture(on, self._picture, _between(self._start, self.place, part))
        self._draw_captions(on, scene, max(0, 2 * part - 1))

    def draw_card(self, on: Surface, scene: Scene) -> None:
        """Over the bare wall, show the picture and what it took."""
        seconds = scene.finale or 0.0
        on.set_clip(self._pen.panel(on, self._card, self._background))
        if seconds < STILL:
            self._draw_confetti(on, (seconds - REVEAL) / (STILL - REVEAL))
        on.set_clip(None)
        draw_picture(on, self._picture, self.place)
        self._draw_captions(on, scene, 1)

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

    def _draw_captions(self, on: Surface, scene: Scene, arrived: float) -> None:
        pen, unit, tally = self._pen, self._pen.unit, scene.tally
        title, *figures = (
            pen.panel(on, _between(self._off_screen(box, self._card), box, arrived))
            for box in self._captions
        )
        self._draw_title(on, title.inflate(-4 * unit, 0))
        counts = (("PIECES", tally.pieces), ("LINES", tally.lines))
        for box, (label, count) in zip(figures, counts, strict=True):
            room = box.inflate(-4 * unit, 0)
            pen.line(on, str(count), room.move(0, -6 * unit), GOLD, 2 * unit)
            pen.line(on, label.removesuffix("S") if count == 1 else label, room.move(0, 10 * unit))

    def _draw_title(self, on: Surface, room: Rect) -> None:
        """Twice the usual size if that fits, or else on up to two lines."""
        unit = self._pen.unit
        if 2 * unit * font.width(self._title) <= room.width:
            self._pen.line(on, self._title, room, WHITE, 2 * unit)
            return
        lines = font.wrap(self._title, room.width // unit)
        if len(lines) > 2:
            rest = font.spell(self._title).removeprefix(lines[0]).strip()
            lines[1:] = [font.shorten(rest, room.width // unit)]
        for index, line in enumerate(lines):
            self._pen.line(on, line, room.move(0, (2 * index + 1 - len(lines)) * 5 * unit))

    def _draw_confetti(self, on: Surface, part: float) -> None:
        """Small tetriminos leap up from the floor, behind the picture, and fall away."""
        chance, card = random.Random(0), self._card
        cell = 5 * self._pen.unit
        for index in range(_CONFETTI):
            delay, height = chance.uniform(0, 0.25), chance.uniform(0.6, 1.0)
            side, drift = (-1, 1)[index % 2], chance.uniform(-0.03, 0.5)
            flown = (part - delay) / (0.75 * math.sqrt(height))
            if 0 < flown < 1:
                x = card.centerx + side * card.width * (0.45 - drift * flown)
                y = card.bottom + cell - card.height * height * 4 * flown * (1 - flown)
                paint = Paint(_CONFETTI_COLORS[index % len(_CONFETTI_COLORS)])
                piece = PIECES[index % len(PIECES)]
                self._pen.piece(on, piece, paint, (int(x), int(y)), cell, index + int(flown * 8))


def _compose(screen: Rect, unit: int) -> tuple[Rect, Rect, Rect, Rect]:
    """The card, the title and the two figures: beside the card, or else above and below it."""
    gap, title_height, figure_height = 5 * unit, 34 * unit, 50 * unit
    page = screen.inflate(-2 * gap, -2 * gap)
    if page.width > 1.2 * page.height:
        column = max(80 * unit, min(124 * unit, page.width - page.height - gap))
        card = Rect(0, page.top, min(page.width - column - gap, page.height * 5 // 4), page.height)
        card.left = page.centerx - (card.width + gap + column) // 2
        top = page.centery - (title_height + 2 * (figure_height + gap)) // 2
        title = Rect(card.right + gap, top, column, title_height)
        first = Rect(title.left, title.bottom + gap, column, figure_height)
        return card, title, first, first.move(0, figure_height + gap)
    others = title_height + figure_height + 2 * gap
    card = Rect(page.left, 0, page.width, min(page.height - others, page.width * 5 // 4))
    card.top = page.centery - (card.height + others) // 2 + title_height + gap
    title = Rect(page.left, card.top - gap - title_height, page.width, title_height)
    first = Rect(page.left, card.bottom + gap, (page.width - gap) // 2, figure_height)
    return card, title, first, first.move(page.width - first.width, 0)


def _between(start: Rect, end: Rect, part: float) -> Rect:
    left, top, width, height = (round(a + (b - a) * part) for a, b in zip(start, end, strict=True))
    return Rect(left, top, width, height)
