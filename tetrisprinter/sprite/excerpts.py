"""The part of a file that the options select, at a size that memory allows."""

from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from tetrisprinter.errors import PrinterError
from tetrisprinter.sprite import cleaning
from tetrisprinter.sprite.draft import Draft, stride_for
from tetrisprinter.sprite.margins import Bounds, close_in
from tetrisprinter.sprite.options import Crop, ImageOptions
from tetrisprinter.sprite.reading.decode import Decoder
from tetrisprinter.sprite.reading.timing import USUAL_DELAY, evenly, shown_delay, summed_delays
from tetrisprinter.sprite.sheets import Sheet

_STILL_PIXELS = 20 * 10**6
_MOST_FRAMES, _LEAST_FRAMES = 256, 9
_FRAME_PIXELS = 12 * 10**6  # Of all the frames that are kept.
_READ_FRAMES, _READ_PIXELS = 10_000, 400 * 10**6  # Frames come only in order, and take time.


class Excerpt(NamedTuple):
    draft: Draft
    corner: tuple[int, int]  # Where it starts in the file.

    def in_file(self, bounds: Bounds, margin: int = 0) -> Crop:
        (x, y), (width, height), stride = self.corner, self.draft.file_size, self.draft.stride
        left, top = (
            max(0, at + (n - margin) * stride) for at, n in ((x, bounds[0]), (y, bounds[1]))
        )
        right = min(width, x + (bounds[2] + margin) * stride)
        bottom = min(height, y + (bounds[3] + margin) * stride)
        return left, top, right - left, bottom - top

    def all_sprites(self, sheet: Sheet, first: int, margin: bool) -> Draft:
        """A sheet's sprites as the frames of an animation that starts at number `first`."""
        count = len(sheet)
        kept = _worth_keeping(count, sheet.largest_area)
        frames = sheet.frames([(index + first - 1) % count for index in kept], margin)
        delays = summed_delays([USUAL_DELAY] * count, kept)
        return replace(self.draft.having(frames), delays=delays, frame_count=count)


def of_frame(decoder: Decoder, options: ImageOptions) -> Excerpt:
    number = 1 if options.frame is None else options.frame
    image, lossy, profile, _ = decoder.frame(number)
    bounds = _bounds(image, options.crop)
    trims = image.mode == "RGBA" or not (options.exact or options.backdrop == "keep")
    if trims and not options.crop and _area(bounds) > _STILL_PIXELS:
        bounds, _ = close_in([image])
    part, stride = _part(image, bounds, _STILL_PIXELS)
    notes = (f"frame {number} of {decoder.frame_count}",) * (decoder.frame_count > 1)
    draft = Draft((part,), image.size, notes, lossy, profile, stride=stride)
    return Excerpt(_opened_up(draft, options), bounds[:2])


def of_animation(decoder: Decoder, options: ImageOptions) -> Excerpt:
    """An even selection of frames, from `options.frame` round to the one before it."""
    first = 1 if options.frame is None else options.frame
    image, lossy, profile, _ = decoder.frame(first)
    bounds, total = _bounds(image, options.crop), decoder.frame_count
    count = min(total, _READ_FRAMES, max(2, _READ_PIXELS // (image.width * image.height)))
    kept = _worth_keeping(count, _area(bounds))
    frames: list[Image.Image] = []
    delays, stride = [], 1
    for index in range(count):
        frame = decoder.frame((first - 1 + index) % total + 1)
        if frame.image.size != image.size:
            raise PrinterError("its pages differ in size", "leave out --animate")
        delays.append(shown_delay(frame.milliseconds))
        if len(frames) < len(kept) and index == kept[len(frames)]:
            part, stride = _part(frame.image, bounds, _FRAME_PIXELS // len(kept))
            frames.append(part)
    notes = (f"read only {count} of its {total} frames",) * (count < total)
    draft = Draft((), image.size, notes, lossy, profile, summed_delays(delays, kept), count, stride)
    return Excerpt(_opened_up(draft.having(frames), options), bounds[:2])


def _opened_up(draft: Draft, options: ImageOptions) -> Draft:
    """With all that stands for transparency made so."""
    backdrop = "keep" if options.exact else options.backdrop
    draft = cleaning.with_hard_alpha(draft, keep_shadow=backdrop == "keep")
    return cleaning.without_checkerboard(draft, backdrop)


def _bounds(image: Image.Image, crop: Crop | None) -> Bounds:
    x, y, width, height = crop or (0, 0, *image.size)
    if not (0 <= x < x + width <= image.width and 0 <= y < y + height <= image.height):
        size = f"{image.width}×{image.height}"
        cause = f"the crop {x},{y},{width},{height} is not within the {size} image"
        raise PrinterError(cause, "give X,Y,W,H of a box inside it, counting from 0,0")
    return x, y, x + width, y + height


def _part(image: Image.Image, bounds: Bounds, most_pixels: int) -> tuple[Image.Image, int]:
    """Crop and thin out in one step, with no large copy between. Also return the stride."""
    left, top, right, bottom = bounds
    stride = stride_for(_area(bounds), most_pixels)
    if stride == 1:
        return image if bounds == (0, 0, *image.size) else image.crop(bounds), 1
    size = -(-(right - left) // stride), -(-(bottom - top) // stride)
    return image.resize(size, Image.Resampling.NEAREST, bounds), stride


def _worth_keeping(count: int, area: int) -> list[int]:
    """As many frames as could ever print, and as memory allows."""
    return evenly(count, min(_MOST_FRAMES, max(_LEAST_FRAMES, _FRAME_PIXELS // area)))


def _area(bounds: Bounds) -> int:
    left, top, right, bottom = bounds
    return (right - left) * (bottom - top)
