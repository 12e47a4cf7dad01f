"""The panel that lists every key. A click on one does what it does."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.show.draw.tiles import CYAN
from tetrisprinter.window.input.keys import Control
from tetrisprinter.window.panels import Panel
from tetrisprinter.window.ui.page import Page
from tetrisprinter.window.ui.widgets import Button, Label, Widget

_TOP, _HEIGHT, _KEYS_WIDTH = 13, 175, 52


class HelpPanel(Panel):
    passes = tuple(Control)

    def __init__(self, obey: Callable[[Control], None]) -> None:
        super().__init__(focus="Close")
        self._obey = obey

    def widgets(self, pen: Pen, room: Rect) -> Sequence[Widget]:
        page = Page(pen, room)
        page.heading("TETRIS PRINTER", "press a key, or click its line")
        rows = -(-len(Control) // 2)
        pitch, keys = _HEIGHT // rows, _KEYS_WIDTH * page.unit
        for index, control in enumerate(Control):
            column, row = divmod(index, rows)
            box = page.column(column, _TOP + row * pitch, pitch)
            beside = Rect(box.left + keys, box.top, box.width - keys, box.height)
            label = Rect(box.topleft, (keys - 5 * page.unit, box.height))
            obey, text = partial(self._obey, control), control.meaning
            page.add(
                Label(label, control.label, page.small, CYAN, "topright"),
                Button(beside, text, page.small, obey, face=None, side="topleft", name=text),
            )
        page.buttons(
            "In a panel, Tab and the arrows move, and Enter accepts.", ("Close", self.close)
        )
        return page.widgets
