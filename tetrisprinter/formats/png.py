"""Pixels → PNG."""

from PIL import Image

from tetrisprinter.game import Pixels
from tetrisprinter.sprite.rgba import image_of
from tetrisprinter.system.files import PathLike, complete_or_absent


def save_png(pixels: Pixels, path: PathLike, scale: int = 1) -> None:
    """Write RGBA with `scale` pixels a square, transparent where there is none."""
    image = image_of(pixels)
    image = image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)
    with complete_or_absent(path) as draft:
        image.save(draft, "PNG")
