"""Clean frames → one picture: how many print, and how large."""

from dataclasses import replace

from tetrisprinter.game.colors import BLACK, distance
from tetrisprinter.sprite.draft import Draft
from tetrisprinter.sprite.fitting import film
from tetrisprinter.sprite.fitting.shrinking import shrunk_size
from tetrisprinter.sprite.margins import subject_bounds
from tetrisprinter.sprite.model import USUAL_SIDE, Sprite
from tetrisprinter.sprite.options import ImageOptions
from tetrisprinter.sprite.palette import color_counts
from tetrisprinter.sprite.reading.timing import evenly, summed_delays
from tetrisprinter.sprite.rgba import pixels_of
from tetrisprinter.sprite.style import Style
from tetrisprinter.system.errors import PrinterError

# Frames shrink until this many fit: of pixel art, of video, and with `--size` or `--exact`.
_ART_FRAMES, _VIDEO_FRAMES, _LEAST_FRAMES = 4, 9, 2
_VIDEO_SIDE = 48


def frames_that_fit(draft: Draft, options: ImageOptions) -> tuple[Draft, int]:
    """An even choice of clean, trimmed frames, and the longer side that each will have."""
    side = _side(draft, options)
    kept = evenly(len(draft.frames), film.capacity(shrunk_size(draft.size, side)))
    frames, places = tuple(draft.frames[n] for n in kept), tuple(draft.places[n] for n in kept)
    if not (draft.opaque or subject_bounds(frames)):
        raise PrinterError("the frames that fit are all empty", "add a smaller --size")
    chosen = replace(draft, frames=frames, places=places, delays=summed_delays(draft.delays, kept))
    chosen = chosen.trimmed()  # The frames that were left out may have made the box larger.
    return chosen, _side_for(len(kept), chosen, side)


def sprite_of(draft: Draft) -> Sprite:
    line = min(color_counts(draft.stacked()), key=lambda color: (distance(color, BLACK), color))
    picture, frames = film.joined(draft.frames, draft.delays, line)
    note, total = f"{len(frames)} frames side by side", draft.frame_count
    if len(frames) < total:
        note = f"{len(frames)} of {total} frames, evenly chosen to fit {USUAL_SIDE}×{USUAL_SIDE}"
    return Sprite(pixels_of(picture), draft.well, (*draft.notes, note), frames)


def _side_for(count: int, draft: Draft, most: int) -> int:
    """The greatest longer side, up to `most`, at which `count` frames fit."""
    sides = range(min(most, draft.side), 0, -1)
    return next(side for side in sides if film.capacity(shrunk_size(draft.size, side)) >= count)


def _side(draft: Draft, options: ImageOptions) -> int:
    """The longer side of a frame: as asked, or as drawn, unless too few would then fit."""
    if options.size or options.exact:
        side, least = options.size or draft.side * draft.stride, _LEAST_FRAMES
    elif draft.style is Style.PIXELS and draft.side <= USUAL_SIDE:
        side, least = draft.side, _ART_FRAMES
    else:
        side, least = _VIDEO_SIDE, _VIDEO_FRAMES
    wanted = min(side, draft.side)
    side = _side_for(min(least, len(draft.frames)), draft, wanted)
    if side < wanted and options.exact and not options.size:
        cause = f"two frames of {draft.size_text()} do not fit in {USUAL_SIDE}×{USUAL_SIDE}"
        raise PrinterError(cause, "add --size or --crop, or leave out --exact")
    return side
