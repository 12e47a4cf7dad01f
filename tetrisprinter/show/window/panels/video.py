"""The panel that sets how a video is made, and lists the files that were saved."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from tetrisprinter.outputs import VIDEO
from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.show.draw.tiles import CYAN, GRAY, RED
from tetrisprinter.show.video import FORMATS
from tetrisprinter.show.window.input import desktop
from tetrisprinter.show.window.panels import Panel
from tetrisprinter.show.window.session import Session
from tetrisprinter.show.window.ui.entry import Entry
from tetrisprinter.show.window.ui.page import ROW, Page
from tetrisprinter.show.window.ui.widgets import (
    Button,
    Field,
    Gauge,
    Label,
    Patch,
    Stepper,
    Widget,
    stepping,
)
from tetrisprinter.source import Source

_LENGTHS = (5, 8, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300)
_ROWS_OF_FILES = 6
_FILES_A_PAGE = 2 * _ROWS_OF_FILES
_LONGEST_TITLE = 120
_ON_OFF = {False: "off", True: "on"}


class VideoPanel(Panel):
    def __init__(self, session: Session, source: Source) -> None:
        super().__init__(focus="Format")
        self._session, self._choices, self._source = session, session.choices, source
        self._title = Entry(self._choices.title(source), most=_LONGEST_TITLE)
        self._page_of_files = 0

    def widgets(self, pen: Pen, room: Rect) -> Sequence[Widget]:
        page = Page(pen, room)
        page.heading("RECORD A VIDEO", self._source.title)
        self._add_choices(page)
        hint = "Words to show in place of the picture's name."
        title = self._title, page.unit, self._source.title, self._keep_title
        page.add(Field(page.labelled(0, 56, "Title", columns=2), *title, name="Title", hint=hint))
        self._add_progress(page)
        self._add_saved_files(page)
        page.buttons(self.form.hint, ("Record", self.accept), ("Close", self.close))
        return page.widgets

    def accept(self) -> None:
        self._session.record(self._choices.suffix)
        self.close()

    def _add_choices(self, page: Page) -> None:
        choices, options, suffix = self._choices, self._choices.options, self._choices.suffix
        seconds = options.duration or FORMATS[suffix].duration
        lengths = sorted({*_LENGTHS, seconds})

        def setter(name: str) -> Callable[[Any], None]:
            return lambda value: setattr(choices, "options", replace(options, **{name: value}))

        def switch(name: str) -> tuple[str, Callable[[int], None]]:
            value = getattr(options, name)
            return _ON_OFF[value], stepping((False, True), value, setter(name))

        silent = options.mute or suffix == ".gif"
        steppers = {
            "Format": (
                suffix[1:].upper(),
                stepping(VIDEO.suffixes, suffix, partial(setattr, choices, "suffix")),
                "An MP4 has sound. A GIF is silent, smaller and shorter.",
            ),
            "Shape": (
                choices.shape,
                stepping(choices.shapes, choices.shape, partial(setattr, choices, "shape")),
                "{}×{} pixels. Upright suits phones.".format(*choices.size(suffix)),
            ),
            "Length": (
                f"{seconds:g} s",
                stepping(lengths, seconds, setter("duration")),
                "Of the play. The opening and closing add up to 6 s.",
            ),
            "Surprise": (*switch("surprise"), "Hide the picture until it is printed."),
            "X-ray": (*switch("xray"), "Dim the squares that will be cleared."),
            "Music": (
                *(("off", None) if silent else switch("music")),
                "Without it, the sound effects remain.",
            ),
        }
        for index, (label, (value, step, hint)) in enumerate(steppers.items()):
            page.stepper((index // 3, 16 + index % 3 * (ROW + 1)), label, value, step, hint)

    def _keep_title(self) -> None:
        self._choices.titles[self._source] = self._title.text

    def _add_progress(self, page: Page) -> None:
        recorder = self._session.recorder
        if recorder.recordings:
            share = round(recorder.share_done, 2)
            bar = page.labelled(0, 74, "Writing", columns=2)
            bar.width -= 48 * page.unit
            page.add(Gauge(bar, share, RED))
            stop = page.at(page.width - 42, 74, 42, 11)
            page.add(Button(stop, "Stop", page.unit, recorder.cancel, name="Stop"))

    def _add_saved_files(self, page: Page) -> None:
        saved = self._session.notices.saved[::-1]
        page.add(Patch(page.across(92, 1), GRAY))
        page.add(Label(page.column(0, 97, 11), "Saved files", page.unit, CYAN))
        if not saved:
            words = "None yet. They will be listed here, and a click opens their folder."
            page.add(Label(page.across(112, 20), words, page.small, GRAY))
        if (pages := -(-len(saved) // _FILES_A_PAGE)) > 1:
            turn = stepping(
                range(pages), self._page_of_files, partial(setattr, self, "_page_of_files")
            )
            words = f"{self._page_of_files + 1} of {pages}"
            page.add(
                Stepper(page.at(page.width - 70, 97, 70, 11), words, page.unit, turn, name="Page")
            )
        first = self._page_of_files * _FILES_A_PAGE
        for index, path in enumerate(saved[first : first + _FILES_A_PAGE]):
            column, row = divmod(index, _ROWS_OF_FILES)
            box = page.column(column, 112 + row * ROW, 11)
            link = box, path.name, page.unit, partial(desktop.open_folder, path.parent)
            hint = f"Open {path.parent}"
            page.add(Button(*link, face=None, side="topleft", name=str(path), hint=hint))
