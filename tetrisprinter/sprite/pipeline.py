"""The steps from a file to a sprite, in order.

A small sprite with transparency needs only Pillow. The steps that need numpy are imported where
they are taken, because numpy takes longer to load than such a sprite takes to read.
"""

from PIL import Image

from tetrisprinter.errors import PrinterError
from tetrisprinter.files import PathLike
from tetrisprinter.game import Color
from tetrisprinter.sprite.decode import decode
from tetrisprinter.sprite.margins import NOISE, close_in
from tetrisprinter.sprite.model import MAX_SIDE, Sprite
from tetrisprinter.sprite.options import ImageOptions
from tetrisprinter.sprite.palette import color_counts, gap, name_of, recolored, stray_shades

NEVER_UPSCALED = 32  # An image with no longer side is taken to be one-to-one.
PHOTO_SIDE, PHOTO_COLORS = 48, 16

_FEW_COLORS = 64


def prepare(path: PathLike, options: ImageOptions) -> Sprite:
    draft = _Draft(path, options.frame)
    if options.crop:
        draft.crop(*options.crop)
    draft.harden_alpha()
    if not options.exact:
        draft.clean()
    draft.trim()
    if draft.side > MAX_SIDE and options.exact and not options.size:
        cause = f"the image is {_size(draft.image)}, past the limit of {MAX_SIDE} a side"
        raise PrinterError(cause, "leave out --exact, or add --size or --crop")
    side = options.size or (PHOTO_SIDE if draft.side > MAX_SIDE else MAX_SIDE)
    if draft.side > side:
        draft.shrink(side, options.colors or PHOTO_COLORS, options.background)
    elif options.colors:
        draft.limit_colors(options.colors, options.background)
    if options.background:
        draft.leave_to_well(options.background)
    return draft.sprite(options.background)


class _Draft:
    """An image on its way to being a sprite, and notes on what was done to it."""

    def __init__(self, path: PathLike, frame: int | None) -> None:
        number = 1 if frame is None else frame
        self.image, frames, self.lossy = decode(path, number)
        self.notes = [f"frame {number} of {frames}"] if frames > 1 else []
        self.slack = 0  # How far a channel may now be from the value that the artist chose.

    @property
    def side(self) -> int:
        return max(self.image.size)

    @property
    def opaque(self) -> bool:
        return self.image.mode == "RGB"

    def crop(self, x: int, y: int, width: int, height: int) -> None:
        right, bottom = x + width, y + height
        if not (0 <= x < right <= self.image.width and 0 <= y < bottom <= self.image.height):
            cause = f"the crop {x},{y},{width},{height} is not within the {_size(self.image)} image"
            raise PrinterError(cause, "give X,Y,W,H of a box inside it, counting from 0,0")
        self.image = self.image.crop((x, y, right, bottom))

    def harden_alpha(self) -> None:
        """Leave RGB if nothing is transparent, and else RGBA with nothing hidden in it."""
        if self.opaque:
            return
        clear = self.image.getchannel("A").point([255] * 128 + [0] * 128)
        if clear.getbbox() is None:
            self.image = self.image.convert("RGB")
            return
        self.image.putalpha(255)
        self.image.paste((0, 0, 0, 0), mask=clear)
        if self.image.getbbox() is None:
            raise PrinterError("the image is wholly transparent", "choose one with visible pixels")

    def trim(self) -> None:
        if not self.opaque and (box := self.image.getbbox()) != (0, 0, *self.image.size):
            self.image = self.image.crop(box)

    def clean(self) -> None:
        """Undo upscaling, then settle the colors, then remove the backdrop."""
        whole, notes = self.image, list(self.notes)
        is_art, unscaled = True, False
        if self.side > NEVER_UPSCALED:
            self.image, subject_side = close_in(self.image)
            unscaled = self._undo_upscaling(printable=subject_side <= MAX_SIDE)
            is_art = unscaled or subject_side <= MAX_SIDE
        if is_art:
            self._settle_colors()
        kept_backdrop = self.opaque and not self._remove_backdrop(is_art)
        if kept_backdrop and not unscaled and self.image.size != whole.size:
            self.image, self.notes = whole, notes  # Those margins were part of the picture.

    def _undo_upscaling(self, printable: bool) -> bool:
        from tetrisprinter.sprite import blurred, grid

        found = grid.unscale(self.image, printable)
        # Blur breeds colors, and the steps of a soft edge can pass for a fine, crisp grid.
        in_doubt = found.scale < 2 if found else not printable
        many_colors = self.image.getcolors(_FEW_COLORS) is None
        soft = blurred.unscale(self.image) if in_doubt or many_colors else None
        if soft and (found is None or soft.scale > 1.5 * found.scale):
            found, self.lossy = soft, True
        if found:
            self.image = found.image
            self.notes.append(f"scaled down {round(found.scale, 1):g}×")
        return found is not None

    def _settle_colors(self) -> None:
        self.slack = NOISE if self.lossy else 1
        if self.lossy:
            from tetrisprinter.sprite.denoise import denoised

            before, self.image = len(color_counts(self.image)), denoised(self.image)
            if len(color_counts(self.image)) < before:
                self.notes.append("evened out the colors")
        elif strays := stray_shades(color_counts(self.image)):
            self.image = recolored(self.image, strays)
            self.notes.append(f"merged {_counted(len(strays), 'stray shade')}")

    def _remove_backdrop(self, is_art: bool) -> bool:
        from tetrisprinter.sprite import backdrop

        found = backdrop.of_art(self.image, self.slack) if is_art else backdrop.of_photo(self.image)
        if found:
            self.image.putalpha(found.alpha)
            self.notes.append(f"removed the {name_of(found.color)} backdrop")
        return found is not None

    def shrink(self, side: int, colors: int, background: Color | None) -> None:
        from tetrisprinter.sprite.reduce import in_colors, shrunk

        source = self.image
        own = color_counts(source, colors)  # Flat art keeps its own colors, and gains no blends.
        self.image = shrunk(source, side, sharpen=not own)
        self.trim()
        self.notes.append(f"shrank from {_size(source)} to {_size(self.image)}")
        if own:
            self.image = in_colors(self.image, list(own))
        else:
            self.limit_colors(colors, background)

    def limit_colors(self, colors: int, background: Color | None) -> None:
        from tetrisprinter.sprite.reduce import best_colors, in_colors

        if len(color_counts(self.image).keys() - {background}) > colors:
            self.image = in_colors(self.image, best_colors(self.image, colors, background))
            left = len(color_counts(self.image).keys() - {background})
            self.notes.append(f"reduced to {_counted(left, 'color')}")
            self.slack = 0

    def leave_to_well(self, background: Color) -> None:
        colors = color_counts(self.image)
        nearest = min(colors, key=lambda color: gap(color, background))
        if gap(nearest, background) > self.slack:
            return
        if len(colors) == 1:
            cause = "the whole image has the background's color"
            raise PrinterError(cause, "choose another --background")
        self.image = recolored(self.image.convert("RGBA"), {nearest: None})
        self.trim()
        self.notes.append(f"left {name_of(background)} to the well")

    def sprite(self, background: Color | None) -> Sprite:
        data, width = self.image.convert("RGBA").tobytes(), self.image.width
        channels = zip(data[0::4], data[1::4], data[2::4], data[3::4], strict=True)
        flat = [(red, green, blue) if alpha else None for red, green, blue, alpha in channels]
        rows = tuple(tuple(flat[start : start + width]) for start in range(0, len(flat), width))
        return Sprite(rows, background, tuple(self.notes))


def _size(image: Image.Image) -> str:
    return f"{image.width}×{image.height}"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
