"""The 8×8 font, and making any text fit it. Widths are in the font's own pixels.

assets/font.txt holds blocks of a line of characters over eight lines of their pixels.
"""

import unicodedata
from functools import cache, lru_cache

from tetrisprinter.files import bundled

HEIGHT = 8
CAP_HEIGHT = 7
MISSING = "□"
_SPACE_WIDTH = 4
_LOOK_ALIKES = str.maketrans(
    {"–": "-", "−": "-", "\N{EM DASH}": "-", "\N{RIGHT SINGLE QUOTATION MARK}": "'"}
    | {"“": '"', "”": '"', "ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE"}
    | {"ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "đ": "d", "Đ": "D"}
)

Glyph = tuple[str, ...]  # Rows of "#" and ".".


@cache
def glyphs() -> dict[str, Glyph]:
    table: dict[str, Glyph] = {" ": ("." * _SPACE_WIDTH,) * HEIGHT}
    for block in (bundled("assets") / "font.txt").read_text("utf-8").strip().split("\n\n"):
        names, *lines = (line.split() for line in block.splitlines())
        for name, *rows in zip(names, *lines, strict=True):
            # Digits keep one width, so that a running count stands still.
            columns = 7 if name.isdigit() else max(row.rfind("#") for row in rows) + 1
            table[name] = tuple(row[:columns] for row in rows)
    return table


@lru_cache(maxsize=256)
def spell(text: str) -> str:
    """Rewrite any text in the font's characters: accents go, and the rest become boxes."""
    known = glyphs()
    letters = (c if c in known else unicodedata.normalize("NFKD", c) for c in text)
    plain = "".join(letters).translate(_LOOK_ALIKES)
    return "".join(c if c in known else MISSING for c in plain if not unicodedata.combining(c))


@lru_cache(maxsize=256)
def width(text: str) -> int:
    known = glyphs()
    return max(0, sum(len(known[c][0]) + 1 for c in spell(text)) - 1)


@lru_cache(maxsize=64)
def shorten(text: str, room: int) -> str:
    """Cut the middle out of a text that is wider than `room`: a name's end matters too."""
    text = spell(text)
    if width(text) <= room:
        return text
    for keep in range(min(len(text), room // 3), 0, -1):
        short = text[: keep - keep // 3] + "…" + text[len(text) - keep // 3 :]
        if width(short) <= room:
            return short
    return "…"


def wrap(text: str, room: int) -> list[str]:
    """Break a text into lines no wider than `room`, between words where that can be done."""
    lines, line, used = [], "", -1
    for character in spell(text):
        advance = width(character) + 1
        if line and used + advance > room and character != " ":
            cut = max(map(line.rfind, " -/")) + 1 or len(line)
            lines.append(line[:cut].rstrip())
            line = line[cut:]
            used = width(line) if line else -1
        line, used = line + character, used + advance
    return [*lines, line.rstrip()]
