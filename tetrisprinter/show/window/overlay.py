"""What only the window shows: the footer, messages, planning and help. No video has them."""

from typing import NamedTuple

from pygame import Rect, Surface

from tetrisprinter import font
from tetrisprinter.colors import background_for
from tetrisprinter.game import Color
from tetrisprinter.show.draw.layout import Size
from tetrisprinter.show.draw.pen import BORDER, Pen, draw_picture, fit_picture, flat_picture
from tetrisprinter.show.draw.tiles import BLACK, CYAN, GOLD, GRAY, GREEN, WHITE
from tetrisprinter.show.window.keys import CONTROLS
from tetrisprinter.sprite import Sprite

BASE_SIZE = (320, 224)  # Of the window, in units.
INVITATION = "Drop an image here to print it!"
_HINTS = (("N", "next"), ("Space", "pause"), ("H", "help"))
_FOOTER = 16
_MOST_LINES = 6


class Message(NamedTuple):
    """`subject`, a file's name, gets a line of its own, so that no length of it hides the text."""

    text: str
    subject: str = ""
    color: Color = WHITE


class Planning(NamedTuple):
    name: str
    sprite: Sprite | None
    rows_done: int
    rows: int


class Status(NamedTuple):
    """All that the overlay draws. `share` is of the print played, if there is one."""

    share: float | None
    flags: tuple[str, ...]
    message: Message | None
    planning: Planning | None
    help: bool


class Overlay:
    def __init__(self, size: Size) -> None:
        unit = max(1, min(size[0] // BASE_SIZE[0], size[1] // BASE_SIZE[1]))
        self._pen = Pen(unit)
        self._pitch = 11 * self._pen.small
        footer = max(_FOOTER * unit, 6 * unit + self._pitch)
        self.game = Rect(0, 0, size[0], size[1] - footer)
        self.footer = Rect(0, self.game.bottom, size[0], footer)
        self.bar = Rect(4 * unit, self.footer.top + 2 * unit, size[0] - 8 * unit, 3 * unit)
        self.bar_grip = self.bar.inflate(8 * unit, 10 * unit)  # Where a click counts.

    def draw(self, on: Surface, status: Status) -> None:
        self._draw_footer(on, status)
        if status.planning:
            self._draw_planning(on, status.planning)
        if status.help:
            self._draw_help(on)
        if status.message:
            self._draw_message(on, status.message)

    def _draw_footer(self, on: Surface, status: Status) -> None:
        pen, bar = self._pen, self.bar
        on.fill(BLACK, self.footer)
        if status.share is not None:
            pen.bar(on, bar, status.share, CYAN)
            knob = Rect(0, 0, 3 * pen.unit, 5 * pen.unit)
            knob.center = bar.left + round(bar.width * status.share), bar.centery
            on.fill(WHITE, knob)
        above = self.footer.top if status.share is None else bar.bottom
        y = (above + self.footer.bottom + pen.small) // 2

        # Flags matter more than hints, and take their place.
        words = [(f"{flag}   ", GREEN) for flag in status.flags]
        for key, meaning in _HINTS[-1:] if words else _HINTS:
            words += [(f"{key} ", CYAN), (f"{meaning}   ", GRAY)]
        x = bar.right + font.width("   ") * pen.small
        for word, color in reversed(words):
            x = pen.text(on, word, (x, y), color, pen.small, "midright").left
        for invitation in (INVITATION, "Drop an image!"):
            if bar.left + font.width(f"{invitation} ") * pen.small <= x:
                pen.text(on, invitation, (bar.left, y), GOLD, pen.small, "midleft")
                break

    def _dialog(self, on: Surface, width: int, height: int, **place: tuple[int, int]) -> Rect:
        """Draw a panel with this much room inside, and return that room."""
        edge = 2 * (BORDER + 3) * self._pen.unit
        box = Rect(0, 0, width + edge, height + edge)
        for anchor, point in place.items():
            setattr(box, anchor, point)
        self._pen.panel(on, box)
        return self._pen.inside(box, 3)

    def _draw_message(self, on: Surface, message: Message) -> None:
        """At the top, where it hides neither the spawn nor the picture."""
        pen = self._pen
        room = (self.game.width - 32 * pen.unit) // pen.small
        subject = [(font.shorten(message.subject, room), GOLD)] if message.subject else []
        text = font.wrap(font.shorten(message.text, room * (_MOST_LINES - 1)), room)
        lines = subject + [(line, message.color) for line in text]
        width = max(font.width(line) for line, _ in lines) * pen.small
        height = len(lines) * self._pitch - 3 * pen.small
        box = self._dialog(on, width, height, midtop=self.game.midtop)
        for index, (line, color) in enumerate(lines):
            pen.text(on, line, (box.centerx, box.top + index * self._pitch), color, pen.small)

    def _draw_planning(self, on: Surface, planning: Planning) -> None:
        """The sprite lights up from the bottom as its rows are planned."""
        pen, unit, sprite = self._pen, self._pen.unit, planning.sprite
        box = self._dialog(on, 130 * unit, 92 * unit + 3 * self._pitch, center=self.game.center)
        pen.text(on, "PLANNING" if sprite else "READING", box.midtop)
        easel = Rect(box.left, box.top + 12 * unit, box.width, 70 * unit)
        share = planning.rows_done / max(1, planning.rows)
        if sprite:
            background = sprite.background or background_for(sprite.palette)
            waiting = sprite.height - int(sprite.height * share)
            picture = flat_picture(sprite.pixels)
            place = fit_picture(picture, easel.inflate(0, -4 * unit))
            on.fill(background, easel)
            draw_picture(on, picture, place)
            veil = Surface((place.width, place.height * waiting // sprite.height))
            veil.fill(background)
            veil.set_alpha(150)
            on.blit(veil, place)
        pen.bar(on, Rect(box.left, easel.bottom + 3 * unit, box.width, 4 * unit), share, GREEN)
        rows = f"{planning.rows_done} of {planning.rows} rows" if planning.rows else ""
        lines = ((planning.name, GOLD), (rows, WHITE), ("Esc cancels", GRAY))
        for index, (line, color) in enumerate(lines):
            top = box.bottom - (len(lines) - index) * self._pitch
            pen.line(on, line, Rect(box.left, top, box.width, self._pitch), color, pen.small)

    def _draw_help(self, on: Surface) -> None:
        pen, heading = self._pen, 13 * self._pen.unit
        keys = (max(font.width(control.label) for control in CONTROLS) + 16) * pen.small
        meanings = max(font.width(control.meaning) for control in CONTROLS) * pen.small
        pitch = min(self._pitch + pen.small, (self.game.height - 34 * pen.unit) // len(CONTROLS))
        height = heading + pitch * len(CONTROLS)
        box = self._dialog(on, keys + meanings, height, center=self.game.center)
        pen.text(on, "TETRIS PRINTER", box.midtop, GOLD)
        for index, control in enumerate(CONTROLS):
            top = box.top + heading + index * pitch
            pen.text(on, control.label, (box.left, top), CYAN, pen.small, "topleft")
            pen.text(on, control.meaning, (box.left + keys, top), WHITE, pen.small, "topleft")
