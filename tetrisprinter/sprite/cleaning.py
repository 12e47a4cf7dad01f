"""The steps that recover the art from the way in which it was saved."""

from dataclasses import replace

from tetrisprinter.errors import PrinterError
from tetrisprinter.sprite import backdrops
from tetrisprinter.sprite.alpha import hardened, soft_shadow
from tetrisprinter.sprite.backdrops import checkerboard, shading
from tetrisprinter.sprite.denoise import denoised
from tetrisprinter.sprite.draft import Draft, counted
from tetrisprinter.sprite.grids import find_grid
from tetrisprinter.sprite.margins import NOISE, border_color, close_in
from tetrisprinter.sprite.masks import cut_out
from tetrisprinter.sprite.model import MAX_SIDE
from tetrisprinter.sprite.palette import color_counts, name_of, recolored, stray_shades
from tetrisprinter.sprite.photo import ALWAYS_ART, is_photo
from tetrisprinter.sprite.reading.profiles import to_srgb

NEVER_UPSCALED = 32  # A picture with no longer side is taken to be one-to-one.

_SHADING_PIXELS = 2_200_000
_PHOTO_SIDE = 1024
_FLAT_COLORS = 512
_WAYS_OUT = " (--backdrop keep or all changes that)"


def with_hard_alpha(draft: Draft, keep_shadow: bool) -> Draft:
    shadows = [None if keep_shadow else soft_shadow(frame) for frame in draft.frames]
    notes = ["removed the soft shadow"] if any(shadows) else []
    draft = draft.having(map(hardened, draft.frames, shadows), *notes)
    if not draft.opaque and not any(frame.getbbox() for frame in draft.frames):
        remedy = "choose a file, a frame or a crop with visible pixels"
        raise PrinterError("the image is wholly transparent", remedy)
    return draft


def without_checkerboard(draft: Draft, backdrop: str) -> Draft:
    if not draft.opaque or backdrop == "keep":
        return draft
    frames = []
    for frame in draft.frames:
        if (gone := checkerboard.find(frame, draft.lossy, everywhere=backdrop == "all")) is None:
            return draft
        frames.append(cut_out(frame, gone))
    return draft.having(frames, _removal("checkerboard", backdrop))


def without_shading(draft: Draft, backdrop: str) -> Draft:
    """Only art loses a gradient or a shadow. In a photo they are part of the scene."""
    if not draft.opaque or backdrop == "keep":
        return draft
    if not shading.is_likely(draft.frames[0]):
        return draft
    close = draft.cropped(close_in(draft.frames)[0]).thinned(_SHADING_PIXELS * len(draft.frames))
    frames = []
    for frame in close.frames:
        if (gone := shading.find(frame, draft.lossy, everywhere=backdrop == "all")) is None:
            return draft
        frames.append(cut_out(frame, gone))
    lifted = close.having(frames, _removal("shaded backdrop", backdrop))
    return draft if is_photo(lifted.trimmed().thinned(MAX_SIDE**2).frames[0]) else lifted


def as_drawn(draft: Draft, whole: bool) -> Draft:
    """The art at one pixel a cell, or a picture that must shrink. Margins go, unless `whole`."""
    if draft.side > NEVER_UPSCALED:
        draft = _unscaled(draft, whole)
    return _in_true_colors(draft)


def _unscaled(draft: Draft, whole: bool) -> Draft:
    bounds, side = close_in(draft.frames)
    if whole and draft.opaque:
        bounds, side = (0, 0, *draft.size), draft.side
    close, printable = draft.cropped(bounds), side * draft.stride <= MAX_SIDE
    close = replace(close, closed_in=close.size != draft.size)
    if grid := find_grid(close.frames, printable):
        note = f"scaled down {round(grid.scale * draft.stride, 1):g}×"
        lossy = draft.lossy or grid.is_noisy(close.frames[0])
        return replace(close.having(map(grid.cells, close.frames), note), lossy=lossy, stride=1)
    is_art = printable and (side <= ALWAYS_ART or not is_photo(close.frames[0]))
    return close if is_art else _workable(replace(draft, is_art=False))


def _in_true_colors(draft: Draft) -> Draft:
    """Apply the color profile, and then undo what compression or a careless editor did."""
    if profile := draft.profile:
        frames = [to_srgb(frame, profile) for frame in draft.frames]
        notes = ["converted the colors to sRGB"] * (frames[0] is not draft.frames[0])
        draft = replace(draft.having(frames, *notes), profile=None)
    if not draft.is_art:
        return draft
    draft, before = replace(draft, slack=NOISE if draft.lossy else 1), color_counts(draft.stacked())
    if draft.lossy:
        draft = draft.recolored(denoised)
        fewer = len(color_counts(draft.stacked())) < len(before)
        return draft.noted("evened out the colors") if fewer else draft
    if strays := stray_shades(before):
        note = f"merged {counted(len(strays), 'stray shade')}"
        return draft.recolored(lambda image: recolored(image, strays)).noted(note)
    return draft


def without_flat_backdrop(draft: Draft, backdrop: str) -> Draft:
    if not draft.opaque or backdrop == "keep":
        return draft
    color, everywhere = backdrops.flat_color(draft), backdrop == "all"
    if color is None and everywhere:
        color, _ = border_color(draft.frames[0])
    if color is None:
        return draft
    frames = backdrops.without_color(draft, color, everywhere)
    if not any(frame.getbbox() for frame in frames):
        raise PrinterError("the whole image has the backdrop's color", "leave out --backdrop all")
    return draft.having(frames, _removal(f"{name_of(color)} backdrop", backdrop))


def _workable(draft: Draft) -> Draft:
    """A large photo at a size that is quick to work on. Flat art must not gain blends."""
    factor = draft.side // (_PHOTO_SIDE // 2)
    if factor < 2 or draft.frames[0].getcolors(_FLAT_COLORS):
        return draft
    frames = (frame.reduce(factor) for frame in draft.frames)
    return replace(draft.having(frames), stride=draft.stride * factor)


def _removal(name: str, backdrop: str) -> str:
    return f"removed the {name}{' everywhere' if backdrop == 'all' else _WAYS_OUT}"
