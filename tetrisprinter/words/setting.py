"""Choosing the face and the border in which some words fit."""

import re
import unicodedata
from itertools import product

from tetrisprinter.errors import PrinterError
from tetrisprinter.files import PathLike
from tetrisprinter.sprite.model import MAX_SIDE, Sprite
from tetrisprinter.words import own_font
from tetrisprinter.words.border import BORDERS, Border
from tetrisprinter.words.face import Face
from tetrisprinter.words.layout import Block, arrange, words_of

MOST_CHARACTERS = 1000  # More than the narrowest letters could ever fit.
_UNSEEN = re.compile("[\xad\u200b\u2060\ufe0e\ufe0f\ufeff]")  # Hints on breaking and emoji style.
_QUOTED = 24  # The most characters of a word that a message repeats.


def set_words(words: str, font: PathLike | None, size: int | None) -> Sprite:
    side = MAX_SIDE if size is None else size
    if type(side) is not int or not 1 <= side <= MAX_SIDE:
        raise PrinterError(f"{size!r} is not a size", f"give --size 1 to {MAX_SIDE}")
    if len(words) > MOST_CHARACTERS:
        cause = f"the text has {len(words):,} characters, far more than can be printed"
        raise PrinterError(cause, "shorten it to about 170")

    text = _tidy(own_font.spelled(words) if font is None else words)
    if not text:
        raise _empty()
    if font is None:
        return _draw(text, own_font.faces_for(text), side)
    from tetrisprinter.words import truetype  # Our own font needs no Pillow.

    try:
        return _draw(text, truetype.faces_for(text, font), side)
    except OSError:  # FreeType finds a damaged letter only when it comes to draw it.
        cause = "this is not a font that can be drawn"
        remedy = "give --font a TrueType or OpenType file of letters, not of color emoji"
        raise PrinterError(cause, remedy, font) from None


def _tidy(words: str) -> str:
    """One space between words, one newline between lines, and neither at the ends."""
    text = unicodedata.normalize("NFC", _UNSEEN.sub("", words))
    return "\n".join(" ".join(line.split()) for line in text.splitlines()).strip()


def _draw(text: str, choices: list[list[Face]], side: int) -> Sprite:
    """The border gives way before the letters go on to the next, less legible, list of faces."""
    settings = [pair for faces in choices for pair in product(BORDERS, faces)]

    def fit(border: Border, face: Face) -> Block | None:
        return arrange(text.split("\n"), face, side - 2 * border.margin, border.line_gap)

    if fit(*settings[-1]):  # If the smallest fails, the others need not be tried.
        for border, face in settings:
            if block := fit(border, face):
                if not (squares := block.draw(face)):
                    raise _empty()
                return Sprite(border.around(squares, block.width, block.height))
    raise _too_large(text, settings[-1][1], side)


def _empty() -> PrinterError:
    return PrinterError("the text is empty", 'give some words, such as --text "HELLO"')


def _too_large(text: str, face: Face, side: int) -> PrinterError:
    words = (word.strip() for line in text.split("\n") if line for word in words_of(line))
    widest = max(words, key=lambda word: face.measure(word).width)
    or_grow = ", or raise --size" if side < MAX_SIDE else ""
    if len(widest) > 1 and face.measure(widest).width > side:
        quoted = widest if len(widest) <= _QUOTED else widest[:_QUOTED] + "…"
        cause = f'"{quoted}" is too long for a line of {side} squares'
        return PrinterError(cause, f"break it with a space or a hyphen{or_grow}")
    return PrinterError(f"the text does not fit in {side}×{side} squares", f"shorten it{or_grow}")
