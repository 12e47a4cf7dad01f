"""The panels around the well."""

from pygame import Rect, Surface

from tetrisprinter import font
from tetrisprinter.game import PIECES
from tetrisprinter.show.draw.pen import Pen, draw_picture, fit_picture, flat_picture
from tetrisprinter.show.draw.tiles import GREEN, RED, WHITE
from tetrisprinter.show.timeline.scene import Scene, Stage

_PITCH = 10  # From one line of text to the next, in units.


def counter(value: int, digits: int, most_digits: int) -> str:
    """A count padded with zeros, in thousands or more once it outgrows its panel."""
    text = f"{value:0{digits}}"
    for power, suffix in enumerate("KMG", 1):
        if len(text) > most_digits:
            text = f"{value // 1000**power}{suffix}"
    return text


class Panels:
    """Each panel fits its contents to the box that the layout gave it.

    Panels are black, but pieces and the target stand on the well's color, on which all show.
    """

    def __init__(self, pen: Pen, boxes: dict[str, Rect], stage: Stage) -> None:
        self._pen, self._boxes, self._stage = pen, boxes, stage

    def draw_frames(self, on: Surface) -> None:
        """Draw what stays the same through a game."""
        for box in self._boxes.values():
            self._pen.panel(on, box)
        if "target" in self._boxes and self._stage.picture:
            room = self._under_heading(on, "TARGET", self._inside("target"))
            picture, unit = flat_picture(self._stage.picture), self._pen.unit
            on.fill(self._stage.background, room)
            draw_picture(on, picture, fit_picture(picture, room.inflate(-2 * unit, -2 * unit)))

    def draw(self, on: Surface, scene: Scene) -> None:
        tally = scene.tally
        self._figures(on, "lines", ("LINES", counter(tally.lines, 3, 5)))
        if "score" not in self._boxes:  # The screen has room for nothing but the well.
            return
        self._figures(on, "level", ("LEVEL", counter(tally.level, 2, 4)))
        top = ("TOP", counter(scene.top_score, 6, 6))
        self._figures(on, "score", top, ("SCORE", counter(tally.score, 6, 6)))
        self._title(on, scene)
        self._next(on, scene)
        self._statistics(on, scene)

    def _inside(self, name: str) -> Rect:
        return self._pen.inside(self._boxes[name], 1)

    def _under_heading(self, on: Surface, heading: str, box: Rect) -> Rect:
        height = (_PITCH + 1) * self._pen.unit
        self._pen.line(on, heading, Rect(box.topleft, (box.width, height)))
        return Rect(box.left, box.top + height, box.width, box.height - height)

    def _figures(self, on: Surface, name: str, *figures: tuple[str, str]) -> None:
        """Write labels over their values: the last ones if not all fit, or else on one line."""
        box, pitch = self._inside(name), _PITCH * self._pen.unit
        pairs = min(len(figures), box.height // (2 * pitch))
        lines = [text for figure in figures[-pairs:] for text in figure]
        lines = lines if pairs else ["-".join(figures[-1])]
        top = box.centery - len(lines) * pitch // 2
        for index, text in enumerate(lines):
            self._pen.line(on, text, Rect(box.left, top + index * pitch, box.width, pitch))

    def _title(self, on: Surface, scene: Scene) -> None:
        pen, box, picture = self._pen, self._inside("title"), self._stage.picture
        title = display_name(self._stage.title)
        if not picture:
            pen.line(on, title, box)
            return
        room = self._under_heading(on, title, box).inflate(-2 * pen.unit, 0)
        count = f"{scene.rows_done:0{len(str(len(picture)))}}/{len(picture)}"
        scale = max(pen.small, min(pen.unit, 2))
        at = (room.right, room.centery + scale // 2)
        label = pen.text(on, count, at, WHITE, scale, "midright")
        bar = Rect(room.left, 0, label.left - room.left - 3 * pen.unit, 5 * pen.unit)
        bar.centery = room.centery
        pen.bar(on, bar, scene.rows_done / len(picture), GREEN)

    def _next(self, on: Surface, scene: Scene) -> None:
        room = self._under_heading(on, "NEXT", self._inside("next"))
        on.fill(self._stage.background, room)
        if scene.upcoming:
            self._pen.piece(on, *scene.upcoming, room.center, 8 * self._pen.unit)

    def _statistics(self, on: Surface, scene: Scene) -> None:
        """Seven pieces and their counts, down a tall panel or along a flat one."""
        pen, unit = self._pen, self._pen.unit
        room = self._under_heading(on, "STATISTICS", self._inside("statistics"))
        counts = [counter(count, 3, 4) for count in scene.tally.counts]
        slots = len(PIECES)
        if room.height > room.width:
            cell = (8 if room.width > 90 * unit and room.height > 140 * unit else 6) * unit
            pitch, split = room.height // slots, room.width // 2
            first = Rect(room.left, room.centery - slots * pitch // 2, split, pitch)
            step, beside = (0, pitch), (split, 0)
        else:
            cell, pitch = 6 * unit, room.width // slots
            first = Rect(room.centerx - slots * pitch // 2, room.top, pitch, 16 * unit)
            step, beside = (pitch, 0), (0, 14 * unit)
        scale = unit if max(map(font.width, counts)) * unit < first.width else pen.small
        for index, (piece, paint) in enumerate(zip(PIECES, scene.type_paints, strict=True)):
            slot = first.move(step[0] * index, step[1] * index)
            on.fill(self._stage.background, slot)
            pen.piece(on, piece, paint, slot.center, cell)
            pen.line(on, counts[index], slot.move(beside), RED, scale)


def display_name(stem: str) -> str:
    return stem.replace("_", " ").upper()
