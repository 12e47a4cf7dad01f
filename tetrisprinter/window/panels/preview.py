"""A panel that shows the sprite that will print."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pygame import Rect

from tetrisprinter.printing import describe
from tetrisprinter.printing.options import Options
from tetrisprinter.printing.sources import Source
from tetrisprinter.show.draw.tiles import GOLD, WHITE
from tetrisprinter.window.jobs.previewer import Previewer
from tetrisprinter.window.notices import sentence, without_flags
from tetrisprinter.window.panels import Panel
from tetrisprinter.window.ui.page import Page
from tetrisprinter.window.ui.picture import Picture
from tetrisprinter.window.ui.widgets import SALMON, Label, caption


class PreviewPanel(Panel):
    def __init__(self, focus: str, options: Options) -> None:
        super().__init__(focus)
        self.options, self.previewer = options, Previewer()

    @property
    @abstractmethod
    def source(self) -> Source | None: ...

    @property
    def may_print(self) -> bool:
        return self.previewer.busy or not self.previewer.latest.error

    def change(self, **changes: Any) -> None:
        """Preview the source again, with these changes to the options."""
        self.options = replace(self.options, **changes)
        self.previewer.ask(self.source, self.options)

    def update(self, seconds: float) -> None:
        self.previewer.poll()

    def close(self) -> None:
        self.previewer.close()
        super().close()

    def show_preview(
        self,
        page: Page,
        easel: Rect,
        remarks: Rect,
        clicked: Callable[[int, int], None] | None = None,
    ) -> None:
        """Add the sprite with its size under it, and what was done to it or why there is none."""
        _, sprite, picture, error = self.previewer.latest
        size = f"prints as {describe(sprite)}" if sprite else "reading…" * self.previewer.busy
        under = Rect(easel.left, easel.bottom + page.unit, easel.width, 8 * page.unit)
        background = sprite.background if sprite else None
        hint = "Click a patch of color to remove or restore it."
        name = "Preview" if clicked and sprite else ""
        page.add(Picture(easel, picture, background, clicked=clicked, name=name, hint=hint))
        page.add(caption(under, size, page.small))
        text = sentence(error) if error else without_flags(sprite.notes if sprite else ())
        doing = self.previewer.doing
        color = GOLD if doing else SALMON if error else WHITE
        page.add(Label(remarks, doing or text, page.small, color, "midtop"))
