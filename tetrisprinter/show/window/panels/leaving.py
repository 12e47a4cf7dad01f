"""The question that is asked before quitting would lose a video."""

from collections.abc import Sequence

from pygame import Rect

from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.show.window.keys import QUIT, Control
from tetrisprinter.show.window.notices import Message
from tetrisprinter.show.window.panels import Panel
from tetrisprinter.show.window.session import Session
from tetrisprinter.show.window.ui.page import Page
from tetrisprinter.show.window.ui.widgets import Label, Widget


class LeavingPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(focus="Finish, then quit")
        self._session = session

    def widgets(self, pen: Pen, room: Rect) -> Sequence[Widget]:
        page, count = Page(pen, room, 250, 56), self._session.videos_to_come
        page.heading("QUIT?")
        videos = "A video is" if count == 1 else f"{count} videos are"
        words = f"{videos} not saved yet." if count else "Every video is saved."
        page.add(Label(page.across(18, 12), words, page.unit))
        buttons = ("Finish, then quit", self.accept), ("Quit now", self._quit), ("Stay", self.close)
        page.buttons("", *buttons)
        return page.widgets

    def passes(self, control: Control) -> bool:
        return control is QUIT

    def accept(self) -> None:
        self._session.leaving = True
        self._session.notices.say(Message("Closing as soon as every video is saved. Esc stays."))
        self.close()

    def _quit(self) -> None:
        self._session.running = False
