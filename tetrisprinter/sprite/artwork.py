"""An image file, decoded once, from which sprites are made under any options.

    excerpt   the frame or frames, cropped, with hard alpha and no checkerboard
    subject   the excerpt, or the sprites that are wanted from it if it is a sheet
    art       with no gradient or shadow, at one pixel a cell, in the artist's colors
    clean     with no flat backdrop
    sprite    in the size and colors that were asked for; frames side by side

The results of the costly steps are kept, so a changed option costs only the steps after it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from PIL import Image

from tetrisprinter.errors import PrinterError
from tetrisprinter.files import PathLike
from tetrisprinter.sprite import cleaning
from tetrisprinter.sprite.cache import Cache
from tetrisprinter.sprite.draft import Draft
from tetrisprinter.sprite.excerpts import Excerpt, of_animation, of_frame
from tetrisprinter.sprite.fitting import fitted, wanted_side
from tetrisprinter.sprite.fitting.animation import animated_sprite
from tetrisprinter.sprite.model import Sprite
from tetrisprinter.sprite.options import Crop, ImageOptions
from tetrisprinter.sprite.reading.decode import Decoder, no_such_frame
from tetrisprinter.sprite.reading.profiles import to_srgb
from tetrisprinter.sprite.rgba import pixels_of
from tetrisprinter.sprite.sheets import Sheet, find_sheet

WHOLE_SHEET_SIDE = 64  # A sheet with no longer side prints whole, unless a sprite is asked for.


class Artwork:
    """For use from one thread at a time. `file` is a path, or the bytes of a pasted file."""

    def __init__(self, file: PathLike | bytes) -> None:
        self._name = None if isinstance(file, bytes) else file
        with self._named_errors():
            self._decoder = Decoder(file)
        self.size: tuple[int, int] = self._decoder.frame(1).image.size
        self.frame_count = self._decoder.frame_count
        self._excerpts: Cache[Excerpt] = Cache(lambda excerpt: excerpt.draft.area)
        self._sheets: Cache[Sheet | None] = Cache(lambda sheet: sheet.area if sheet else 0)
        self._drafts: Cache[Draft] = Cache(lambda draft: draft.area)

    def thumbnail(self, side: int, frame: int = 1) -> Image.Image:
        """The upright, uncleaned frame as RGBA, shrunk if need be to `side` pixels."""
        with self._named_errors():
            image, _, profile, _ = self._decoder.frame(frame)
        small = Draft((image,), image.size).thinned(16 * side**2).frames[0].convert("RGBA")
        longest = max(image.size)
        if longest > side:
            width, height = (max(1, round(length * side / longest)) for length in image.size)
            small = small.resize((width, height), Image.Resampling.BOX)
        return to_srgb(small, profile) if profile else small

    def sheet_sprites(self) -> tuple[Crop, ...]:
        """The boxes of a sheet's sprites in reading order. Any other picture has none."""
        options = ImageOptions()
        try:
            sheet = self._sheet(options)
        except PrinterError:  # It is wholly transparent, as `sprite` will say.
            return ()
        return tuple(map(self._excerpt(options).in_file, sheet.bounds())) if sheet else ()

    def sprite(self, options: ImageOptions) -> Sprite:
        """The sprite that the file stands for, or PrinterError."""
        options.check()
        source = replace(options, size=None, colors=None, background=None)
        with self._named_errors():
            draft = self._drafts.get(source, lambda: self._clean(source))
            if len(draft.frames) > 1:
                return animated_sprite(draft, options)
            draft = fitted(draft, wanted_side(draft, options), options)
        notes = draft.notes + ("it has no frames to animate",) * options.animate
        return Sprite(pixels_of(draft.frames[0]), options.background, notes)

    def _clean(self, options: ImageOptions) -> Draft:
        draft = self._subject(options)
        if options.exact:
            return draft.trimmed()
        if options.backdrop != "keep":
            art = self._art(draft, options, whole=False)
            clean = cleaning.without_flat_backdrop(art, options.backdrop)
            if not clean.opaque or not clean.closed_in:
                return clean.trimmed()
        # With no backdrop to remove, the margins are part of the picture.
        return self._art(draft, options, whole=True).trimmed()

    def _art(self, draft: Draft, options: ImageOptions, whole: bool) -> Draft:
        shaded = cleaning.without_shading(draft, options.backdrop)
        return cleaning.as_drawn(shaded, whole)

    def _subject(self, options: ImageOptions) -> Draft:
        """The excerpt, or the sprites of it that are wanted."""
        excerpt = self._excerpt(options)
        asked = options.animate or options.frame is not None
        by_default = max(self.size) > WHOLE_SHEET_SIDE and not (options.crop or options.exact)
        if self.frame_count > 1 or not (asked or by_default):
            return excerpt.draft
        sheet = self._sheet(options)
        number, count = 1 if options.frame is None else options.frame, len(sheet) if sheet else 1
        if not 1 <= number <= count:
            raise no_such_frame(number, count, "sheet" if sheet else "image")
        if sheet is None:
            return excerpt.draft
        margin = not options.exact and options.backdrop != "keep"
        if options.animate:
            return excerpt.all_sprites(sheet, number, margin)
        note = f"sprite {number} of {count} in a sheet"
        if options.frame is None:
            note += " (--frame N picks another, and --animate prints them all)"
        if excerpt.draft.stride > 1:  # The excerpt has lost pixels that the file still has.
            crop = excerpt.in_file(sheet.bounds()[number - 1], margin=2)
            return self._excerpt(replace(options, crop=crop)).draft.noted(note)
        return excerpt.draft.having(sheet.frames([number - 1], margin), note)

    def _excerpt(self, options: ImageOptions) -> Excerpt:
        if self.frame_count == 1:
            options = replace(options, frame=None, animate=False)
        make = of_animation if options.animate else of_frame
        return self._excerpts.get(options, lambda: make(self._decoder, options))

    def _sheet(self, options: ImageOptions) -> Sheet | None:
        if self.frame_count > 1:
            return None
        draft = self._excerpt(options).draft
        key = replace(options, frame=None, animate=False)
        return self._sheets.get(key, lambda: find_sheet(draft.frames[0], draft.lossy))

    @contextmanager
    def _named_errors(self) -> Iterator[None]:
        try:
            yield
        except PrinterError as error:
            raise error.about(self._name) from None
