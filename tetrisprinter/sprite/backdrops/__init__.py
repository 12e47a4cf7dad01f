"""Removing what an opaque image's subject stands on."""

from collections import Counter
from collections.abc import Sequence

from PIL import Image

from tetrisprinter.game import Color
from tetrisprinter.sprite.arrays import Mask
from tetrisprinter.sprite.backdrops import flat
from tetrisprinter.sprite.backdrops.holes import see_through
from tetrisprinter.sprite.margins import NOISE, border_color
from tetrisprinter.sprite.masks import cut_out, from_border, grown, near

_VOTERS = 12
_FEW_COLORS = 40  # With more, the art's edges are soft.


def flat_color(frames: Sequence[Image.Image], slack: int | None) -> Color | None:
    """The backdrop that a third of the frames agree on. A photo or a logo has no `slack`."""
    voters = frames[:: -(-len(frames) // _VOTERS)]
    found = (flat.of_photo(one) if slack is None else flat.of_art(one, slack) for one in voters)
    votes = Counter(color for color in found if color)
    return next((color for color, count in votes.most_common(1) if 3 * count >= len(voters)), None)


def commonest_border_color(image: Image.Image) -> Color:
    return border_color(image)[0]


def without_color(
    frames: Sequence[Image.Image], color: Color, slack: int | None, everywhere: bool
) -> list[Image.Image]:
    """Make `color` transparent outside the subject and in its holes, or else `everywhere`."""
    gone = [near(frame, color, (NOISE if slack is None else slack) // 2) for frame in frames]
    if not (everywhere or flat.is_key(color)):
        soft = slack is None or not frames[0].getcolors(_FEW_COLORS)
        gone = _outside_and_holes(frames, gone, color, soft)
    if slack is None:  # A smooth edge would leave a pale fringe.
        pale = (near(frame, color, 3 * NOISE) for frame in frames)
        gone = [mask | (grown(mask, 2) & fringe) for mask, fringe in zip(gone, pale, strict=True)]
    return [cut_out(frame, mask) for frame, mask in zip(frames, gone, strict=True)]


def _outside_and_holes(
    frames: Sequence[Image.Image], same: list[Mask], color: Color, soft: bool
) -> list[Mask]:
    outsides, with_holes, agreed = [], [], True
    for frame, mask in zip(frames, same, strict=True):
        outside = from_border(mask)
        enclosed = mask & ~outside
        if not outside.all():
            outside |= flat.keyed_box(frame, outside)
        holes = see_through(frame, outside, enclosed, color, soft)
        agreed &= bool(holes.any() == enclosed.any())
        outsides.append(outside)
        with_holes.append(outside | holes)
    return with_holes if agreed else outsides  # A hole that came and went would flicker.
