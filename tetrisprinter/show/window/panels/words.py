"""The panel in which words are typed."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pygame import Rect

from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.show.window.intake import Intake
from tetrisprinter.show.window.panels import Panel
from tetrisprinter.show.window.panels.preview import show_preview
from tetrisprinter.show.window.previewer import Preview, Previewer
from tetrisprinter.show.window.session import Session
from tetrisprinter.show.window.ui.entry import Entry
from tetrisprinter.show.window.ui.page import Page
from tetrisprinter.show.window.ui.widgets import Field, Widget
from tetrisprinter.source import Words
from tetrisprinter.sprite import ImageOptions

_MOST_CHARACTERS = 400


class WordsPanel(Panel):
    def __init__(self, session: Session, intake: Intake) -> None:
        super().__init__(focus="Words")
        self._session, self._intake, self.previewer = session, intake, Previewer()
        self._entry, self._font = Entry(most=_MOST_CHARACTERS, lines=True), session.settings.font
        image = session.settings.options.image
        for_words = ImageOptions(size=image.size, background=image.background)
        self._options = replace(session.settings.options, image=for_words)

    def widgets(self, pen: Pen, room: Rect) -> Sequence[Widget]:
        self.previewer.poll()
        if not self._entry.text.strip():
            self.previewer.latest = Preview()
        page = Page(pen, room)
        page.heading("TYPE WORDS TO PRINT", self._font.name if self._font else "")
        box, prompt = page.across(13, 34), "Happy birthday!"
        page.add(Field(box, self._entry, page.unit, prompt, self._preview, name="Words"))
        show_preview(page, self.previewer, page.across(51, 110), page.across(172, 16))
        font = ("Our font", lambda: self._use(None)) if self._font else ("Font…", self._choose_font)
        buttons = ("Print", self.accept), font, ("Cancel", self.close)
        page.buttons("Enter prints. Shift+Enter starts a new line.", *buttons)
        return page.widgets

    def accept(self) -> None:
        if self._entry.text.strip() and (self.previewer.busy or not self.previewer.latest.error):
            self._session.open([Words(self._entry.text, self._font)], self._options)
            self.close()

    def close(self) -> None:
        self.previewer.close()
        super().close()

    def _preview(self) -> None:
        self.previewer.ask(Words(self._entry.text, self._font), self._options)

    def _choose_font(self) -> None:
        self._intake.choose("Choose a TrueType font", lambda paths: self._use(paths[0]))

    def _use(self, font: Path | None) -> None:
        if self.is_open:
            self._font, self.form.focus = font, "Words"
            self._preview()
