"""The panel that shows a file beside the sprite that will print, and sets the options."""

import shlex
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pygame import Rect

from tetrisprinter.console import PROGRAM
from tetrisprinter.convert.job import EFFORTS, WELLS
from tetrisprinter.options import Options, crop_text, read_crop
from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.show.draw.tiles import GREEN
from tetrisprinter.show.window.input import clipboard
from tetrisprinter.show.window.jobs.previewer import Original
from tetrisprinter.show.window.panels.preview import PreviewPanel
from tetrisprinter.show.window.session import Session
from tetrisprinter.show.window.ui.drag import Drag, Spot
from tetrisprinter.show.window.ui.entry import Entry
from tetrisprinter.show.window.ui.page import ROW, Page
from tetrisprinter.show.window.ui.picture import Picker
from tetrisprinter.show.window.ui.widgets import Field, Label, Widget, caption, stepping
from tetrisprinter.source import Source
from tetrisprinter.sprite.options import BACKDROPS, Crop

_SIZES = (8, 12, 16, 24, 32, 40, 48, 64, 80, 96, 112, 128)
_COLORS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128, 256)
_PICTURES_TOP, _PICTURES_HEIGHT, _CONTROLS_TOP = 12, 84, 124
_HINTS = {
    "Size": "The most squares on the long side. Smaller art stays as it is.",
    "Colors": "The most colors. Up to 3 give each piece type one color.",
    "Backdrop": "Auto removes it around the subject, all everywhere, keep nowhere.",
    "Well": "10×20 is the NES's own well, for pictures up to 8 wide.",
    "Effort": "More time in planning gives fewer pieces.",
    "Animate": "Print every frame side by side, then bring them to life.",
    "Frame": "Which frame of an animation, or which sprite of a sheet.",
    "Crop": "Type X,Y,W,H, or drag over the file.",
}


class AdjustPanel(PreviewPanel):
    """Nothing is planned until Print is chosen."""

    def __init__(self, session: Session, source: Source, options: Options) -> None:
        super().__init__(focus="Size")
        self._session, self._source = session, source
        self._drag: Drag | None = None
        self._copied = ""
        self._choose(options)
        self._spell_crop()

    def widgets(self, pen: Pen, room: Rect) -> Sequence[Widget]:
        page, original = Page(pen, room), self.previewer.latest.original
        page.heading("ADJUST", self._source.title)
        easel = page.column(1, _PICTURES_TOP, _PICTURES_HEIGHT)
        if original:
            self._show_original(page, original)
        else:
            easel = page.across(_PICTURES_TOP, _PICTURES_HEIGHT)
        self.show_preview(page, easel, page.across(106, 16))
        self._add_controls(page, original)
        command = self.command_line()
        page.add(Label(page.across(174, 15), command, page.small, GREEN))
        buttons = [("Print", self.accept), ("Copy", self._copy), ("Cancel", self.close)]
        hint = "The command line is copied." if self._copied == command else self.form.hint
        page.buttons(hint, *buttons)
        return page.widgets

    def command_line(self) -> str:
        program = ["python", sys.argv[0]] if Path(sys.argv[0]).name == "main.py" else [PROGRAM]
        words = [*program, *self._source.arguments, *self.options.flags()]
        return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)

    def accept(self) -> None:
        if self.may_print:
            self._session.reopen(self._source, self.options)
            self.close()

    def _choose(self, options: Options) -> None:
        self.options = options
        self.previewer.ask(self._source, options)

    def _change_image(self, **changes: Any) -> None:
        self._choose(self.options.with_image(**changes))
        self._spell_crop()

    def _copy(self) -> None:
        self._copied = self.command_line()
        clipboard.copy_text(self._copied)

    def _add_controls(self, page: Page, original: Original | None) -> None:
        options, image = self.options, self.options.image
        frames = max(original.frame_count, len(original.sheet_sprites)) if original else 1
        numbers, sprite = range(1, frames + 1), self.previewer.latest.sprite
        side, colors = (max(sprite.width, sprite.height), len(sprite.palette)) if sprite else (0, 0)

        def of_image(name: str, values: Sequence[object], usable: object = True) -> _Choice:
            choose = (lambda value: self._change_image(**{name: value})) if usable else None
            return getattr(image, name), values, choose

        def of_plan(name: str, values: Sequence[object]) -> _Choice:
            def choose(value: Any) -> None:
                self._choose(replace(options, **{name: value}))

            return getattr(options, name), values, choose

        choices = {
            "Size": of_image("size", _or_auto(_SIZES, image.size, side)),
            "Colors": of_image("colors", _or_auto(_COLORS, image.colors, colors), original),
            "Backdrop": of_image("backdrop", BACKDROPS, original),
            "Animate": (image.animate, (False, True), self._animate if frames > 1 else None),
            "Well": of_plan("well", (None, *WELLS)),
            "Effort": of_plan("effort", EFFORTS),
            "Frame": (
                image.frame,
                _or_auto(numbers, image.frame),
                self._pick if frames > 1 else None,
            ),
        }
        for index, (label, (value, values, choose)) in enumerate(choices.items()):
            place = index // 4, _CONTROLS_TOP + index % 4 * ROW
            step = stepping(values, value, choose) if choose else None
            page.stepper(place, label, _spelled(value), step, _HINTS[label])
        if original:
            box = page.labelled(1, _CONTROLS_TOP + 3 * ROW, "Crop")
            crop = self._crop, page.small, "none", self._read_crop
            page.add(Field(box, *crop, name="Crop", hint=_HINTS["Crop"]))

    def _show_original(self, page: Page, original: Original) -> None:
        def press(spot: Spot) -> None:
            self._drag = Drag(spot, original.size)

        box = page.column(0, _PICTURES_TOP, _PICTURES_HEIGHT)
        picker = Picker(
            box,
            original.thumbnail,
            name="File",
            hint="A drag crops, and a click beside the crop undoes it.",
            size=original.size,
            choices=original.sheet_sprites,
            chosen=self._marked(original.sheet_sprites),
            pressed=press,
            dragged=self._drag_to,
            released=lambda: self._let_go(original),
        )
        how = "click a sprite, or drag" if original.sheet_sprites else "drag to crop"
        words = "{}×{}: ".format(*original.size) + how
        page.add(picker, caption(page.column(0, 97, 8), words, page.small))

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
            self._change_image(crop=drag.box, frame=frame)
        elif number := next(under, None):
            self._pick(number)
        elif (crop := self.options.image.crop) and not _holds(crop, drag.start):
            self._change_image(crop=None)

    def _pick(self, frame: Any) -> None:
        original = self.previewer.latest.original
        crop = None if original and original.sheet_sprites else self.options.image.crop
        self._change_image(frame=frame, crop=crop, animate=False)

    def _animate(self, animate: Any) -> None:
        self._change_image(animate=animate, frame=None)

    def _spell_crop(self) -> None:
        crop = self.options.image.crop
        self._crop = Entry(crop_text(crop) if crop else "", most=24)

    def _read_crop(self) -> None:
        text = self._crop.text.strip()
        with suppress(ValueError):  # It is half typed.
            self._choose(self.options.with_image(crop=read_crop(text) if text else None))


# An option's value, the values that it may have, and how it is set if it can be.
_Choice = tuple[object, Sequence[object], Callable[[Any], None] | None]


def _or_auto(numbers: Sequence[int], chosen: int | None, in_use: int = 0) -> list[int | None]:
    """The usual numbers, and any that the command line chose. Auto stands at the one in use."""
    if chosen:
        return [None, *sorted({*numbers, chosen})]
    return [*(n for n in numbers if n < in_use), None, *(n for n in numbers if n > in_use)]


def _spelled(value: object) -> str:
    return {"None": "auto", "True": "on", "False": "off", "10x20": "10×20"}.get(
        str(value), str(value)
    )


def _holds(box: Crop, spot: Spot) -> bool:
    x, y, width, height = box
    return x <= spot[0] <= x + width and y <= spot[1] <= y + height
