"""Sprites as they are found on the web, each kind with random sizes, colors and offsets."""

import math
from random import Random

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from benchmarks.saved_images import (
    BLUR_TOLERANCE,
    MAGENTA,
    Kind,
    Saved,
    encoded,
    lacking,
    padded,
    random_margins,
    scaled,
)
from tetrisprinter.game import Color
from tetrisprinter.sprite.masks import Floats

CHECKS = ((255, 204), (255, 238), (192, 128), (153, 102), (250, 220), (64, 48))
_LARGEST = 1000  # Pixels on a side, however large the sprite.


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


def checkerboard(
    size: tuple[int, int], square: float, grays: tuple[int, int], offset: int = 0
) -> Image.Image:
    xs, ys = ((np.arange(length) + offset) // square for length in size)
    return Image.fromarray(np.where((ys[:, None] + xs) % 2, *grays).astype(np.uint8)).convert("RGB")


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


BACKED: dict[str, Kind] = {
    "checkerboard, one-to-one": _on_checkerboard(1, 1),
    "checkerboard, 3–20×": _on_checkerboard(3, 20),
    "checkerboard, JPEG 8–20×": _on_checkerboard(8, 20, (75, 95)),
    "gradient, one-to-one": _on_gradient(1, 1),
    "gradient, 3–20×": _on_gradient(3, 20),
    "gradient, JPEG 8–20×": _on_gradient(8, 20, 88),
    "shadow on paper": _with_shadow(on_paper=True),
    "shadow in alpha": _with_shadow(on_paper=False),
}
GENERATED: dict[str, Kind] = {
    "generated, on paper": _generated(on_paper=True),
    "generated, with alpha": _generated(on_paper=False),
}
SHEETS: dict[str, Kind] = {
    "strip, touching": _sheet((0, 0), 1),
    "strip, with gaps": _sheet((1, 8), 1),
    "sheet, touching": _sheet((0, 0), 5),
    "sheet, with gaps": _sheet((1, 8), 5),
    "sheet on a key color": _sheet((0, 4), 5, keyed=True),
    "sheet, 3×": _sheet((0, 4), 4, factor=3),
    "sheet, packed unevenly": _packed,
}
