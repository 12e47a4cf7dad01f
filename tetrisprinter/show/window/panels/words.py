"""The panel in which words are typed."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pygame import Rect

from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.show.window.input.desktop import Desktop
from tetrisprinter.show.window.panels.preview import PreviewPanel
from tetrisprinter.show.window.session import Session
from tetrisprinter.show.window.ui.entry import Entry
from tetrisprinter.show.window.ui.page import Page
from tetrisprinter.show.window.ui.widgets import Field, Widget
from tetrisprinter.source import Words
from tetrisprinter.sprite import ImageOptions

_MOST_CHARACTERS = 400


class WordsPanel(PreviewPanel):
    def __init__(self, session: Session, desktop: Desktop) -> None:
        super().__init__(focus="Words")
        self._session, self._desktop = session, desktop
        self._entry, self._font = Entry(most=_MOST_CHARACTERS, lines=True), session.settings.font
        image = session.settings.options.image
        for_words = ImageOptions(size=image.size, background=image.background)
        self._options = replace(session.settings.options, image=for_words)

    def widgets(self, pen: Pen, room: Rect) -> Sequence[Widget]:
        page = Page(pen, room)
        page.heading("TYPE WORDS TO PRINT", self._font.name if self._font else "")
        box, prompt = page.across(13, 34), "Happy birthday!"
        page.add(Field(box, self._entry, page.unit, prompt, self._preview, name="Words"))
        self.show_preview(page, page.across(51, 110), page.across(172, 16))
        font = ("Our font", lambda: self._use(None)) if self._font else ("Font…", self._choose_font)
        buttons = ("Print", self.accept), font, ("Cancel", self.close)
        page.buttons("Enter prints. Shift+Enter starts a new line.", *buttons)
        return page.widgets

    def accept(self) -> None:
        if self._entry.text.strip() and self.may_print:
            self._session.open([Words(self._entry.text, self._font)], self._options)
            self.close()

    def _preview(self) -> None:
        words = Words(self._entry.text, self._font)
        self.previewer.ask(words if words.text.strip() else None, self._options)

    def _choose_font(self) -> None:
        self._desktop.choose_files("Choose a TrueType font", lambda paths: self._use(paths[0]))

    def _use(self, font: Path | None) -> None:
        if self.is_open:
            self._font, self.form.focus = font, "Words"
            self._preview()
