"""Pictures that resemble a sheet or an enlargement, and are neither. Each must stay whole."""

from collections.abc import Callable
from random import Random

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from benchmarks.saved_images import encoded, padded, random_margins, scaled
from tetrisprinter.game import Color
from tetrisprinter.sprite import Sprite

WORDS = ("HELLO", "GAME OVER", "Tetris", "good book", "1989", "HIGH\nSCORE", "Mama", "LOOK\nOUT")
WHITE = (255, 255, 255)


def is_whole(sprite: Sprite) -> bool:
    return not any("sheet" in note or "scaled down" in note for note in sprite.notes)


def _ink(chance: Random) -> Color:
    return chance.randint(0, 220), chance.randint(0, 180), chance.randint(0, 220)


def _saved(image: Image.Image, chance: Random) -> bytes:
    image = image.crop(image.getbbox())
    margins = random_margins(chance, 0, chance.choice([0, 30]))
    if chance.random() < 0.5:
        return encoded(padded(image, margins))
    return encoded(padded(image, margins, WHITE), chance.choice(["PNG", "JPEG"]))


def lettering(text: str, size: int, ink: Color, outline: int = 0, bold: int = 0) -> Image.Image:
    image = Image.new("RGBA", ((len(text) + 2) * size, 4 * size))
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(size)
    for row, line in enumerate(text.split("\n")):
        x = size / 2
        for letter in line:
            place = x, size * (0.3 + 1.3 * row)
            draw.text(place, letter, "black", font, stroke_width=bold + outline)
            draw.text(place, letter, ink, font, stroke_width=bold)
            x += font.getlength(letter) + 2 * (bold + outline)
    return image.crop(image.getbbox())


def _word(chance: Random) -> bytes:
    size = chance.randint(20, 120)
    outline, bold = (chance.choice([0, size // 20]) for _ in range(2))
    return _saved(lettering(chance.choice(WORDS), size, _ink(chance), outline, bold), chance)


def _pixel_word(chance: Random) -> bytes:
    """One-to-one, in letters of one width, with an outline or a shadow."""
    text, size = chance.choice(WORDS[:4]) + " NOW", chance.choice([10, 12, 16])
    mask = Image.new("L", (len(text) * size, size + 4))
    draw = ImageDraw.Draw(mask)
    draw.fontmode = "1"
    for index, letter in enumerate(text):
        middle = (index + 0.5) * size, size / 2 + 2
        draw.text(middle, letter, 255, ImageFont.load_default(size), anchor="mm")
    image = Image.new("RGBA", mask.size)
    image.paste(
        "black", mask=mask.filter(ImageFilter.MaxFilter(3)) if chance.random() < 0.5 else mask
    )
    image.paste(_ink(chance), (0, -chance.randint(0, 1)), mask)
    return encoded(image)


def _emblem(chance: Random) -> Image.Image:
    """Round and square shapes with smooth edges, as in an emoji."""
    image = Image.new("RGBA", (1024, 1024))
    draw = ImageDraw.Draw(image)
    inset = chance.choice([0, 140])
    draw.rounded_rectangle((0, inset, 1023, 1023 - inset), chance.choice([110, 512]), _ink(chance))
    for _ in range(chance.randint(0, 5)):
        x, y, reach = chance.randint(300, 720), chance.randint(300, 720), chance.randint(30, 150)
        shape = chance.choice([draw.ellipse, draw.rectangle])
        shape((x - reach, y - reach, x + reach, y + reach), _ink(chance))
    return scaled(image, chance.choice([72, 96, 136, 160, 256, 512]) / 1024, Image.Resampling.BOX)


def _emoji(chance: Random) -> bytes:
    return _saved(_emblem(chance), chance)


def _logo(chance: Random) -> bytes:
    emblem = _emblem(chance)
    name = lettering(chance.choice(WORDS), emblem.height // 2, _ink(chance))
    image = Image.new("RGBA", (emblem.width * 9 // 8 + name.width, 2 * emblem.height))
    image.paste(emblem)
    image.paste(name, (emblem.width * 9 // 8, emblem.height // 4))
    return _saved(image, chance)


LOOKALIKES: dict[str, Callable[[Random], bytes]] = {
    "a word": _word,
    "a word in a pixel font": _pixel_word,
    "an emoji": _emoji,
    "a logo": _logo,
}
