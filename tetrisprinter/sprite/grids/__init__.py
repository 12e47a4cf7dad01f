"""Undoing an enlargement: finding the grid of cells that were once single pixels."""

from collections.abc import Sequence

from PIL import Image

from tetrisprinter.sprite.grids import blurred, crisp, wobbly
from tetrisprinter.sprite.grids.cells import Grid, Reduced

_FEW_COLORS = 40


def find_grid(frames: Sequence[Image.Image], printable: bool) -> Grid | None:
    """One grid for all frames, or None. What is `printable` already needs more proof."""
    exact = crisp.find(frames, printable)
    # Blur breeds colors, and the steps of a soft edge can pass for a fine, crisp grid.
    in_doubt = exact.scale < 2 if exact else not printable
    if not in_doubt and frames[0].getcolors(_FEW_COLORS):
        return exact
    busiest = max(frames, key=Image.Image.entropy) if len(frames) > 1 else frames[0]
    soft = _soft_grid(Reduced.of(busiest))
    return soft if soft and (exact is None or soft.scale > 1.5 * exact.scale) else exact


def _soft_grid(picture: Reduced) -> Grid | None:
    if min(picture.tones.shape[:2]) < 3:
        return None
    even = blurred.find(picture)
    return wobbly.find(picture, rival=even) or even
