"""The panel that shows a file beside the sprite that will print, and sets the options."""

import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from pygame import Rect

from tetrisprinter.convert.job import EFFORTS, WELLS
from tetrisprinter.printing import with_patch_toggled
from tetrisprinter.printing.options import Options, crop_text, read_crop
from tetrisprinter.printing.sources import Source, Words
from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.show.draw.tiles import GREEN
from tetrisprinter.sprite.options import BACKDROPS, Crop, ImageOptions
from tetrisprinter.system.console import PROGRAM
from tetrisprinter.window.input import clipboard
from tetrisprinter.window.input.watch import Watch
from tetrisprinter.window.jobs.tasks import Task
from tetrisprinter.window.panels.preview import Original, PreviewPanel
from tetrisprinter.window.session import Session
from tetrisprinter.window.ui.page import ROW, Page
from tetrisprinter.window.ui.picture import Drag, Picker, Spot
from tetrisprinter.window.ui.widgets import Button, Field, Label, Typing, Widget, footnote, stepping
from tetrisprinter.words import WORD_COLORS

_SIZES = (8, 12, 16, 24, 32, 40, 48, 64, 72, 80, 96, 112, 128)
_COLORS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128, 256)
_LEFT_WIDTH, _RIGHT, _RIGHT_WIDTH, _CONTROLS_TOP = 130, 136, 164, 104
_LONGEST_CAPTION = 200
_HINTS = {
    "Size": "The most squares on the long side.",
    "Colors": "The most colors in the picture.",
    "Backdrop": "What goes. Subject leaves only a pet or a person.",
    "Pieces": "Random ones are dealt as on the NES.",
    "Animate": "Print every frame, then bring them to life.",
    "Frame": "Which frame, or which sprite of a sheet.",
    "Caption": "Words under the picture. \\n starts a line.",
    "Ink": "The words' color. Auto takes the picture's.",
    "Well": "10×20 is the NES's own, for pictures up to 8 wide.",
    "Effort": "More time in planning gives fewer pieces.",
    "Seed": "Another plan, or another deal of random pieces.",
    "Crop": "Type X,Y,W,H, or drag over the file.",
}


class AdjustPanel(PreviewPanel):
    """Nothing is planned until Print is chosen."""

    def __init__(self, session: Session, source: Source, options: Options) -> None:
        super().__init__("Size", options)
        self._session, self._source, self._watch = session, source, Watch(source)
        self._drag: Drag | None = None
        self._flipping: Task[ImageOptions] | None = None
        self._earlier: list[Options] = []
        self._copied, self._more = "", False
        self._go_back_to(options)

    @property
    def source(self) -> Source:
        return self._source

    def update(self, seconds: float) -> None:
        if self._watch.changed(seconds):
            self.previewer.ask(self.source, self.options, patient=True)
        if (flipping := self._flipping) and not flipping.running:
            self._flipping = None
            if (image := flipping.result()) != self.options.for_artwork:
                self._choose(keep=image.keep, remove=image.remove)
        super().update(seconds)

    def widgets(self, pen: Pen, room: Rect) -> Sequence[Widget]:
        page, original = Page(pen, room), self.previewer.latest.original
        page.heading("ADJUST", self.source.title)
        if original:
            self._show_original(page, original)
        easel, remarks = (
            page.at(_RIGHT, 12, _RIGHT_WIDTH, 138),
            page.at(_RIGHT, 159, _RIGHT_WIDTH, 16),
        )
        self.show_preview(page, easel, remarks, self._flip_patch if original else None)
        rows = (page.at(0, _CONTROLS_TOP + n * ROW, _LEFT_WIDTH, ROW - 1) for n in count())
        (self._add_rare_controls if self._more else self._add_controls)(page, rows, original)
        copied = self._copied == self.command_line()
        page.buttons(
            "The command line is copied." if copied else self.form.hint,
            ("Print", self.accept),
            ("Undo", self.undo if self._earlier else None),
            ("Less" if self._more else "More", self._turn_over),
            ("Cancel", self.close),
        )
        return page.widgets

    def command_line(self) -> str:
        program = ["python", sys.argv[0]] if Path(sys.argv[0]).name == "main.py" else [PROGRAM]
        words = [*program, *self.source.arguments, *self.options.flags()]
        return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)

    def accept(self) -> None:
        if self.may_print:
            self._session.reopen(self.source, self.options)
            self.close()

    def undo(self) -> None:
        if self._earlier:
            self._go_back_to(self._earlier.pop())

    def _go_back_to(self, options: Options) -> None:
        self.options, crop = options, options.image.crop
        self._crop = Typing(crop_text(crop) if crop else "", most=24)
        self._caption = Typing(options.caption, most=_LONGEST_CAPTION)
        self.change()

    def _choose(self, **changes: Any) -> None:
        """Change any options, the image's too, as one step for Undo."""
        self._earlier.append(self.options)
        own = {name: changes.pop(name) for name in [*changes] if hasattr(self.options, name)}
        self._go_back_to(replace(self.options.with_image(**changes), **own))

    def _turn_over(self) -> None:
        self._more = not self._more
        self.form.focus = "Well" if self._more else "Size"

    def _copy(self) -> None:
        self._copied = self.command_line()
        clipboard.copy_text(self._copied)

    def _stepper(
        self,
        page: Page,
        row: Rect,
        label: str,
        name: str,
        values: Sequence[Any],
        usable: object = True,
    ) -> None:
        value = getattr(self.options if hasattr(self.options, name) else self.options.image, name)
        special: dict[str, Callable[[Any], None]] = {"frame": self._pick, "animate": self._animate}
        choose = special.get(name, lambda chosen: self._choose(**{name: chosen}))
        words = ("chosen", "random")[value] if name == "dealt" else _spelled(value)
        page.stepper(
            row, label, words, stepping(values, value, choose) if usable else None, _HINTS[label]
        )

    def _add_controls(self, page: Page, rows: Iterator[Rect], original: Original | None) -> None:
        image, sprite, add = (
            self.options.image,
            self.previewer.latest.sprite,
            partial(self._stepper, page),
        )
        side, colors = (max(sprite.width, sprite.height), len(sprite.palette)) if sprite else (0, 0)
        add(next(rows), "Size", "size", _or_auto(_SIZES, image.size, side))
        add(next(rows), "Colors", "colors", _or_auto(_COLORS, image.colors, colors), original)
        add(next(rows), "Backdrop", "backdrop", BACKDROPS, original)
        add(next(rows), "Pieces", "dealt", (False, True))
        if original and (frames := max(original.frame_count, len(original.sheet_sprites))) > 1:
            add(next(rows), "Animate", "animate", (False, True))
            add(next(rows), "Frame", "frame", _or_auto(range(1, frames + 1), image.frame))
        box = page.labelled(page.at(0, 177, 200, ROW - 1), "Caption")
        field = self._caption, page.small, "none", lambda: self.change(caption=self._caption.text)
        page.add(Field(box, *field, name="Caption", hint=_HINTS["Caption"]))
        if self.options.caption or isinstance(self.source, Words):
            add(page.at(206, 177, 94, ROW - 1), "Ink", "word_color", (None, *WORD_COLORS))

    def _add_rare_controls(
        self, page: Page, rows: Iterator[Rect], original: Original | None
    ) -> None:
        self._stepper(page, next(rows), "Well", "well", (None, *WELLS))
        self._stepper(page, next(rows), "Effort", "effort", EFFORTS)
        self._stepper(page, next(rows), "Seed", "seed", sorted({*range(100), self.options.seed}))
        if original:
            crop = self._crop, page.small, "none", self._read_crop
            page.add(
                Field(page.labelled(next(rows), "Crop"), *crop, name="Crop", hint=_HINTS["Crop"])
            )
        hint = "Copy these choices as a command."
        page.add(Label(page.at(0, 175, 260, 15), self.command_line(), page.small, GREEN))
        page.add(
            Button(page.at(264, 177, 36, 11), "Copy", page.unit, self._copy, name="Copy", hint=hint)
        )

    def _flip_patch(self, column: int, row: int) -> None:
        if not (self.previewer.busy or self._flipping):  # Else the picture is not the options'.
            flip = partial(with_patch_toggled, self.source, self.options, column, row)
            self._flipping = Task(lambda _progress: flip(), self.previewer.worker)

    def _show_original(self, page: Page, original: Original) -> None:
        def press(spot: Spot) -> None:
            self._drag = Drag(spot, original.size, original.sheet_cells)

        box = page.at(0, 12, _LEFT_WIDTH, 82)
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
        page.add(picker, footnote(page.at(0, 95, _LEFT_WIDTH, 8), words, page.small))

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
            self._choose(crop=drag.box, frame=frame)
        elif number := next(under, None):
            self._pick(number)
        elif (crop := self.options.image.crop) and not _holds(crop, drag.start):
            self._choose(crop=None)

    def _pick(self, frame: Any) -> None:
        original = self.previewer.latest.original
        crop = None if original and original.sheet_sprites else self.options.image.crop
        self._choose(frame=frame, crop=crop, animate=False)

    def _animate(self, animate: Any) -> None:
        self._choose(animate=animate, frame=None)

    def _read_crop(self) -> None:
        text = self._crop.text.strip()
        with suppress(ValueError):  # It is half typed.
            self.change(image=replace(self.options.image, crop=read_crop(text) if text else None))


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
