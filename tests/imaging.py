"""Sprites as images, and images loaded back through a real file."""

import tempfile
from pathlib import Path

from PIL import Image

from benchmarks.saved_images import encoded
from tetrisprinter.sprite import ImageOptions, load_sprite


def image_of(sprite):
    data = b"".join(bytes((*c, 255)) if c else bytes(4) for row in sprite.pixels for c in row)
    return Image.frombytes("RGBA", (sprite.width, sprite.height), data)


def read(data, **options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "picture")
        path.write_bytes(data)
        return load_sprite(path, ImageOptions(**options))


def load(image, format="PNG", saving=None, **options):
    return read(encoded(image, format, **saving or {}), **options)
