"""Draw images.png: four files above the sprites that they print as.

python -m docs.pictures.images
"""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from benchmarks.saved_images import MAGENTA, encoded, padded, scaled
from tetrisprinter.files import bundled
from tetrisprinter.formats.png import save_png
from tetrisprinter.sprite import load_sprite

PANEL, GAP = 208, 12
PAGE, CHECKS = (24, 24, 36), ((68, 70, 88), (80, 82, 100))


def sprite(name):
    return Image.open(bundled("assets") / "sprites" / f"{name}.png").convert("RGBA")


def sunset():
    """A picture with smooth shades, which has no grid to find."""
    ramp = Image.linear_gradient("L").resize((960, 640))
    dusk, glow = (Image.new("RGB", ramp.size, color) for color in ((40, 30, 110), (255, 150, 60)))
    picture = Image.new("RGB", (960, 960), (20, 50, 100))
    picture.paste(Image.composite(glow, dusk, ramp))
    draw = ImageDraw.Draw(picture)
    draw.pieslice((130, 450, 510, 830), 180, 360, (255, 235, 160))
    for n in range(5):
        draw.ellipse((160 + 26 * n, 670 + 55 * n, 480 - 26 * n, 692 + 55 * n), (250, 180, 100))
    draw.polygon([(680, 230), (680, 680), (470, 680)], (250, 245, 235))
    draw.polygon([(710, 320), (710, 680), (860, 680)], (225, 60, 60))
    draw.polygon([(470, 705), (880, 705), (810, 790), (540, 790)], (30, 18, 30))
    return picture


def files():
    screenshot = padded(scaled(sprite("frog"), 9.4), [23, 31, 35, 27], (255, 255, 255))
    smooth = padded(sprite("penguin"), [3, 2, 3, 2], (120, 200, 180))
    yield encoded(screenshot, "JPEG", quality=50)
    yield encoded(scaled(smooth, 9, Image.Resampling.BICUBIC))
    yield encoded(padded(sprite("whale"), [1, 3, 1, 3], MAGENTA), "BMP")
    yield encoded(sunset(), "JPEG")


def panel(path):
    image = Image.open(path).convert("RGBA")
    side = max(image.size)
    image = scaled(image, (PANEL - GAP) // side if side <= 64 else PANEL / side)
    board = Image.new("RGB", (PANEL // 8, PANEL // 8))
    board.putdata([CHECKS[(x + y) % 2] for y in range(board.height) for x in range(board.width)])
    board = scaled(board, 8)
    board.paste(image, ((PANEL - image.width) // 2, (PANEL - image.height) // 2), image)
    return board


def main():
    page = Image.new("RGB", (4 * (PANEL + GAP) + GAP, 2 * (PANEL + GAP) + GAP), PAGE)
    with tempfile.TemporaryDirectory() as folder:
        before, after = Path(folder, "before"), Path(folder, "after.png")
        for column, data in enumerate(files()):
            before.write_bytes(data)
            result = load_sprite(before)
            save_png(result.pixels, after)
            print(", ".join(result.notes))
            for row, path in enumerate((before, after)):
                page.paste(panel(path), (GAP + column * (PANEL + GAP), GAP + row * (PANEL + GAP)))
    page.save(Path(__file__).with_suffix(".png"), optimize=True)


if __name__ == "__main__":
    main()
