"""The panels around the well."""

from functools import partial

import pygame
from pygame import Rect, Surface

from tetrisprinter.game import PIECES, Pixels
from tetrisprinter.show.draw.pen import PITCH, Pen
from tetrisprinter.show.draw.tiles import GOLD, GREEN, RED, WHITE, Kind, picture_image
from tetrisprinter.show.draw.titles import display_title, teaser
from tetrisprinter.show.timeline.scene import Scene, Stage
from tetrisprinter.words import font

_UNTITLED = "PRINTING"


def counter(value: int, digits: int, most_digits: int) -> str:
    """A count padded with zeros, in thousands or more once it outgrows its panel."""
    text = f"{value:0{digits}}"
    for power, suffix in enumerate("KMG", 1):
        if len(text) > most_digits:
            text = f"{value // 1000**power}{suffix}"
    return text


class Panels:
    """Each panel fits its contents to the box that the layout gave it.

    Panels are black, but pieces and the target stand on the well's color, so that they show.
    """

    def __init__(self, pen: Pen, boxes: dict[str, Rect], stage: Stage) -> None:
        self._rows = len(stage.picture or ())
        stage = teaser(stage)
        self._pen, self._boxes, self._stage = pen, boxes, stage
        self._name = display_title(stage) or _UNTITLED
        if stage.picture and "target" in boxes:
            self._target_image, self._target_place = self._make_target(stage.picture)

    def draw(self, on: Surface, scene: Scene, in_shot: Rect | None) -> None:
        """Fill the panels' frames. `in_shot` are the well's squares that a close camera sees."""
        tally, figures = scene.tally, partial(self._figures, on)
        lines = "LINES", counter(tally.lines, 3, 5)
        pieces = "PIECES", counter(tally.pieces, 3, 6)
        top = "TOP", counter(scene.top_score, 6, 6)
        contents = {
            "lines": lambda: figures("lines", lines),
            "pieces": lambda: figures("pieces", pieces),
            "counts": lambda: figures("counts", pieces, lines),
            "level": lambda: figures("level", ("LEVEL", counter(tally.level, 2, 4))),
            "score": lambda: figures("score", top, ("SCORE", counter(tally.score, 6, 6))),
            "title": lambda: self._title(on, scene),
            "next": lambda: self._next(on, scene),
            "statistics": lambda: self._statistics(on, scene),
            "target": lambda: self._target(on, in_shot),
        }
        for name in self._boxes:
            contents[name]()

    def _make_target(self, pixels: Pixels) -> tuple[Surface, Rect]:
        room, well = self._below_heading(self._inside("target")), self._stage.background
        air, width, height = 2 * self._pen.unit, len(pixels[0]), len(pixels)
        scale = min((room.width - air) / width, (room.height - air) / height)
        scale = int(scale) if scale >= 3 else scale  # Tiny squares need not be crisp.
        image = picture_image(
            pixels, well, Kind.FLAT, (round(width * scale), round(height * scale))
        )
        return image, image.get_rect(center=room.center)

    def _target(self, on: Surface, in_shot: Rect | None) -> None:
        """The picture, and a box around what is in shot."""
        room, stage = self._under_heading(on, "TARGET", self._inside("target")), self._stage
        place = self._target_place
        on.fill(stage.background, room)
        on.blit(self._target_image, place)
        if in_shot:
            squares = in_shot.move(-stage.picture_left, self._rows - stage.height)
            box = Rect([round(value * place.height / self._rows) for value in squares])
            if not (box := box.move(place.topleft)).contains(place) and (box := box.clip(room)):
                pygame.draw.rect(on, GOLD, box, self._pen.small)

    def _inside(self, name: str) -> Rect:
        return self._pen.inside(self._boxes[name], 1)

    def _below_heading(self, box: Rect) -> Rect:
        height = (PITCH + 1) * self._pen.unit
        return Rect(box.left, box.top + height, box.width, box.height - height)

    def _under_heading(self, on: Surface, heading: str, box: Rect) -> Rect:
        room = self._below_heading(box)
        self._pen.line(on, heading, Rect(box.topleft, (box.width, box.height - room.height)))
        return room

    def _figures(self, on: Surface, name: str, *figures: tuple[str, str]) -> None:
        """Write labels over their values: the last ones if not all fit, or else on one line."""
        box, pitch = self._inside(name), PITCH * self._pen.unit
        pairs = min(len(figures), box.height // (2 * pitch))
        lines = [text for figure in figures[-pairs:] for text in figure]
        lines = lines if pairs else ["-".join(figures[-1])]
        top = box.centery - len(lines) * pitch // 2
        for index, text in enumerate(lines):
            self._pen.line(on, text, Rect(box.left, top + index * pitch, box.width, pitch))

    def _title(self, on: Surface, scene: Scene) -> None:
        pen, box, rows = self._pen, self._inside("title"), self._rows
        bar_height = PITCH * pen.unit
        box.inflate_ip(-2 * pen.unit, 0)
        if not rows or box.height < 2 * bar_height:
            pen.paragraph(on, self._name, box)
            return
        words = Rect(box.topleft, (box.width, box.height - bar_height))
        pen.paragraph(on, self._name, words, largest=2 * pen.unit)
        room = Rect(box.left, box.bottom - bar_height, box.width, bar_height)
        count = f"{scene.rows_done:0{len(str(rows))}}/{rows}"
        scale = max(pen.small, min(pen.unit, 2))
        at = (room.right, room.centery + scale // 2)
        label = pen.text(on, count, at, WHITE, scale, "midright")
        bar = Rect(room.left, 0, label.left - room.left - 3 * pen.unit, 5 * pen.unit)
        bar.centery = room.centery
        pen.bar(on, bar, scene.rows_done / rows, GREEN)

    def _next(self, on: Surface, scene: Scene) -> None:
        room = self._under_heading(on, "NEXT", self._inside("next"))
        on.fill(self._stage.background, room)
        if scene.upcoming:
            cell = min(8 * self._pen.unit, 2 * room.height // 5)
            self._pen.piece(on, *scene.upcoming, room.center, cell)

    def _statistics(self, on: Surface, scene: Scene) -> None:
        pen, unit = self._pen, self._pen.unit
        room = self._under_heading(on, "STATISTICS", self._inside("statistics"))
        counts = [counter(count, 3, 4) for count in scene.tally.counts]
        cell = (8 if room.width > 90 * unit and room.height > 140 * unit else 6) * unit
        pitch, split = room.height // len(PIECES), room.width // 2
        scale = unit if (max(map(font.width, counts)) + 3) * unit < split else pen.small
        for index, (piece, paint) in enumerate(zip(PIECES, scene.type_paints, strict=True)):
            slot = Rect(room.left, room.top + index * pitch, split, pitch)
            on.fill(self._stage.background, slot)
            pen.piece(on, piece, paint, slot.center, cell)
            pen.line(on, counts[index], slot.move(split, 0), RED, scale)
