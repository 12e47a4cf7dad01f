"""The ways in which people save a sprite, each with random sizes, offsets and qualities."""

from collections.abc import Callable
from io import BytesIO
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from tetrisprinter.game import Color
from tetrisprinter.sprite import Sprite

MAGENTA = (255, 0, 255)
BACKDROPS = ((255, 255, 255), (92, 148, 252), (200, 200, 200), (0, 128, 128), MAGENTA)
BLUR_TOLERANCE = 24


class Saved(NamedTuple):
    """A file, the sprite that it stands for, and how far a channel of the result may be off."""

    data: bytes
    meant: Image.Image
    tolerance: int = 0

    def fault(self, sprite: Sprite) -> str | None:
        """What is wrong with the sprite that was read: its size, shape or colors, or nothing."""
        want = np.asarray(self.meant.crop(self.meant.getbbox())).astype(int)
        got = np.array([[(*c, 255) if c else (0,) * 4 for c in row] for row in sprite.pixels])
        if got.shape != want.shape:
            return "size"
        if ((shown := got[..., 3] > 0) != (want[..., 3] > 0)).any():
            return "shape"
        too_many = len(sprite.palette) > len(np.unique(want[shown], axis=0))
        return "colors" if too_many or abs(got - want)[shown].max() > self.tolerance else None


Kind = Callable[[Image.Image, Random], Saved]


def encoded(image: Image.Image, format: str = "PNG", **options: object) -> bytes:
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def scaled(
    image: Image.Image, factor: float, kernel: Image.Resampling = Image.Resampling.NEAREST
) -> Image.Image:
    return image.resize((round(image.width * factor), round(image.height * factor)), kernel)


def padded(image: Image.Image, margins: list[int], color: Color | None = None) -> Image.Image:
    left, top, right, bottom = margins
    size = left + image.width + right, top + image.height + bottom
    page = Image.new("RGB", size, color) if color else Image.new("RGBA", size)
    page.paste(image, (left, top), image)
    return page


def _margins(chance: Random, least: int, most: int) -> list[int]:
    return [chance.randint(least, most) for _ in range(4)]


def _backdrop(sprite: Image.Image, chance: Random) -> tuple[Color, Image.Image]:
    """A color that the sprite lacks, and the sprite with the holes that this color would fill."""
    pixels = np.asarray(sprite).astype(int)
    used = pixels[pixels[..., 3] > 0][:, :3]
    color = chance.choice([c for c in BACKDROPS if abs(used - c).max(axis=1).min() > 30])
    if color == MAGENTA:
        return color, sprite
    meant = padded(sprite, [1] * 4, color).convert("RGBA")
    ImageDraw.floodfill(meant, (0, 0), (0, 0, 0, 0))
    return color, meant


def _one_to_one(sprite: Image.Image, chance: Random) -> Saved:
    return Saved(encoded(padded(sprite, _margins(chance, 0, 60))), sprite)


def _stray_shades(sprite: Image.Image, chance: Random) -> Saved:
    pixels = np.asarray(sprite).astype(int)
    for pixel in pixels.reshape(-1, 4):
        if chance.random() < 0.3:
            pixel[:3] += chance.choices((-1, 0, 1), k=3)
    return Saved(encoded(Image.fromarray(pixels.clip(0, 255).astype(np.uint8))), sprite, 1)


def _whole(sprite: Image.Image, chance: Random) -> Saved:
    image = padded(scaled(sprite, chance.randint(2, 20)), _margins(chance, 10, 30))
    return Saved(encoded(image), sprite)


def _fractional(sprite: Image.Image, chance: Random) -> Saved:
    image = padded(scaled(sprite, chance.uniform(2.1, 16)), _margins(chance, 0, 20))
    return Saved(encoded(image), sprite)


def _stretched(sprite: Image.Image, chance: Random) -> Saved:
    factor = chance.uniform(3, 10)
    size = round(sprite.width * factor * 8 / 7), round(sprite.height * factor)
    return Saved(encoded(sprite.resize(size, Image.Resampling.NEAREST)), sprite)


def _on_backdrop(least_margin: int, most_margin: int, most_factor: float = 1) -> Kind:
    def save(sprite: Image.Image, chance: Random) -> Saved:
        color, meant = _backdrop(sprite, chance)
        image = scaled(sprite, chance.uniform(min(3, most_factor), most_factor))
        margins = _margins(chance, least_margin, most_margin)
        return Saved(encoded(padded(image, margins, color)), meant)

    return save


def _compressed(format: str, factors: tuple[int, int], qualities: tuple[int, int]) -> Kind:
    def save(sprite: Image.Image, chance: Random) -> Saved:
        color, meant = _backdrop(sprite, chance)
        factor = chance.choice([chance.randint(*factors), chance.uniform(*factors)])
        image = padded(scaled(sprite, factor), _margins(chance, 4, 60), color)
        data = encoded(image, format, quality=chance.randint(*qualities))
        return Saved(data, meant, BLUR_TOLERANCE)

    return save


def _smooth(crisp_factor: int, factors: tuple[float, float]) -> Kind:
    def save(sprite: Image.Image, chance: Random) -> Saved:
        color, meant = _backdrop(sprite, chance)
        kernel = chance.choice([Image.Resampling.BILINEAR, Image.Resampling.BICUBIC])
        image = scaled(padded(sprite, [2] * 4, color), crisp_factor)
        image = scaled(image, chance.uniform(*factors), kernel)
        return Saved(encoded(image), meant, BLUR_TOLERANCE)

    return save


LOSSLESS: dict[str, Kind] = {
    "one-to-one, with margins": _one_to_one,
    "stray shades": _stray_shades,
    "2–20×, whole factor": _whole,
    "2.1–16×, fractional factor": _fractional,
    "3–10×, pixels of 8:7": _stretched,
    "backdrop with margins": _on_backdrop(1, 20),
    "backdrop with no margin": _on_backdrop(0, 0),
    "3–12× on a backdrop": _on_backdrop(1, 200, 12),
}
BLURRED: dict[str, Kind] = {
    "JPEG 8–16×, quality 80–95": _compressed("JPEG", (8, 16), (80, 95)),
    "JPEG 8–16×, quality 50–79": _compressed("JPEG", (8, 16), (50, 79)),
    "JPEG 5–8×, quality 60–95": _compressed("JPEG", (5, 8), (60, 95)),
    "JPEG 3–5×, quality 85–95": _compressed("JPEG", (3, 5), (85, 95)),
    "WebP 6–12×, quality 75–90": _compressed("WEBP", (6, 12), (75, 90)),
    "8×, then resized smoothly": _smooth(8, (0.5, 1.5)),
    "4–12×, bilinear or bicubic": _smooth(1, (4, 12)),
}
