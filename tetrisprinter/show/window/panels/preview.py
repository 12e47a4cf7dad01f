"""A panel that shows the sprite that will print."""

from pygame import Rect

from tetrisprinter.printing import describe
from tetrisprinter.show.draw.tiles import WHITE
from tetrisprinter.show.window.jobs.previewer import Previewer
from tetrisprinter.show.window.notices import sentence, without_flags
from tetrisprinter.show.window.panels import Panel
from tetrisprinter.show.window.ui.page import Page
from tetrisprinter.show.window.ui.picture import Picture
from tetrisprinter.show.window.ui.widgets import SALMON, Label, caption


class PreviewPanel(Panel):
    def __init__(self, focus: str) -> None:
        super().__init__(focus)
        self.previewer = Previewer()

    @property
    def may_print(self) -> bool:
        return self.previewer.busy or not self.previewer.latest.error

    def update(self, seconds: float) -> None:
        self.previewer.poll()

    def close(self) -> None:
        self.previewer.close()
        super().close()

    def show_preview(self, page: Page, easel: Rect, remarks: Rect) -> None:
        """Add the sprite with its size under it, and what was done to it or why there is none."""
        _, sprite, picture, error = self.previewer.latest
        size = f"prints as {describe(sprite)}" if sprite else "reading…" * self.previewer.busy
        under = Rect(easel.left, easel.bottom + page.unit, easel.width, 8 * page.unit)
        page.add(Picture(easel, picture, sprite.background if sprite else None))
        page.add(caption(under, size, page.small))
        text = sentence(error) if error else without_flags(sprite.notes if sprite else ())
        page.add(Label(remarks, text, page.small, SALMON if error else WHITE, "midtop"))
