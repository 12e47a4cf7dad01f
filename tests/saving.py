"""The ways in which people save a sprite, each with random sizes, offsets and qualities."""

import math
from collections.abc import Callable
from io import BytesIO
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageCms, ImageDraw, ImageFilter, ImageOps

from benchmarks.saved_images import checkerboard, display_p3, encoded, padded, scaled
from tetrisprinter.game import Color
from tetrisprinter.sprite import Sprite
from tetrisprinter.sprite.masks import Floats, Mask
from tetrisprinter.sprite.rgba import image_of

MAGENTA = (255, 0, 255)
BACKDROPS = ((255, 255, 255), (92, 148, 252), (200, 200, 200), (0, 128, 128), MAGENTA)
BLUR_TOLERANCE = 24
CHECKS = ((255, 204), (255, 238), (192, 128), (153, 102), (250, 220), (64, 48))
_LARGEST = 1000  # Pixels on a side, however large the sprite.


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


def _enlarged(
    sprite: Image.Image, chance: Random, least: int, most: int
) -> tuple[Image.Image, int]:
    """On a transparent page with margins of two to six cells."""
    factor = chance.randint(least, max(least, min(most, _LARGEST // (max(sprite.size) + 12))))
    return padded(scaled(sprite, factor), random_margins(chance, 2 * factor, 6 * factor)), factor


def _paper(sprite: Image.Image, chance: Random) -> Color:
    if lacking(sprite, (255, 255, 255)) and chance.random() < 0.5:
        return 255, 255, 255
    while True:
        color = chance.randint(90, 250), chance.randint(90, 250), chance.randint(90, 250)
        if lacking(sprite, color):
            return color


def _on_checkerboard(least: int, most: int, quality: tuple[int, int] | None = None) -> Kind:
    def save(sprite: Image.Image, chance: Random) -> Saved:
        image, factor = _enlarged(sprite, chance, least, most)
        square = chance.choice([8, 10, 16, chance.uniform(6, 30), 4 * factor, 8 * factor])
        square = min(square, min(image.size) / 2.5)
        page = checkerboard(image.size, square, chance.choice(CHECKS), chance.choice([0, 5]))
        page.paste(image, mask=image)
        if quality is None:
            return Saved(encoded(page), sprite, gaps_may_stay=True)
        data = encoded(page, "JPEG", quality=chance.randint(*quality))
        return Saved(data, sprite, BLUR_TOLERANCE, gaps_may_stay=True)

    return save


def _on_gradient(least: int, most: int, quality: int | None = None) -> Kind:
    def save(sprite: Image.Image, chance: Random) -> Saved:
        image, _ = _enlarged(sprite, chance, least, most)
        ys, xs = np.mgrid[-1 : 1 : image.height * 1j, -1 : 1 : image.width * 1j]
        ramp = chance.choice([ys, xs, (xs + ys) / 2, np.hypot(xs, ys) - 0.7])
        change = np.array([chance.randint(-30, 30) for _ in range(3)])
        levels = _paper(sprite, chance) + ramp[..., None] * change
        page = Image.fromarray(levels.round().clip(0, 255).astype(np.uint8))
        page.paste(image, mask=image)
        if quality:
            return Saved(encoded(page, "JPEG", quality=quality), sprite, BLUR_TOLERANCE, True)
        return Saved(encoded(page), sprite, 1, gaps_may_stay=True)

    return save


def _with_shadow(on_paper: bool) -> Kind:
    def save(sprite: Image.Image, chance: Random) -> Saved:
        image, factor = _enlarged(sprite, chance, 6, 20)
        right, down = (round(factor * chance.uniform(0.2, 1)) for _ in "xy")
        opacity = chance.uniform(0.3, 0.8)
        alpha = Image.new("L", image.size)
        alpha.paste(round(255 * opacity), (right, down), image)
        shadow = Image.new("RGBA", image.size)
        shadow.putalpha(alpha.filter(ImageFilter.GaussianBlur(factor * chance.uniform(0.5, 1))))
        shadow.alpha_composite(image)
        if on_paper:
            shadow = padded(shadow, [0] * 4, _paper(sprite, chance))
        return Saved(encoded(shadow), sprite, 1, gaps_may_stay=on_paper)

    return save


def _generated(on_paper: bool) -> Kind:
    """Cells of uneven size, lines that waver, soft edges and grain."""

    def save(sprite: Image.Image, chance: Random) -> Saved:
        art = padded(
            sprite, random_margins(chance, 2, 5), _paper(sprite, chance) if on_paper else None
        )
        cell = min(chance.uniform(12, 32), _LARGEST / max(art.size))
        xs, ys = (
            np.cumsum([cell * chance.uniform(0.82, 1.18) for _ in range(n)]) for n in art.size
        )
        down, across = np.mgrid[: int(ys[-1]), : int(xs[-1])]
        columns = np.searchsorted(xs[:-1], across + _waver(down, across, cell, chance))
        rows = np.searchsorted(ys[:-1], down + _waver(across, down, cell, chance))
        image = Image.fromarray(np.asarray(art)[rows, columns])
        pixels = np.array(image.filter(ImageFilter.GaussianBlur(chance.uniform(0.5, 1.2))), float)
        noise = np.random.default_rng(chance.getrandbits(32))
        drift = noise.normal(0, chance.uniform(0, 3), (art.height, art.width, 3))[rows, columns]
        pixels[..., :3] += drift + noise.normal(0, chance.uniform(1, 4), drift.shape)
        image = Image.fromarray(pixels.round().clip(0, 255).astype(np.uint8))
        return Saved(encoded(image, compress_level=1), sprite, BLUR_TOLERANCE, on_paper)

    return save


def _waver(along: Floats, across: Floats, cell: float, chance: Random) -> Floats:
    waves = (
        np.sin(place / cell / chance.uniform(1.5, 5) + chance.uniform(0, math.tau))
        for place in (along, across)
    )
    return np.asarray(sum(waves) * cell * chance.uniform(0.02, 0.08))


def poses(sprite: Image.Image, count: int, chance: Random) -> list[Image.Image]:
    """The sprite, and others of its size: turned about, or leaning by a pixel."""
    found = [sprite]
    while len(found) < count:
        pose = chance.choice([sprite, ImageOps.mirror(sprite)]).copy()
        top = pose.crop((0, 0, pose.width, chance.randint(1, pose.height // 2)))
        pose.paste(top, (chance.choice([-1, 0, 1]), 0))
        found.append(pose)
    return found


def _sheet(gaps: tuple[int, int], most_rows: int, keyed: bool = False, factor: int = 1) -> Kind:
    def save(sprite: Image.Image, chance: Random) -> Saved:
        gap, rows = chance.randint(*gaps), chance.randint(min(2, most_rows), most_rows)
        columns = max(chance.randint(4, 8), 65 // sprite.width + 1)
        across, down, margin = sprite.width + gap, sprite.height + gap, chance.choice([0, gap, 3])
        count = columns * rows - chance.randint(0, 2) * (rows > 1)
        page = Image.new("RGBA", (margin + columns * across, margin + rows * down))
        sprites = poses(sprite, count, chance)
        for index, pose in enumerate(sprites):
            page.paste(pose, (margin + index % columns * across, margin + index // columns * down))
        page = padded(scaled(page, factor), [0] * 4, MAGENTA if keyed else None)
        frame = chance.choice([None, chance.randint(1, count)])
        return Saved(encoded(page), sprites[(frame or 1) - 1], frame=frame)

    return save


def _packed(sprite: Image.Image, chance: Random) -> Saved:
    """Rows of poses, some on their sides, at uneven distances."""
    sprites = poses(sprite, chance.randint(7, 14), chance)
    sprites[1:] = [pose.rotate(chance.choice([0, 0, 90]), expand=True) for pose in sprites[1:]]
    side = max(sprite.size)
    page, x, y = Image.new("RGBA", (5 * side + 30, 5 * side + 50)), 1, 1
    for pose in sprites:
        if x + pose.width > page.width:
            x, y = chance.randint(0, 6), y + side + chance.randint(4, 8)
        page.paste(pose, (x, y + chance.randint(0, 2)))
        x += pose.width + chance.randint(2, 9)
    frame = chance.randint(1, len(sprites))
    return Saved(encoded(page), sprites[frame - 1], frame=frame)


KINDS = {
    "one-to-one, with margins": _one_to_one,
    "stray shades": _stray_shades,
    "2–20×, whole factor": _whole,
    "2.1–16×, fractional factor": _fractional,
    "3–14×, pixels of 8:7": _stretched(8, 7),
    "3–12×, pixels of 5:6": _stretched(5, 6),
    "in Display P3": _in_display_p3,
    "backdrop with margins": _on_backdrop(1, 20),
    "3–12× on a backdrop": _on_backdrop(1, 200, 12),
    "JPEG 8–16×, quality 80–95": _compressed("JPEG", (8, 16), (80, 95)),
    "JPEG 8–16×, quality 50–79": _compressed("JPEG", (8, 16), (50, 79)),
    "JPEG 5–8×, quality 60–95": _compressed("JPEG", (5, 8), (60, 95)),
    "JPEG 3–5×, quality 85–95": _compressed("JPEG", (3, 5), (85, 95)),
    "WebP 6–12×, quality 75–90": _compressed("WEBP", (6, 12), (75, 90)),
    "AVIF 6–14×, quality 60–90": _avif,
    "8×, then resized smoothly": _smooth(8, (0.5, 1.5)),
    "4–12×, bilinear or bicubic": _smooth(1, (4, 12)),
    "checkerboard, one-to-one": _on_checkerboard(1, 1),
    "checkerboard, 3–20×": _on_checkerboard(3, 20),
    "checkerboard, JPEG 8–20×": _on_checkerboard(8, 20, (75, 95)),
    "gradient, one-to-one": _on_gradient(1, 1),
    "gradient, 3–20×": _on_gradient(3, 20),
    "gradient, JPEG 8–20×": _on_gradient(8, 20, 88),
    "shadow on paper": _with_shadow(on_paper=True),
    "shadow in alpha": _with_shadow(on_paper=False),
    "generated, on paper": _generated(on_paper=True),
    "generated, with alpha": _generated(on_paper=False),
    "strip, touching": _sheet((0, 0), 1),
    "strip, with gaps": _sheet((1, 8), 1),
    "sheet, touching": _sheet((0, 0), 5),
    "sheet, with gaps": _sheet((1, 8), 5),
    "sheet on a key color": _sheet((0, 4), 5, keyed=True),
    "sheet, 3×": _sheet((0, 4), 4, factor=3),
    "sheet, packed unevenly": _packed,
}
