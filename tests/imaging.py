"""Sprites as images, and images loaded back from a file's bytes."""

from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageDraw

from benchmarks.saved_images import encoded
from tetrisprinter.sprite import ImageOptions, rgba
from tetrisprinter.sprite.artwork import Artwork
from tetrisprinter.system.files import bundled


def image_of(sprite):
    return rgba.image_of(sprite.pixels)


def bundled_image(name):
    return Image.open(bundled("assets") / "sprites" / f"{name}.png").convert("RGBA")


def read(data, **options):
    return Artwork(bytes(data)).sprite(ImageOptions(**options))


def load(image, format="PNG", saving=None, **options):
    return read(encoded(image, format, **saving or {}), **options)


@contextmanager
def smooth(width, height, paper=None):
    """An image with smooth edges, and a pen that draws on it four times as large."""
    large = Image.new("RGB" if paper else "RGBA", (4 * width, 4 * height), paper or 0)
    image = large.reduce(4)
    yield image, ImageDraw.Draw(large)
    image.paste(large.reduce(4))


def scene(width, height):
    """A stand-in for a photo: soft, grainy greens, and a small red subject."""
    noise = np.random.default_rng(1)
    coarse, fine = (
        Image.fromarray(noise.integers((20, 80, 20), (90, 200, 110), shape).astype(np.uint8))
        for shape in ((7, 9, 3), (17, 23, 3))
    )
    image = Image.blend(coarse.resize((width, height)), fine.resize((width, height)), 0.5)
    ImageDraw.Draw(image).circle((width / 2, height / 2), height / 14, (230, 20, 30))
    return Image.fromarray(np.asarray(image) + noise.integers(0, 9, (height, width, 3), np.uint8))
