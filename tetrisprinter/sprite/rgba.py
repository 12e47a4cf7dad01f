"""Pixels ↔ RGBA. Pillow is loaded only when an image is asked for."""

from typing import TYPE_CHECKING

from tetrisprinter.game import Pixels

if TYPE_CHECKING:
    from PIL import Image

_CLEAR = bytes(4)


def rgba_bytes(pixels: Pixels) -> bytes:
    """Four bytes a pixel, top row first. A transparent pixel is all zeros."""
    return b"".join(bytes((*color, 255)) if color else _CLEAR for row in pixels for color in row)


def image_of(pixels: Pixels) -> "Image.Image":
    from PIL import Image

    return Image.frombytes("RGBA", (len(pixels[0]), len(pixels)), rgba_bytes(pixels))


def pixels_of(image: "Image.Image") -> Pixels:
    """Alpha below 128 is transparent."""
    data, width = image.convert("RGBA").tobytes(), image.width
    channels = zip(data[0::4], data[1::4], data[2::4], data[3::4], strict=True)
    flat = [(red, green, blue) if alpha >= 128 else None for red, green, blue, alpha in channels]
    return tuple(tuple(flat[start : start + width]) for start in range(0, len(flat), width))
