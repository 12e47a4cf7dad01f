"""Where a sprite stands in the well, and which piece types carry which of its colors."""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from tetrisprinter.convert.beam.target import EMPTY, SPACER, Inks, Target
from tetrisprinter.game import ARTICLE_WIDTH
from tetrisprinter.sprite.model import Sprite

MARGIN = 2  # J and L cannot leave a lone square nearer to a wall.
ALWAYS_FIXED = 3  # J, L and T can each leave a lone square anywhere.
MOST_FIXED = 6  # O never can, so it only ever shares a color.

# By number of colors: the types for each color, from the hardest color to the easiest.
_SHARES = {
    1: ("JLTSZIO",),
    2: ("JTSO", "LZI"),
    3: ("JSO", "LZI", "T"),
    4: ("JO", "LI", "T", "SZ"),
    5: ("JO", "L", "T", "SI", "Z"),
    6: ("JO", "L", "T", "S", "Z", "I"),
}
_MIRROR = str.maketrans("JLSZ", "LJZS")


def well_width(sprite: Sprite) -> int:
    """The least 4n + 1 with room for margins. At that width, four lines take whole pieces."""
    return max(ARTICLE_WIDTH, (sprite.width + 2 * MARGIN + 2) // 4 * 4 + 1)


def picture_left(sprite: Sprite) -> int:
    return (well_width(sprite) - sprite.width) // 2


def targets_for(sprite: Sprite, painted: bool) -> Iterator[Target]:
    """The sprite with each way to share out its colors, likeliest first."""
    inks = _inks(sprite)
    if painted:
        yield Target(inks, None)
        return
    colors = len(sprite.palette)
    hardest_first = sorted(range(colors), key=lambda ink: -_difficulty(inks, ink))
    for order in sorted(permutations(range(colors)), key=_displacement):
        for mirror in ({}, _MIRROR):
            shares = (types.translate(mirror) for types in _SHARES[colors])
            pairs = zip(order, shares, strict=True)
            yield Target(inks, {p: hardest_first[rank] for rank, types in pairs for p in types})


def _inks(sprite: Sprite) -> Inks:
    index = {color: ink for ink, color in enumerate(sprite.palette)}
    left = picture_left(sprite)
    inks = np.full((sprite.height, well_width(sprite)), EMPTY, np.int16)
    for line, row in zip(inks, reversed(sprite.pixels), strict=True):
        line[left : left + sprite.width] = [index[color] if color else EMPTY for color in row]
        if not any(row):
            line[left - 1] = SPACER  # On the left, because a platform's key drops on the right.
    return inks


def _difficulty(inks: Inks, ink: int) -> int:
    """Each run of a color needs a piece of its own, and one on an edge also holds up the rest."""
    own = inks == ink
    runs = own & ~np.roll(own, 1, axis=1)
    on_an_edge = own & np.any([np.roll(inks, step, axis=1) == EMPTY for step in (-1, 1)], axis=0)
    return int(runs.sum() + on_an_edge.sum())


def _displacement(order: tuple[int, ...]) -> int:
    """How far an order strays from hardest first. Moving an easy color matters least."""
    return sum(abs(rank - place) * (len(order) - rank) for place, rank in enumerate(order))
