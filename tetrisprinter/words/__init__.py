"""Words → Sprite: centered lines within a border, alone or under a picture."""

from tetrisprinter.errors import PrinterError
from tetrisprinter.files import PathLike
from tetrisprinter.sprite.fitting.nes_well import room_for
from tetrisprinter.sprite.model import MAX_SIDE, Sprite
from tetrisprinter.words.border import BORDERS
from tetrisprinter.words.caption import captioned
from tetrisprinter.words.inks import WORD_COLORS, named_inks
from tetrisprinter.words.setting import Text

__all__ = ["WORD_COLORS", "captioned", "text_sprite"]


def text_sprite(
    words: str,
    *,
    font: PathLike | None = None,
    size: int | None = None,
    color: str | None = None,
    well: str | None = None,
    dealt: bool = False,
) -> Sprite:
    """Draw words as a sprite of at most `size` squares a side, or raise PrinterError.

    A newline starts a line, and long lines wrap. `font` is a TrueType or OpenType file.
    `color` names one of WORD_COLORS.
    For a `well` or `dealt` pieces the words are drawn small, as shrinking would smudge them.
    """
    side = MAX_SIDE if size is None else size
    if type(side) is not int or not 1 <= side <= MAX_SIDE:
        raise PrinterError(f"{size!r} is not a size", f"give --size 1 to {MAX_SIDE}")
    width, height, remedy = room_for(well, dealt)
    box = min(side, width), min(side, height)
    text = Text(words, font)
    if pixels := text.set_within(box, BORDERS, named_inks(color or "gold")):
        return Sprite(pixels)
    more_room = [remedy] * bool(remedy) + ["raise --size"] * (side < MAX_SIDE)
    raise text.too_large(box, " and ".join(more_room))
