"""Words → Sprite: centered lines within a border, alone or under a picture."""

from tetrisprinter.sprite.model import ALL_ROOM, MAX_SIDE, USUAL_SIDE, Room, Sprite
from tetrisprinter.system.errors import PrinterError
from tetrisprinter.system.files import PathLike
from tetrisprinter.words.border import BORDERS
from tetrisprinter.words.caption import captioned
from tetrisprinter.words.inks import WORD_COLORS, named_inks
from tetrisprinter.words.setting import Text

__all__ = ["WORD_COLORS", "captioned", "lettered"]


def lettered(
    words: str,
    *,
    font: PathLike | None = None,
    size: int | None = None,
    color: str | None = None,
    room: Room = ALL_ROOM,
) -> Sprite:
    """Words as a sprite. In a small room they are drawn small, as shrinking would smudge them."""
    side = MAX_SIDE if size is None else size
    if type(side) is not int or not 1 <= side <= MAX_SIDE:
        raise PrinterError(f"{size!r} is not a size", f"give --size 1 to {MAX_SIDE}")
    width, height, remedy = room
    box = min(side, width), min(side, height)
    text = Text(words, font)
    usual = min(size or USUAL_SIDE, width), min(size or USUAL_SIDE, height)
    for within in (usual, box):
        if pixels := text.set_within(within, BORDERS, named_inks(color or "gold")):
            return Sprite(pixels)
    more_room = [remedy] * bool(remedy) + ["raise --size"] * (side < MAX_SIDE)
    raise text.too_large(box, " and ".join(more_room))
