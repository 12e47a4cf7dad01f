"""Words under a picture. The picture stands on a plaque, so no row between them is blank.

   ####
   ####        The plaque is at least as wide as the picture. It is filled, so the words
##########     read well whatever the color of the well.
# HELLO  #
##########
"""

from dataclasses import replace

from tetrisprinter.game import Pixels
from tetrisprinter.sprite.model import ALL_ROOM, USUAL_SIDE, Room, Sprite
from tetrisprinter.sprite.reading.timing import evenly, summed_delays
from tetrisprinter.system.errors import PrinterError
from tetrisprinter.system.files import PathLike
from tetrisprinter.words.border import PLAQUES
from tetrisprinter.words.inks import inks_from, named_inks
from tetrisprinter.words.setting import Text


def captioned(
    sprite: Sprite,
    words: str,
    *,
    font: PathLike | None = None,
    color: str | None = None,
    room: Room = ALL_ROOM,
) -> Sprite:
    """The sprite over its words, which take the picture's colors unless `color` names others.

    An animation gets one caption, under its whole film.
    """
    sprite = sprite.trimmed()
    inks = named_inks(color) if color else inks_from(sprite.palette)
    width, height, more_room = room
    text = Text(words, font)
    # A font's largest sizes would dwarf the picture.
    text.faces[0] = text.faces[0][len(text.faces[0]) // 2 :]

    def plaque_within(rows: int) -> Pixels | None:
        usual = min(width, max(USUAL_SIDE, sprite.width)), min(rows, USUAL_SIDE)
        plaques = (
            text.set_within(box, PLAQUES, inks, sprite.width) for box in (usual, (width, rows))
        )
        return next(filter(None, plaques), None)

    if sprite.width <= width and (plaque := plaque_within(height - sprite.height)):
        return _standing(sprite, plaque)
    most_rows = height - min(sprite.height, height // 4)  # The picture keeps a fair share.
    if (plaque := plaque_within(most_rows)) is None:
        error = text.too_large((width, most_rows), more_room)
        raise PrinterError(f"in the caption, {error.cause}", error.remedy)
    if sprite.width <= width and (shorter := _with_fewer_frames(sprite, height - len(plaque))):
        return _standing(shorter, plaque)
    cause = f"the picture is {sprite.width}×{sprite.height}, which leaves no room for the caption"
    remedy = f"shrink it with --size {min(width, height - len(plaque))}"
    if sprite.frames:
        remedy = "leave out --animate"
    elif sprite.width <= width and text.fits(text.words[0], (width, height - sprite.height)):
        remedy += ", or shorten the caption"
    raise PrinterError(cause, remedy)


def _standing(sprite: Sprite, plaque: Pixels) -> Sprite:
    left, odd = divmod(len(plaque[0]) - sprite.width, 2)
    rows = ((None,) * left + row + (None,) * (left + odd) for row in sprite.pixels)
    frames = tuple(frame._replace(left=frame.left + left) for frame in sprite.frames)
    return replace(sprite, pixels=(*rows, *plaque), frames=frames)


def _with_fewer_frames(sprite: Sprite, height: int) -> Sprite | None:
    """A film cut to `height` rows, with an even choice of its frames in the windows left."""
    frames = sprite.frames
    rim = frames[0].top if frames else 0
    windows = [frame for frame in frames if frame.top + frame.height + rim <= height]
    if len(windows) < 2:
        return None
    kept = evenly(len(frames), len(windows))
    rows = [list(row) for row in sprite.pixels[: windows[-1].top + windows[-1].height + rim]]
    for window, index in zip(windows, kept, strict=True):
        left, top, across, down, _ = frames[index]
        for y, row in enumerate(sprite.pixels[top : top + down], window.top):
            rows[y][window.left : window.left + across] = row[left : left + across]
    delays = summed_delays([frame.milliseconds for frame in frames], kept)
    timed = (w._replace(milliseconds=delay) for w, delay in zip(windows, delays, strict=True))
    notes = (*sprite.notes, f"left {len(kept)} frames to make room for the caption")
    return replace(sprite, pixels=tuple(map(tuple, rows)), notes=notes, frames=tuple(timed))
