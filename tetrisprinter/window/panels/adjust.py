"""The panel that shows a file beside the sprite that will print, and sets the options."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from tetrisprinter.convert.job import EFFORTS, METHODS, WELLS
from tetrisprinter.game.colors import BLACK
from tetrisprinter.printing import with_patch_toggled
from tetrisprinter.printing.options import crop_text, read_crop
from tetrisprinter.printing.sources import Source, Words
from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.show.draw.tiles import GREEN
from tetrisprinter.sprite.options import BACKDROPS, Crop, ImageOptions
from tetrisprinter.system.shell import command_to_paste
from tetrisprinter.window.input import clipboard
from tetrisprinter.window.input.desktop import Desktop
from tetrisprinter.window.input.watch import Watch
from tetrisprinter.window.jobs.tasks import Task
from tetrisprinter.window.notices import label_of
from tetrisprinter.window.panels.preview import INKS, ON_OFF, Original, PreviewPanel, or_auto
from tetrisprinter.window.playlist import Item
from tetrisprinter.window.session import Session
from tetrisprinter.window.ui import Label, Typing, Widget, footnote
from tetrisprinter.window.ui.page import ROW, Page
from tetrisprinter.window.ui.picture import Drag, Picker, Spot
from tetrisprinter.words import font

_COLORS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128, 256)
_WELL_COLORS = {
    None: "auto",
    BLACK: "black",
    (24, 28, 72): "navy",
    (16, 72, 48): "pine",
    (88, 24, 64): "plum",
    (124, 124, 132): "gray",
    (140, 196, 252): "sky",
    (248, 232, 200): "cream",
    (255, 255, 255): "white",
}
_LEFT_WIDTH, _RIGHT, _RIGHT_WIDTH = 130, 136, 164
_ROWS = range(117, 189, ROW)  # Their tops.


class AdjustPanel(PreviewPanel):
    def __init__(self, session: Session, desktop: Desktop, item: Item) -> None:
        super().__init__("Size", item.options, session, desktop)
        self._source, self._watch = item.picture_source(), Watch(item.source)
        self._drag: Drag | None = None
        self._flipping: Task[ImageOptions] | None = None
        self._history, self._copied, self._more = [item.options], "", False
        self._crop, self._caption = Typing(most=24), Typing(most=200)
        self.undo()

    @property
    def source(self) -> Source:
        return self._source

    def update(self, seconds: float) -> None:
        if self._watch.changed(seconds):
            self.previewer.ask(self.source, self.options, patient=True)
        if (flipping := self._flipping) and not flipping.running:
            self._flipping = None
            if (image := flipping.result()) != self.options.image:
                self.choose(keep=image.keep, remove=image.remove)
        super().update(seconds)

    def widgets(self, pen: Pen, room: Rect) -> Sequence[Widget]:
        page, original = Page(pen, room), self.previewer.latest.original
        page.heading("ADJUST", self.source.title)
        if original:
            self._show_original(page, original)
        frames = max(original.frame_count, len(original.sheet_sprites)) if original else 1
        has_frames = not self._more and (frames > 1 or self.options.image.frame)
        easel = page.at(
            _RIGHT, 12, _RIGHT_WIDTH, _ROWS[2 if has_frames else 3 if self._more else 4] - 13
        )
        self.show_preview(page, easel, self._flip_patch if original else None)
        if self._more:
            self._add_rare_controls(page)
        else:
            self._add_controls(page, frames if has_frames else 0)
        page.buttons(
            "The command line is copied."
            if self._copied == self.command_line()
            else self.form.hint,
            ("Print", self.accept),
            ("Undo", self.undo if self._history else None),
            ("Less" if self._more else "More", self._turn_over),
            ("Cancel", self.close),
        )
        return page.widgets

    def command_line(self) -> str:
        return command_to_paste([*self.source.arguments, *self.options.flags()])

    def print(self, source: Source) -> None:
        self._session.playlist.reopen(source, self.options)

    def choose(self, **changes: Any) -> None:
        """It is one step for Undo. Animating and picking a frame exclude each other."""
        self._history.append(self.options)
        if "animate" in changes:
            changes["frame"] = None
        elif "frame" in changes and "crop" not in changes:
            original = self.previewer.latest.original
            crop = None if original and original.sheet_sprites else self.options.image.crop
            changes |= {"animate": False, "crop": crop}
        super().choose(**changes)
        self._fill_fields()

    def undo(self) -> None:
        if self._history:
            self.options = self._history.pop()
            super().choose()
            self._fill_fields()

    def _fill_fields(self) -> None:
        self._crop = replace(self._crop, text=crop_text(self.options.image.crop or ()))
        self._caption = replace(self._caption, text=self.options.caption)

    def _turn_over(self) -> None:
        self._more = not self._more
        self.form.focus = label_of("well" if self._more else "size")

    def _copy(self) -> None:
        clipboard.copy_text(self.command_line())
        self._copied = self.command_line()

    def _add_controls(self, page: Page, frames: int) -> None:
        image, (original, sprite, _, _) = self.options.image, self.previewer.latest
        rows, beside = _columns(page)
        colors = or_auto(_COLORS, image.colors, len(sprite.palette) if sprite else 0)
        self.stepper(page, rows[0], "size", self.sizes())
        self.stepper(page, rows[1], "colors", colors, usable=original)
        self.stepper(page, rows[2], "backdrop", _named(BACKDROPS), usable=original)
        self.stepper(page, rows[3], "background", _WELL_COLORS)
        if frames:
            numbers = or_auto(range(1, frames + 1), image.frame)
            self.stepper(page, beside[2], "animate", ON_OFF)
            self.stepper(page, beside[3], "frame", numbers)
        has_words = self.options.caption or isinstance(self.source, Words)
        row, hint = (
            page.at(0, _ROWS[4], 152, ROW - 1),
            "Words under the picture. \\n starts a line.",
        )
        page.field(row, "Caption", self._caption, "none", self._read_caption, hint)
        if has_words:
            self.stepper(page, page.at(156, _ROWS[4], 82, ROW - 1), "word_color", INKS)
            self.add_font(page, page.at(242, _ROWS[4], 58, ROW - 1))
        self.add_pieces(page, _ROWS[5])

    def _add_rare_controls(self, page: Page) -> None:
        rows, beside = _columns(page)
        self.stepper(page, rows[0], "well", {None: "off", WELLS[0]: "on"})
        self.stepper(page, rows[1], "effort", _named(EFFORTS))
        self.add_deal(page, rows[2])
        hint = "Type X,Y,W,H, or drag over the file."
        page.field(rows[3], "Crop", self._crop, "none", self._read_crop, hint)
        self.stepper(page, rows[4], "method", _named(METHODS))
        self.stepper(page, beside[3], "exact", ON_OFF)
        self.stepper(page, beside[4], "fixed_colors", ON_OFF)
        box = page.at(0, _ROWS[5], 260, ROW + 1)
        page.add(Label(box, font.shorten(self.command_line(), box.width), page.small, GREEN))
        hint = "Copy these choices as a command."
        page.button(page.at(264, _ROWS[5], 36, ROW - 1), "Copy", self._copy, hint)

    def _flip_patch(self, column: int, row: int) -> None:
        if not (self.previewer.busy or self._flipping):  # Else the picture is not the options'.
            flip = partial(with_patch_toggled, self.source, self.options, column, row)
            self._flipping = Task(lambda _progress: flip(), self.previewer.worker)

    def _show_original(self, page: Page, original: Original) -> None:
        def press(spot: Spot) -> None:
            self._drag = Drag(spot, original.size, original.sheet_cells)

        box = page.at(0, 12, _LEFT_WIDTH, 95)
        picker = Picker(
            box,
            original.thumbnail,
            name="File",
            hint="A drag crops. A click beside the crop clears it.",
            size=original.size,
            choices=original.sheet_sprites,
            chosen=self._marked(original.sheet_sprites),
            pressed=press,
            dragged=self._drag_to,
            released=lambda: self._let_go(original),
        )
        how = "click a sprite, or drag" if original.sheet_sprites else "drag to crop"
        words = "{}×{}: ".format(*original.size) + how
        page.add(picker, footnote(page.at(0, 108, _LEFT_WIDTH, 8), words, page.small))

    def _marked(self, sheet: tuple[Crop, ...]) -> Crop | None:
        image = self.options.image
        picked = sheet[image.frame - 1] if image.frame and image.frame <= len(sheet) else None
        return (self._drag and self._drag.box) or image.crop or picked

    def _drag_to(self, spot: Spot) -> None:
        if self._drag:
            self._drag.end = spot

    def _let_go(self, original: Original) -> None:
        drag, self._drag = self._drag, None
        if not drag:
            return
        under = (n for n, box in enumerate(original.sheet_sprites, 1) if _holds(box, drag.start))
        if drag.box:  # A crop takes the place of a sheet's sprite, but not of an animation's frame.
            frame = self.options.image.frame if original.frame_count > 1 else None
            self.choose(crop=drag.box, frame=frame)
        elif number := next(under, None):
            self.choose(frame=number)
        elif (crop := self.options.image.crop) and not _holds(crop, drag.start):
            self.choose(crop=None)

    def _read_caption(self) -> None:
        self.change(caption=self._caption.text)

    def _read_crop(self) -> None:
        with suppress(ValueError):  # It is half typed.
            self.change(crop=read_crop(self._crop.text) if self._crop.text.strip() else None)


def _columns(page: Page) -> list[list[Rect]]:
    """The rows for controls under the file, and those under the preview."""
    sides = (0, _LEFT_WIDTH), (_RIGHT, _RIGHT_WIDTH)
    return [[page.at(left, top, width, ROW - 1) for top in _ROWS] for left, width in sides]


def _named(values: Iterable[str]) -> dict[str, str]:
    return {value: value for value in values}


def _holds(box: Crop, spot: Spot) -> bool:
    x, y, width, height = box
    return x <= spot[0] <= x + width and y <= spot[1] <= y + height
