"""The question that is asked before something would be lost."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import Rect

from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.window.input.keys import Control
from tetrisprinter.window.panels import Panel
from tetrisprinter.window.ui.page import Action, Page
from tetrisprinter.window.ui.widgets import Label, Widget


class Question(Panel):
    """Any answer closes it, and then does its action if it has one."""

    passes = (Control.QUIT,)

    def __init__(self, title: str, text: Callable[[], str], answers: Mapping[str, Action]) -> None:
        super().__init__(focus=next(iter(answers)))
        self.title, self._text, self._answers = title, text, answers

    def widgets(self, pen: Pen, room: Rect) -> Sequence[Widget]:
        page = Page(pen, room, 250, 56)
        page.heading(self.title)
        page.add(Label(page.across(14, 22), self._text(), page.unit))
        page.buttons("", *((name, partial(self._answer, name)) for name in self._answers))
        return page.widgets

    def _answer(self, name: str) -> None:
        self.close()
        if action := self._answers[name]:
            action()
