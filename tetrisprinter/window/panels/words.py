"""The panel in which words are typed."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pygame import Rect

from tetrisprinter.printing.sources import Words
from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.sprite import ImageOptions
from tetrisprinter.window.input.desktop import Desktop
from tetrisprinter.window.panels.preview import PreviewPanel
from tetrisprinter.window.session import Session
from tetrisprinter.window.ui.page import Page
from tetrisprinter.window.ui.widgets import Field, Typing, Widget, stepping
from tetrisprinter.words import WORD_COLORS

_MOST_CHARACTERS = 400


class WordsPanel(PreviewPanel):
    def __init__(self, session: Session, desktop: Desktop) -> None:
        image = session.settings.options.image
        for_words = ImageOptions(size=image.size, background=image.background)
        super().__init__("Words", replace(session.settings.options, image=for_words, caption=""))
        self._session, self._desktop = session, desktop
        self._typing = Typing(most=_MOST_CHARACTERS, lines=True)

    @property
    def source(self) -> Words | None:
        return Words(self._typing.text) if self._typing.text.strip() else None

    def widgets(self, pen: Pen, room: Rect) -> Sequence[Widget]:
        page, font = Page(pen, room), self.options.font
        page.heading("TYPE WORDS TO PRINT", font.name if font else "")
        box, prompt = page.across(13, 34), "Happy birthday!"
        page.add(Field(box, self._typing, page.unit, prompt, self.change, name="Words"))
        color = self.options.word_color or next(iter(WORD_COLORS))
        step = stepping([*WORD_COLORS], color, lambda color: self.change(word_color=color))
        page.stepper(page.column(0, 50, 11), "Color", color, step, "")
        self.show_preview(page, page.across(64, 98), page.across(172, 16))
        own_font = "Our font", lambda: self._use(None)
        buttons = ("Print", self.accept), own_font if font else ("Font…", self._choose_font)
        page.buttons("Shift+Enter starts a line.", *buttons, ("Cancel", self.close))
        return page.widgets

    def accept(self) -> None:
        if self.source and self.may_print:
            self._session.open([self.source], self.options)
            self.close()

    def _choose_font(self) -> None:
        suffixes = ".ttf", ".otf", ".ttc"
        self._desktop.choose_files("fonts", suffixes, lambda paths: self._use(paths[0]))

    def _use(self, font: Path | None) -> None:
        if self.is_open:
            self.form.focus = "Words"
            self.change(font=font)
