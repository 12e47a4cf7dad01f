"""Draw images.png: files above the sprites that they print as.

python -m docs.pictures.images
"""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from benchmarks.saved_images import checkerboard, encoded, padded, scaled
from tetrisprinter.sprite import ImageOptions
from tetrisprinter.sprite.artwork import Artwork
from tetrisprinter.sprite.rgba import image_of
from tetrisprinter.system.files import bundled

PANEL, GAP = 160, 10
PAGE, BOARD = (24, 24, 36), (60, 64, 92)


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


def sheet():
    page = Image.new("RGBA", (80, 80))
    for row, name in enumerate(["ghost", "penguin", "strawberry", "frog"]):
        for column in range(4):
            page.paste(sprite(name), (20 * column + 2, 20 * row + 1 + column % 2))
    return padded(page, [0] * 4, (255, 0, 255))


def badge():
    image = Image.new("RGB", (1200, 1200), "white")
    draw = ImageDraw.Draw(image)
    draw.regular_polygon((600, 600, 520), 6, 30, (0, 130, 200))
    draw.text((600, 600), "T", "white", ImageFont.load_default(700), "mm", stroke_width=30)
    return image.reduce(4)


def sketch():
    page = Image.linear_gradient("L").resize((1200, 1200)).point(lambda v: 225 - v // 6)
    draw = ImageDraw.Draw(page)
    draw.line([(150, 600), (500, 250), (800, 420), (1050, 800), (1050, 400), (800, 780)], 50, 7)
    draw.line([(800, 780), (500, 950), (150, 600), (290, 640)], 50, 7)
    draw.arc((200, 350, 560, 850), -70, 70, 50, 7)
    draw.circle((370, 530), 30, outline=50, width=7)
    return page.reduce(2).convert("RGB")


def files():
    screenshot = padded(scaled(sprite("frog"), 9.4), [23, 31, 35, 27], (255, 255, 255))
    yield encoded(screenshot, "JPEG", quality=50)
    penguin, board = scaled(sprite("penguin"), 11), checkerboard((260, 260), 14, (255, 204))
    board.paste(penguin, (45, 37), penguin)
    yield encoded(board, "JPEG", quality=85)
    yield encoded(badge(), "JPEG", quality=90)
    yield encoded(sketch(), "JPEG")
    yield encoded(sheet(), "BMP")
    yield encoded(sunset(), "JPEG")


def panel(image):
    side = max(image.size)
    image = scaled(
        image.convert("RGBA"), (PANEL - GAP) // side if side <= PANEL / 2 else PANEL / side
    )
    board = Image.new("RGB", (PANEL, PANEL), BOARD)
    board.paste(image, ((PANEL - image.width) // 2, (PANEL - image.height) // 2), image)
    return board


def main():
    saved = list(files())
    page = Image.new("RGB", (len(saved) * (PANEL + GAP) + GAP, 2 * (PANEL + GAP) + GAP), PAGE)
    for column, data in enumerate(saved):
        result = Artwork(data).sprite(ImageOptions())
        print(", ".join(result.notes))
        printed = padded(image_of(result.pixels), [2] * 4, result.background)
        for row, image in enumerate((Image.open(BytesIO(data)), printed)):
            page.paste(panel(image), (GAP + column * (PANEL + GAP), GAP + row * (PANEL + GAP)))
    page.save(Path(__file__).with_suffix(".png"), optimize=True)


if __name__ == "__main__":
    main()
