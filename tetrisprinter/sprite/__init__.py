"""Image file → Sprite: decode, cut, clean, reduce."""

from tetrisprinter.sprite.model import Sprite
from tetrisprinter.sprite.options import ImageOptions
from tetrisprinter.system.files import PathLike

__all__ = ["ImageOptions", "Sprite", "load_sprite"]

_DEFAULTS = ImageOptions()


def load_sprite(path: PathLike, options: ImageOptions = _DEFAULTS) -> Sprite:
    """Read the sprite that an image stands for, or raise PrinterError."""
    # Every command imports this package, and not all of them need Pillow.
    from tetrisprinter.sprite.artwork import Artwork

    options.check()
    return Artwork(path).sprite(options)
