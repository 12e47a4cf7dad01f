"""The boxes that open over the game. While one is open it has the keys, and the print waits."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence

from pygame import Rect

from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.window.input.keys import Control
from tetrisprinter.window.ui.form import Form
from tetrisprinter.window.ui.widgets import Field, Widget


class Panel(ABC):
    passes: Collection[Control] = ()  # The window's keys that work while this panel is open.

    def __init__(self, focus: str) -> None:
        self.form, self.is_open = Form(focus), True

    @abstractmethod
    def widgets(self, pen: Pen, room: Rect) -> Sequence[Widget]:
        """Lay the panel out. This changes no state."""

    def update(self, seconds: float) -> None:  # noqa: B027 - most panels wait for nothing
        """Take the results of work in the background."""

    def accept(self) -> None:
        """What Enter does, unless a button has the focus."""
        self.close()

    def close(self) -> None:
        self.is_open = False


class PanelStack:
    """The open panels. Closing the top one uncovers the one below, as it was left."""

    def __init__(self) -> None:
        self._panels: list[Panel] = []

    @property
    def top(self) -> Panel | None:
        return next((panel for panel in reversed(self._panels) if panel.is_open), None)

    @property
    def field(self) -> Field | None:
        return self.top.form.field if self.top else None

    def cover_with(self, panel: Panel) -> None:
        self._panels = [*(below for below in self._panels if below.is_open), panel]

    def close_all(self) -> None:
        while self.top:
            self.top.close()
