"""Sprites as images, and images loaded back through a real file."""

import tempfile
from pathlib import Path

from benchmarks.saved_images import encoded
from tetrisprinter.sprite import ImageOptions, load_sprite, rgba


def image_of(sprite):
    return rgba.image_of(sprite.pixels)


def read(data, **options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "picture")
        path.write_bytes(data)
        return load_sprite(path, ImageOptions(**options))


def load(image, format="PNG", saving=None, **options):
    return read(encoded(image, format, **saving or {}), **options)
