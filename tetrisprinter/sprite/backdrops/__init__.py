"""Removing what an opaque image's subject stands on."""

from collections import Counter

from PIL import Image

from tetrisprinter.game import Color
from tetrisprinter.sprite.backdrops import flat
from tetrisprinter.sprite.backdrops.holes import see_through
from tetrisprinter.sprite.draft import Draft
from tetrisprinter.sprite.margins import NOISE
from tetrisprinter.sprite.masks import Mask, cut_out, from_border, grown, near

_VOTERS = 12
_FEW_COLORS = 40  # With more, the art's edges are soft.
_RIPPLES = 5  # Pixels from an edge, after compression.


def flat_color(draft: Draft) -> Color | None:
    """The backdrop that a third of the frames agree on."""
    voters = draft.frames[:: -(-len(draft.frames) // _VOTERS)]
    found = (
        flat.of_art(one, draft.slack) if draft.is_art else flat.of_photo(one) for one in voters
    )
    votes = Counter(color for color in found if color)
    return next((color for color, count in votes.most_common(1) if 3 * count >= len(voters)), None)


def without_color(draft: Draft, color: Color, everywhere: bool) -> list[Image.Image]:
    """Make `color` transparent outside the subject and in its holes, or else `everywhere`."""
    gone = [_showing(draft, frame, color) for frame in draft.frames]
    if not (everywhere or flat.is_key(color)):
        gone = _outside_and_holes(draft, gone, color)
    frames = []
    for frame, mask in zip(draft.frames, gone, strict=True):
        if not draft.is_art:  # A smooth edge would leave a pale fringe.
            mask |= grown(mask, 2) & near(frame, color, 4 * NOISE)
        frames.append(cut_out(frame, mask))
    return frames


def _showing(draft: Draft, frame: Image.Image, color: Color) -> Mask:
    if draft.is_art:
        return near(frame, color, draft.slack // 2)
    sure = near(frame, color, NOISE // 2)
    return grown(sure, _RIPPLES) & near(frame, color, 2 * NOISE) if draft.lossy else sure


def _outside_and_holes(draft: Draft, showing: list[Mask], color: Color) -> list[Mask]:
    soft = not (draft.is_art and draft.frames[0].getcolors(_FEW_COLORS))
    outsides, with_holes, agreed = [], [], True
    for frame, mask in zip(draft.frames, showing, strict=True):
        outside = from_border(mask)
        enclosed = mask & ~outside
        if not outside.all():
            outside |= flat.keyed_box(frame, outside)
        holes = see_through(frame, outside, enclosed, color, soft)
        agreed &= bool(holes.any() == enclosed.any())
        outsides.append(outside)
        with_holes.append(outside | holes)
    return with_holes if agreed else outsides  # A hole that came and went would flicker.
