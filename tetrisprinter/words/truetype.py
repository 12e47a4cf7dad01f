"""Any font that Pillow can open, drawn without smoothing."""

import unicodedata
from pathlib import Path

from PIL import Image, ImageDraw, features
from PIL.ImageFont import FreeTypeFont, Layout

from tetrisprinter.errors import PrinterError
from tetrisprinter.files import PathLike, open_input
from tetrisprinter.words.face import Extent, Face, Squares, lacks, shade

# Pixels to the em. At 20 most strokes are two squares thick; under 12 letters start to break up.
_SIZES = range(20, 6, -1)
_LEAST_CLEAR_SIZE = 12
_NO_CHARACTER = "\U0010ffff"  # No font has it, so it draws the font's sign for what is missing.
_CURVES = "aegos"


class TrueTypeFace:
    def __init__(self, font: FreeTypeFont) -> None:
        self._font = font
        self.cap_height = round(0.72 * font.size)

    def measure(self, line: str) -> Extent:
        image, baseline = _render(self._font, line, "1")
        left, top, right, bottom = image.getbbox() or (0, baseline, 0, baseline)
        return Extent(right - left, baseline - top, bottom - baseline)

    def draw(self, line: str) -> Squares:
        image, baseline = _render(self._font, line, "1")
        places = [
            (index % image.width, index // image.width - baseline)
            for index, ink in enumerate(image.convert("L").tobytes())
            if ink
        ]
        left = min((x for x, _ in places), default=0)
        return {(x - left, y): shade(y, self.cap_height) for x, y in places}


def faces_for(text: str, path: PathLike) -> list[list[Face]]:
    """The font at the sizes that read clearly, largest first, and then at the smaller ones."""
    with open_input(path):  # For its clear errors. FreeType reads just the parts that it needs.
        pass
    _check_characters(text, path)
    fonts = [FreeTypeFont(Path(path), size) for size in _SIZES]
    # A pixel font is true only where its squares fall on ours, and there it has no grays.
    sample = _CURVES + text[:8].replace("\n", " ")
    crisp = [font for font in fonts if _has_no_grays(font, sample)]
    if crisp:
        return [[TrueTypeFace(font) for font in crisp]]
    return [
        [TrueTypeFace(font) for font in fonts if font.size >= _LEAST_CLEAR_SIZE],
        [TrueTypeFace(font) for font in fonts if font.size < _LEAST_CLEAR_SIZE],
    ]


def _check_characters(text: str, path: PathLike) -> None:
    if not features.check("raqm") and {"R", "AL"} & set(map(unicodedata.bidirectional, text)):
        cause = "this Pillow would draw right-to-left text backward"
        raise PrinterError(cause, "install the FriBiDi library")
    font = FreeTypeFont(Path(path), 4 * _SIZES[0], layout_engine=Layout.BASIC)
    missing = _render(font, _NO_CHARACTER, "L")
    for character in dict.fromkeys(text):
        unseen = character.isspace() or unicodedata.category(character) == "Cf"
        if not unseen and _render(font, character, "L") == missing:
            raise lacks("this font", character, "leave it out, or choose another --font", path)


def _has_no_grays(font: FreeTypeFont, text: str) -> bool:
    image, _ = _render(font, text, "L")
    return not any(image.histogram()[32:224])


def _render(font: FreeTypeFont, line: str, mode: str) -> tuple[Image.Image, int]:
    """A line's image, and the row of its baseline."""
    try:
        left, top, right, bottom = map(int, font.getbbox(line, mode, anchor="ls"))
    except ValueError:  # Raqm fails on a line that has nothing to draw, such as a lone joiner.
        return Image.new(mode, (0, 0)), 0
    image = Image.new(mode, (right - left, bottom - top))
    ImageDraw.Draw(image).text((-left, -top), line, "white", font, "ls")
    return image, -top
