"""Bringing clean frames within the size and colors that were asked for."""

from dataclasses import replace

from tetrisprinter.errors import PrinterError
from tetrisprinter.game import Color
from tetrisprinter.sprite.draft import Draft, counted
from tetrisprinter.sprite.fitting.reduce import best_colors, in_colors, shrunk, shrunk_size
from tetrisprinter.sprite.model import MAX_SIDE
from tetrisprinter.sprite.options import ImageOptions
from tetrisprinter.sprite.palette import color_counts, gap, name_of, recolored
from tetrisprinter.sprite.photo import is_photo

PHOTO_SIDE, PHOTO_COLORS = 48, 16

_BANNER_HEIGHT = 24


def wanted_side(draft: Draft, options: ImageOptions) -> int:
    """The longer side that a still will have."""
    too_large = draft.side * draft.stride > MAX_SIDE
    if too_large and options.exact and not options.size:
        cause = f"the image is {draft.size_text()}, past the limit of {MAX_SIDE} a side"
        raise PrinterError(cause, "add --size or --crop, or leave out --exact")
    if options.size or (draft.is_art and not too_large):
        return min(draft.side, options.size or MAX_SIDE)
    # A banner's letters would be mush at a photo's width.
    legible = min(MAX_SIDE, _BANNER_HEIGHT * draft.side // min(draft.size))
    is_banner = legible > PHOTO_SIDE and not is_photo(draft.thinned(MAX_SIDE**2).frames[0])
    return min(draft.side, legible if is_banner else PHOTO_SIDE)


def fitted(draft: Draft, side: int, options: ImageOptions) -> Draft:
    if draft.side > side or not draft.is_art:
        draft = _shrunk(draft, side, options.colors or PHOTO_COLORS, options.background)
    elif options.colors:
        draft = _in_fewer_colors(draft, options.colors, options.background)
    return _leaving_to_well(draft, options.background) if options.background else draft


def _shrunk(draft: Draft, side: int, colors: int, background: Color | None) -> Draft:
    # Flat art keeps its own colors, and gains no blends.
    own = list(color_counts(draft.stacked(), colors))
    sharpen = not own and draft.side > side
    blank = [not draft.opaque and frame.getbbox() is None for frame in draft.frames]
    frames = (
        frame.resize(shrunk_size(frame.size, side)) if empty else shrunk(frame, side, sharpen)
        for frame, empty in zip(draft.frames, blank, strict=True)
    )
    small = replace(draft.having(frames), stride=1).trimmed()
    if draft.side * draft.stride > side:
        small = small.noted(f"shrank from {draft.size_text()} to {small.size_text()}")
    if own:
        return small.recolored(lambda image: in_colors(image, own))
    return _in_fewer_colors(small, colors, background)


def _in_fewer_colors(draft: Draft, colors: int, background: Color | None) -> Draft:
    if len(color_counts(draft.stacked()).keys() - {background}) <= colors:
        return draft
    draft = draft.recolored(lambda image: in_colors(image, best_colors(image, colors, background)))
    left = len(color_counts(draft.stacked()).keys() - {background})
    return replace(draft, slack=0).noted(f"reduced to {counted(left, 'color')}")


def _leaving_to_well(draft: Draft, background: Color) -> Draft:
    colors = color_counts(draft.stacked())
    nearest = min(colors, key=lambda color: gap(color, background))
    if gap(nearest, background) > draft.slack:
        return draft
    if len(colors) == 1:
        cause = "the whole image has the background's color"
        raise PrinterError(cause, "choose another --background")
    draft = draft.recolored(lambda image: recolored(image.convert("RGBA"), {nearest: None}))
    return draft.trimmed().noted(f"left {name_of(background)} to the well")
