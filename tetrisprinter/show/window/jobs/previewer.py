"""Making, in the background, the sprite that would print."""

from typing import NamedTuple

import pygame
from pygame import Surface

from tetrisprinter.errors import PrinterError, explain
from tetrisprinter.options import Options
from tetrisprinter.printing import sprite_to_print
from tetrisprinter.show.draw.pen import flat_picture
from tetrisprinter.show.window.jobs.tasks import Task, new_worker
from tetrisprinter.source import Source
from tetrisprinter.sprite import Sprite
from tetrisprinter.sprite.options import Crop

_THUMBNAIL_SIDE = 640


class Original(NamedTuple):
    """An image as its file has it. Boxes are in the file's pixels, whatever the thumbnail's."""

    thumbnail: Surface
    size: tuple[int, int]
    frame_count: int
    sheet_sprites: tuple[Crop, ...]


class Preview(NamedTuple):
    """There is either a sprite and its picture, or an error."""

    original: Original | None = None
    sprite: Sprite | None = None
    picture: Surface | None = None
    error: PrinterError | None = None


class Previewer:
    """`latest` stays on show until the preview that was asked for last is ready."""

    def __init__(self) -> None:
        self._worker = new_worker()
        self._task: Task[Preview] | None = None
        self.latest = Preview()

    @property
    def busy(self) -> bool:
        return self._task is not None

    def ask(self, source: Source | None, options: Options) -> None:
        if self._task:
            self._task.cancel()
        self._task = Task(
            lambda _: _preview(source, options) if source else Preview(), self._worker
        )

    def poll(self) -> None:
        if self._task and not self._task.running:
            self.latest, self._task = self._task.result(), None

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)


def _preview(source: Source, options: Options) -> Preview:
    original = None
    try:
        original = _original(source, options.image.frame or 1)
        sprite = sprite_to_print(source, options)
        return Preview(original, sprite, flat_picture(sprite.pixels))
    except Exception as error:
        return Preview(original, error=PrinterError(*explain(error).args))


def _original(source: Source, frame: int) -> Original | None:
    with source.artwork() as artwork:
        if not artwork:
            return None
        image = artwork.thumbnail(_THUMBNAIL_SIDE, min(frame, artwork.frame_count))
        thumbnail = pygame.image.frombytes(image.tobytes(), image.size, "RGBA")
        return Original(thumbnail, artwork.size, artwork.frame_count, artwork.sheet_sprites())
