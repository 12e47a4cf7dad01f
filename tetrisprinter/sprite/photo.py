"""Telling a photo from pixel art, in a picture that is small enough to print as it is."""

from PIL import Image, ImageChops

ALWAYS_ART = 64  # A picture with no longer side prints whole, whatever it shows.

_FEW_COLORS, _PALETTE = 64, 256
_GRAIN, _STEP, _LEAP = 3, 12, 41  # The least of each, in brightness between neighbors.


def is_photo(image: Image.Image) -> bool:
    """Whether its colors are many, and change by small steps more than by an artist's leaps."""
    if image.getcolors(_FEW_COLORS):
        return False
    gray = image.convert("L")
    shown = image.getchannel("A") if image.mode == "RGBA" else None
    across, down = (
        ImageChops.difference(gray, ImageChops.offset(gray, x, y)).histogram(shown)
        for x, y in ((1, 0), (0, 1))
    )
    counts = [one + other for one, other in zip(across, down, strict=True)]
    if image.getcolors(_PALETTE) and 2 * counts[0] > sum(counts):
        return False  # Soft shading, but in flat patches.
    grain, steps, leaps = sum(counts[_GRAIN:_STEP]), sum(counts[_STEP:_LEAP]), sum(counts[_LEAP:])
    return min(grain, steps) >= 0.9 * leaps or 20 * leaps < sum(counts[1:])
