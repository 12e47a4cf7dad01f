"""Clean frames → one picture: how many print, and how large."""

from dataclasses import replace

from tetrisprinter.errors import PrinterError
from tetrisprinter.sprite.draft import Draft
from tetrisprinter.sprite.fitting import PHOTO_SIDE, film, fitted
from tetrisprinter.sprite.fitting.reduce import shrunk_size
from tetrisprinter.sprite.model import MAX_SIDE, Sprite
from tetrisprinter.sprite.options import ImageOptions
from tetrisprinter.sprite.palette import color_counts
from tetrisprinter.sprite.reading.timing import evenly, summed_delays
from tetrisprinter.sprite.rgba import pixels_of

# Frames shrink rather than become fewer than this: art, a photo, and with `--size` or `--exact`.
_ART_FRAMES, _PHOTO_FRAMES, _LEAST_FRAMES = 4, 9, 2


def animated_sprite(draft: Draft, options: ImageOptions) -> Sprite:
    """One picture of clean, trimmed frames."""
    side, count = _side(draft, options), draft.frame_count
    kept = evenly(len(draft.frames), film.capacity(shrunk_size(draft.size, side)))
    chosen = draft.having(draft.frames[index] for index in kept)
    if not any(frame.getbbox() or draft.opaque for frame in chosen.frames):
        raise PrinterError("the frames that fit are all empty", "add a smaller --size")
    chosen = replace(chosen, delays=summed_delays(draft.delays, kept))
    chosen = chosen.trimmed()  # The frames that were left out may have made the box larger.
    chosen = fitted(chosen, _side_for(len(kept), chosen, side), options)
    colors = color_counts(chosen.stacked())
    darkest = min(colors, key=lambda color: (2 * color[0] + 4 * color[1] + color[2], color))
    picture, frames = film.joined(chosen.frames, chosen.delays, darkest)
    if len(kept) == count:
        note = f"{count} frames side by side"
    else:
        note = f"{len(kept)} of {count} frames, evenly chosen to fit {MAX_SIDE}×{MAX_SIDE}"
    return Sprite(pixels_of(picture), options.background, (*chosen.notes, note), frames)


def _side_for(count: int, draft: Draft, most: int) -> int:
    """The greatest longer side, up to `most`, at which `count` frames fit."""
    sides = range(min(most, draft.side), 0, -1)
    return next(side for side in sides if film.capacity(shrunk_size(draft.size, side)) >= count)


def _side(draft: Draft, options: ImageOptions) -> int:
    """The longer side of a frame: as asked, or as drawn, unless too few would then fit."""
    if options.size or options.exact:
        side, least = options.size or draft.side * draft.stride, _LEAST_FRAMES
    elif draft.is_art and draft.side <= MAX_SIDE:
        side, least = draft.side, _ART_FRAMES
    else:
        side, least = PHOTO_SIDE, _PHOTO_FRAMES
    wanted = min(side, draft.side)
    side = _side_for(min(least, len(draft.frames)), draft, wanted)
    if side < wanted and options.exact and not options.size:
        cause = f"two frames of {draft.size_text()} do not fit in {MAX_SIDE}×{MAX_SIDE}"
        raise PrinterError(cause, "add --size or --crop, or leave out --exact")
    return side
