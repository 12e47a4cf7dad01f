"""Making image files, for the benchmarks, the tests and the pages' pictures."""

import struct
from io import BytesIO

import numpy as np
from PIL import Image, ImageCms

from tetrisprinter.game import Color


def encoded(image: Image.Image, format: str = "PNG", **options: object) -> bytes:
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def scaled(
    image: Image.Image, factor: float, kernel: Image.Resampling = Image.Resampling.NEAREST
) -> Image.Image:
    return image.resize((round(image.width * factor), round(image.height * factor)), kernel)


def padded(image: Image.Image, margins: list[int], color: Color | None = None) -> Image.Image:
    left, top, right, bottom = margins
    size = left + image.width + right, top + image.height + bottom
    page = Image.new("RGB", size, color) if color else Image.new("RGBA", size)
    page.paste(image, (left, top), image)
    return page


def display_p3() -> bytes:
    """The sRGB profile, with the primaries of a Mac's screen in place of its own."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.2920, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(value * 65536) for value in xyz))
    return bytes(profile)


def checkerboard(
    size: tuple[int, int], square: float, grays: tuple[int, int], offset: int = 0
) -> Image.Image:
    xs, ys = ((np.arange(length) + offset) // square for length in size)
    return Image.fromarray(np.where((ys[:, None] + xs) % 2, *grays).astype(np.uint8)).convert("RGB")
