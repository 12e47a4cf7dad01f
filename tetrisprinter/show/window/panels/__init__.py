"""The boxes that open over the game. While one is open it has the keys, and the print waits."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from pygame import Rect

from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.show.window.keys import Control
from tetrisprinter.show.window.ui.form import Form
from tetrisprinter.show.window.ui.widgets import Widget


class Panel(ABC):
    def __init__(self, focus: str) -> None:
        self.form, self.is_open = Form(focus), True

    @abstractmethod
    def widgets(self, pen: Pen, room: Rect) -> Sequence[Widget]: ...

    def passes(self, control: Control) -> bool:
        """Whether this key of the window works while the panel is open."""
        return False

    def accept(self) -> None:
        """What Enter does, unless a button has the focus."""
        self.close()

    def close(self) -> None:
        self.is_open = False
