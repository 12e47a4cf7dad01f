"""What a user may ask of an image."""

from dataclasses import dataclass

from tetrisprinter.game import Color

BACKDROPS = ("auto", "keep", "all")


@dataclass(frozen=True)
class ImageOptions:
    """`crop` is (x, y, width, height) in the upright image, and `frame` counts from 1."""

    crop: tuple[int, int, int, int] | None = None
    frame: int | None = None
    size: int | None = None
    colors: int | None = None
    background: Color | None = None
    exact: bool = False
    backdrop: str = "auto"
    animate: bool = False
