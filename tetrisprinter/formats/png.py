"""Pixels → PNG."""

from PIL import Image

from tetrisprinter.files import PathLike, complete_or_absent
from tetrisprinter.game import Pixels


def save_png(pixels: Pixels, path: PathLike, scale: int = 1) -> None:
    """Write RGBA with `scale` pixels a square, transparent where there is none."""
    width, height = len(pixels[0]), len(pixels)
    data = b"".join(bytes((*color, 255)) if color else bytes(4) for row in pixels for color in row)
    image = Image.frombytes("RGBA", (width, height), data)
    image = image.resize((width * scale, height * scale), Image.Resampling.NEAREST)
    with complete_or_absent(path) as draft:
        image.save(draft, "PNG")
