"""An image file, decoded once, from which sprites are made under any options."""

from PIL import Image

from tetrisprinter.files import PathLike
from tetrisprinter.sprite import load_sprite
from tetrisprinter.sprite.decode import decode
from tetrisprinter.sprite.model import Sprite
from tetrisprinter.sprite.options import ImageOptions

Crop = tuple[int, int, int, int]  # x, y, width, height


class Artwork:
    def __init__(self, file: PathLike) -> None:
        self._file = file
        first = decode(file)
        self.size, self.frame_count = first.image.size, first.frames

    def thumbnail(self, side: int, frame: int = 1) -> Image.Image:
        """The upright, uncleaned frame as RGBA, shrunk if need be to `side` pixels."""
        image = decode(self._file, frame).image.convert("RGBA")
        image.thumbnail((side, side))
        return image

    def sheet_sprites(self) -> tuple[Crop, ...]:
        """The boxes of a sheet's sprites in reading order. Any other picture has none."""
        return ()

    def sprite(self, options: ImageOptions) -> Sprite:
        return load_sprite(self._file, options)
