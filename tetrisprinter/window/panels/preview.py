"""A panel that shows the sprite that will print."""

from abc import abstractmethod
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import pygame
from pygame import Rect, Surface

from tetrisprinter.printing import describe
from tetrisprinter.printing.options import Options
from tetrisprinter.printing.sources import Source
from tetrisprinter.show.draw.pen import flat_picture
from tetrisprinter.show.draw.tiles import GOLD, WHITE
from tetrisprinter.sprite import Sprite
from tetrisprinter.sprite.options import Crop
from tetrisprinter.system.errors import PrinterError, Unreadable, explain
from tetrisprinter.system.progress import Progress
from tetrisprinter.window.jobs.loader import read_sprite
from tetrisprinter.window.jobs.tasks import Task, new_worker
from tetrisprinter.window.notices import sentence, without_flags
from tetrisprinter.window.panels import Panel
from tetrisprinter.window.ui.page import Page
from tetrisprinter.window.ui.picture import Picture
from tetrisprinter.window.ui.widgets import SALMON, Label, footnote

_THUMBNAIL_SIDE = 640


class Original(NamedTuple):
    """An image as its file has it. Boxes are in the file's pixels, whatever the thumbnail's."""

    thumbnail: Surface
    size: tuple[int, int]
    frame_count: int
    sheet_sprites: tuple[Crop, ...]
    sheet_cells: tuple[Crop, ...]


class Preview(NamedTuple):
    """There is either a sprite and its picture, or an error."""

    original: Original | None = None
    sprite: Sprite | None = None
    picture: Surface | None = None
    error: PrinterError | None = None


class Previewer:
    """`latest` stays on show until the preview that was asked for last is ready."""

    def __init__(self) -> None:
        self.worker = new_worker()
        self._task: Task[Preview] | None = None
        self.latest, self._patient, self._doing = Preview(), False, ""

    @property
    def busy(self) -> bool:
        return self._task is not None

    @property
    def doing(self) -> str:
        """What the preview that is awaited is slow for, if it has a reason."""
        task = self._task
        share = f": {100 * task.done // task.total}%" if task and task.done < task.total else ""
        return self._doing + share if task else ""

    def ask(self, source: Source | None, options: Options, *, patient: bool = False) -> None:
        """If `patient`, a file that cannot be read is taken to be half written."""
        self._patient = patient
        if self._task:
            self._task.cancel()
        self._task = Task(partial(self._preview, source, options), self.worker)

    def poll(self) -> None:
        if self._task and not self._task.running:
            preview, self._task = self._task.result(), None
            if not (self._patient and isinstance(preview.error, Unreadable)):
                self.latest = preview

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        self.worker.shutdown(wait=False, cancel_futures=True)

    def _preview(self, source: Source | None, options: Options, progress: Progress) -> Preview:
        original = None
        if not source:
            return Preview()
        try:
            original = _original(source, options.image.frame)
            sprite = read_sprite(source, options, progress, partial(setattr, self, "_doing"))
            return Preview(original, sprite, flat_picture(sprite.pixels))
        except Exception as error:
            return Preview(original, error=copy(explain(error)))


def _original(source: Source, frame: int | None) -> Original | None:
    with source.artwork() as artwork:
        if not artwork:
            return None
        number = min(frame or artwork.first_frame, artwork.frame_count)
        image = artwork.thumbnail(_THUMBNAIL_SIDE, number)
        thumbnail = pygame.image.frombytes(image.tobytes(), image.size, "RGBA")
        sheet = artwork.sheet_sprites(), artwork.sheet_cells()
        return Original(thumbnail, artwork.size, artwork.frame_count, *sheet)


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
        page.add(footnote(under, size, page.small))
        text = sentence(error) if error else without_flags(sprite.notes if sprite else ())
        doing = self.previewer.doing
        color = GOLD if doing else SALMON if error else WHITE
        page.add(Label(remarks, doing or text, page.small, color, "midtop"))
