"""The panel in which words are typed."""

from collections.abc import Sequence
from dataclasses import replace

from pygame import Rect

from tetrisprinter.printing.sources import Source, Words
from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.sprite import ImageOptions
from tetrisprinter.window.input.desktop import Desktop
from tetrisprinter.window.panels.preview import INKS, PreviewPanel
from tetrisprinter.window.session import Session
from tetrisprinter.window.ui import Field, Typing, Widget
from tetrisprinter.window.ui.page import Page

_MOST_CHARACTERS = 400


class WordsPanel(PreviewPanel):
    def __init__(self, session: Session, desktop: Desktop) -> None:
        options = session.playlist.options
        for_words = ImageOptions(size=options.image.size, background=options.image.background)
        super().__init__("Words", replace(options, image=for_words, caption=""), session, desktop)
        self._typing = Typing(most=_MOST_CHARACTERS, takes_lines=True)

    @property
    def source(self) -> Words | None:
        return Words(self._typing.text) if self._typing.text.strip() else None

    def widgets(self, pen: Pen, room: Rect) -> Sequence[Widget]:
        page, font = Page(pen, room), self.options.font
        page.heading("TYPE WORDS TO PRINT", font.name if font else "")
        box, prompt, hint = page.across(13, 34), "Happy birthday!", "Shift+Enter starts a line."
        page.add(Field(box, self._typing, page.unit, prompt, self.change, name="Words", hint=hint))
        self.stepper(page, page.at(0, 50, 110, 11), "word_color", INKS)
        self.stepper(page, page.at(136, 50, 100, 11), "size", self.sizes())
        self.add_font(page, page.at(242, 50, 58, 11))
        self.show_preview(page, page.across(64, 110))
        self.add_pieces(page, 177)
        page.buttons(self.form.hint, ("Print", self.accept), ("Cancel", self.close))
        return page.widgets

    def print(self, source: Source) -> None:
        self._session.playlist.open([source], self.options)
