"""The steps from a file to a sprite, in order."""

from PIL import Image

from tetrisprinter.errors import PrinterError
from tetrisprinter.files import PathLike
from tetrisprinter.sprite.decode import decode
from tetrisprinter.sprite.model import Sprite
from tetrisprinter.sprite.options import ImageOptions


def prepare(path: PathLike, options: ImageOptions) -> Sprite:
    image = decode(path, 1 if options.frame is None else options.frame).image.convert("RGBA")
    image.putalpha(image.getchannel("A").point([0] * 128 + [255] * 128))
    if (box := image.getbbox()) is None:
        raise PrinterError("the image is wholly transparent", "choose another image")
    return _sprite(image.crop(box))


def _sprite(image: Image.Image) -> Sprite:
    data, width = image.tobytes(), image.width
    flat = [
        (data[i], data[i + 1], data[i + 2]) if data[i + 3] else None for i in range(0, len(data), 4)
    ]
    return Sprite(tuple(tuple(flat[i : i + width]) for i in range(0, len(flat), width)))
