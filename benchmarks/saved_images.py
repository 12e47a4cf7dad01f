"""The ways in which people save a sprite, each with random sizes, offsets and qualities."""

import struct
from collections.abc import Callable
from io import BytesIO
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageCms, ImageDraw

from tetrisprinter.game import Color
from tetrisprinter.sprite import Sprite
from tetrisprinter.sprite.masks import Mask
from tetrisprinter.sprite.rgba import image_of

MAGENTA = (255, 0, 255)
BACKDROPS = ((255, 255, 255), (92, 148, 252), (200, 200, 200), (0, 128, 128), MAGENTA)
BLUR_TOLERANCE = 24


class Saved(NamedTuple):
    """A file, the sprite that it stands for, and how far a channel of the result may be off.

    On a backdrop, a gap that the sprite encloses looks just like paint. It may stay or go.
    """

    data: bytes
    meant: Image.Image
    tolerance: int = 0
    gaps_may_stay: bool = False
    frame: int | None = None

    def fault(self, sprite: Sprite) -> str | None:
        """What is wrong with the sprite that was read: its size, shape or colors, or nothing."""
        meant = self.meant.crop(self.meant.getbbox())
        want, got = (np.asarray(image).astype(int) for image in (meant, image_of(sprite.pixels)))
        if got.shape != want.shape:
            return "size"
        shown = want[..., 3] > 0
        judged = shown | outside_of(meant) | (not self.gaps_may_stay)
        if ((got[..., 3] > 0) != shown)[judged].any():
            return "shape"
        too_many = len(np.unique(got[shown], axis=0)) > len(np.unique(want[shown], axis=0))
        return "colors" if too_many or abs(got - want)[shown].max() > self.tolerance else None


Kind = Callable[[Image.Image, Random], Saved]


def outside_of(sprite: Image.Image) -> Mask:
    alpha = padded(sprite, [1] * 4).getchannel("A")
    ImageDraw.floodfill(alpha, (0, 0), 1)
    return np.asarray(np.asarray(alpha)[1:-1, 1:-1] == 1)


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


def random_margins(chance: Random, least: int, most: int) -> list[int]:
    return [chance.randint(least, most) for _ in range(4)]


def lacking(sprite: Image.Image, *colors: Color) -> bool:
    """Whether the sprite has no color near any of these."""
    pixels = np.asarray(sprite).astype(int)
    used = pixels[pixels[..., 3] > 0][:, :3]
    return all(abs(used - color).max(axis=1).min() > 30 for color in colors)


def backdrop_for(sprite: Image.Image, chance: Random) -> Color:
    return chance.choice([color for color in BACKDROPS if lacking(sprite, color)])


def _one_to_one(sprite: Image.Image, chance: Random) -> Saved:
    return Saved(encoded(padded(sprite, random_margins(chance, 0, 60))), sprite)


def _stray_shades(sprite: Image.Image, chance: Random) -> Saved:
    pixels = np.asarray(sprite).astype(int)
    for pixel in pixels.reshape(-1, 4):
        if chance.random() < 0.3:
            pixel[:3] += chance.choices((-1, 0, 1), k=3)
    return Saved(encoded(Image.fromarray(pixels.clip(0, 255).astype(np.uint8))), sprite, 1)


def _whole(sprite: Image.Image, chance: Random) -> Saved:
    image = padded(scaled(sprite, chance.randint(2, 20)), random_margins(chance, 10, 30))
    return Saved(encoded(image), sprite)


def _fractional(sprite: Image.Image, chance: Random) -> Saved:
    image = padded(scaled(sprite, chance.uniform(2.1, 16)), random_margins(chance, 0, 20))
    return Saved(encoded(image), sprite)


def _stretched(wide: int, high: int) -> Kind:
    def save(sprite: Image.Image, chance: Random) -> Saved:
        factor = chance.choice([chance.uniform(3, 10) / high, chance.randint(1, 2)])
        size = round(sprite.width * factor * wide), round(sprite.height * factor * high)
        return Saved(encoded(sprite.resize(size, Image.Resampling.NEAREST)), sprite)

    return save


def _in_display_p3(sprite: Image.Image, chance: Random) -> Saved:
    color, profile = backdrop_for(sprite, chance), display_p3()
    image = padded(scaled(sprite, chance.randint(3, 12)), random_margins(chance, 4, 60), color)
    shot = ImageCms.profileToProfile(image, ImageCms.createProfile("sRGB"), BytesIO(profile))
    assert shot
    # Eight bits of P3 cannot tell all sRGB colors apart, least of all where a channel is near 0.
    return Saved(encoded(shot, icc_profile=profile), sprite, 12, gaps_may_stay=True)


def display_p3() -> bytes:
    """The sRGB profile, with the primaries of a Mac's screen in place of its own."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.2920, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(value * 65536) for value in xyz))
    return bytes(profile)


def _avif(sprite: Image.Image, chance: Random) -> Saved:
    image = padded(scaled(sprite, chance.randint(6, 14)), random_margins(chance, 4, 60))
    data = encoded(image, "AVIF", quality=chance.randint(60, 90), speed=10)
    return Saved(data, sprite, BLUR_TOLERANCE)


def _on_backdrop(least_margin: int, most_margin: int, most_factor: float = 1) -> Kind:
    def save(sprite: Image.Image, chance: Random) -> Saved:
        color = backdrop_for(sprite, chance)
        image = scaled(sprite, chance.uniform(min(3, most_factor), most_factor))
        margins = random_margins(chance, least_margin, most_margin)
        return Saved(encoded(padded(image, margins, color)), sprite, gaps_may_stay=color != MAGENTA)

    return save


def _compressed(format: str, factors: tuple[int, int], qualities: tuple[int, int]) -> Kind:
    def save(sprite: Image.Image, chance: Random) -> Saved:
        color = backdrop_for(sprite, chance)
        factor = chance.choice([chance.randint(*factors), chance.uniform(*factors)])
        image = padded(scaled(sprite, factor), random_margins(chance, 4, 60), color)
        data = encoded(image, format, quality=chance.randint(*qualities))
        return Saved(data, sprite, BLUR_TOLERANCE, gaps_may_stay=True)

    return save


def _smooth(crisp_factor: int, factors: tuple[float, float]) -> Kind:
    def save(sprite: Image.Image, chance: Random) -> Saved:
        color = backdrop_for(sprite, chance)
        kernel = chance.choice([Image.Resampling.BILINEAR, Image.Resampling.BICUBIC])
        image = scaled(padded(sprite, [2] * 4, color), crisp_factor)
        image = scaled(image, chance.uniform(*factors), kernel)
        return Saved(encoded(image), sprite, BLUR_TOLERANCE, gaps_may_stay=True)

    return save


LOSSLESS: dict[str, Kind] = {
    "one-to-one, with margins": _one_to_one,
    "stray shades": _stray_shades,
    "2–20×, whole factor": _whole,
    "2.1–16×, fractional factor": _fractional,
    "3–14×, pixels of 8:7": _stretched(8, 7),
    "3–12×, pixels of 5:6": _stretched(5, 6),
    "in Display P3": _in_display_p3,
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
    "AVIF 6–14×, quality 60–90": _avif,
    "8×, then resized smoothly": _smooth(8, (0.5, 1.5)),
    "4–12×, bilinear or bicubic": _smooth(1, (4, 12)),
}
