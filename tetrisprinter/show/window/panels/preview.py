"""The sprite that will print, as the panels show it."""

from pygame import Rect

from tetrisprinter.printing import describe
from tetrisprinter.show.draw.tiles import WHITE
from tetrisprinter.show.window.notices import sentence, without_flags
from tetrisprinter.show.window.previewer import Previewer
from tetrisprinter.show.window.ui.page import Page
from tetrisprinter.show.window.ui.picture import Picture
from tetrisprinter.show.window.ui.widgets import SALMON, Label, caption


def show_preview(page: Page, previewer: Previewer, easel: Rect, remarks: Rect) -> None:
    """Add the sprite with its size under it, and what was done to it or why there is none."""
    _, sprite, picture, error = previewer.latest
    size = f"prints as {describe(sprite)}" if sprite else "reading…" * previewer.busy
    under = Rect(easel.left, easel.bottom + page.unit, easel.width, 8 * page.unit)
    page.add(Picture(easel, picture, sprite.background if sprite else None))
    page.add(caption(under, size, page.small))
    text = sentence(error) if error else without_flags(sprite.notes if sprite else ())
    page.add(Label(remarks, text, page.small, SALMON if error else WHITE, "midtop"))
