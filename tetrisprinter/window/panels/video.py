"""The panel that sets how a video is made, and lists the files that were saved."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from tetrisprinter.printing.sources import Source
from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.show.draw.tiles import CYAN, GRAY, RED
from tetrisprinter.window.input import desktop
from tetrisprinter.window.panels import Panel
from tetrisprinter.window.session import Session
from tetrisprinter.window.ui.page import ROW, Page
from tetrisprinter.window.ui.widgets import (
    SALMON,
    Button,
    Field,
    Fill,
    Gauge,
    Label,
    Stepper,
    Typing,
    Widget,
    stepping,
)

_HINTS = {
    "Format": "An MP4 has sound. A GIF is silent, smaller and shorter.",
    "Shape": "{}×{} pixels. Upright suits phones.",
    "Length": "Of the play. The cards around it add 6 seconds.",
    "Limit": "The largest file. Discord takes 10 MB.",
    "Surprise": "Hide the picture until it is printed.",
    "X-ray": "Dim the squares that will be cleared.",
    "Music": "Without it, the sound effects remain.",
}
_FILES_A_PAGE = 6
_LONGEST_TITLE = 120
_ON_OFF = {False: "off", True: "on"}


class VideoPanel(Panel):
    def __init__(self, session: Session, source: Source) -> None:
        super().__init__(focus="Format")
        self._session, self._choices, self._source = session, session.choices, source
        self._title = Typing(self._choices.title(source), most=_LONGEST_TITLE)
        self._title_at_first, self._page_of_files = source.typed_title, 0

    def widgets(self, pen: Pen, room: Rect) -> Sequence[Widget]:
        page = Page(pen, room)
        page.heading("RECORD A VIDEO", self._source.title)
        self._add_choices(page)
        hint = "Words to show in place of the picture's name."
        title = self._title, page.small, self._source.title, self._keep_title
        page.add(
            Field(page.labelled(page.column(1, 55, 11), "Title"), *title, name="Title", hint=hint)
        )
        self._add_progress(page)
        self._add_saved_files(page)
        page.buttons(self.form.hint, ("Record", self.accept), ("Close", self.close))
        return page.widgets

    def accept(self) -> None:
        self._session.record(self._choices["suffix"])
        self.close()

    def close(self) -> None:
        shelved, retitled = (
            self._session.on_screen,
            self._source.typed_title != self._title_at_first,
        )
        if retitled and shelved and shelved.file:
            self._session.store.save(shelved.record, shelved.file)
        super().close()

    def _add_choices(self, page: Page) -> None:
        choices, suffix = self._choices, self._choices["suffix"]
        options = choices.request(self._source, suffix).options
        size, _, seconds = options.settled(suffix)
        page.add(Label(page.across(67, 14), options.warning(suffix) or "", page.small, SALMON))
        silent = options.mute or suffix == ".gif"
        rows = {
            "Format": ("suffix", suffix[1:].upper()),
            "Shape": ("shape", choices["shape"]),
            "Length": ("duration", f"{seconds:g} s"),
            "Limit": ("max_mb", f"{options.max_mb:g} MB" if options.max_mb else "auto"),
            "Surprise": ("surprise", _ON_OFF[options.surprise]),
            "X-ray": ("xray", _ON_OFF[options.xray]),
            "Music": ("music", _ON_OFF[options.music and not silent]),
        }
        for index, (label, (name, text)) in enumerate(rows.items()):
            values, value = choices.values[name], choices[name]
            if name == "duration":  # The format's own length stands among the others.
                values, value = (*sorted({*filter(None, values), seconds}),), seconds
            step = stepping(values, value, partial(choices.choose, name))
            hint = _HINTS[label].format(*size)
            row = page.column(index // 4, 16 + index % 4 * (ROW + 1), ROW - 1)
            page.stepper(row, label, text, None if label == "Music" and silent else step, hint)

    def _keep_title(self) -> None:
        self._source.typed_title = self._title.text

    def _add_progress(self, page: Page) -> None:
        recorder = self._session.recorder
        if recorder.recordings:
            share = round(recorder.share_done, 2)
            bar = page.labelled(page.across(81, 10), "Writing")
            bar.width -= 48 * page.unit
            page.add(Gauge(bar, share, RED))
            stop = page.at(page.width - 42, 81, 42, 10)
            page.add(Button(stop, "Stop", page.unit, recorder.cancel, name="Stop"))

    def _add_saved_files(self, page: Page) -> None:
        saved = self._session.notices.saved[::-1]
        page.add(Fill(page.across(92, 1), GRAY))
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
        for index, (path, figures) in enumerate(saved[first : first + _FILES_A_PAGE]):
            top, show = 112 + index * ROW, partial(desktop.open_folder, path.parent)
            link, hint = (
                (page.at(0, top, 205, 11), path.name, page.unit, show),
                f"Open {path.parent}",
            )
            page.add(Button(*link, face=None, side="topleft", name=str(path), hint=hint))
            page.add(Label(page.at(205, top, 95, 11), figures, page.unit, GRAY, "topright"))
