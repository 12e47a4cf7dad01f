"""Words → Sprite: centered lines in three colors, within a border."""

from tetrisprinter.files import PathLike
from tetrisprinter.sprite.model import Sprite

__all__ = ["text_sprite"]


def text_sprite(words: str, *, font: PathLike | None = None, size: int | None = None) -> Sprite:
    """Draw words as a sprite of at most `size` squares a side, or raise PrinterError.

    A newline starts a line, and long lines wrap. `font` is a TrueType or OpenType file.
    """
    from tetrisprinter.words.setting import set_words  # Every command imports this package.

    return set_words(words, font, size)
