"""File → one upright frame in 8-bit RGB or RGBA, whatever the file's format and depth."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, NamedTuple

from PIL import Image, ImageChops, ImageFile, UnidentifiedImageError

from tetrisprinter.errors import PrinterError
from tetrisprinter.files import PathLike, open_input

MAX_MEGAPIXELS = 100

# TGA has no signature, so it is tried last.
_FORMATS = ("PNG", "GIF", "BMP", "JPEG", "WEBP", "TIFF", "ICO", "TGA")
_SIGNATURES = (b"\x89PNG", b"GIF8", b"\xff\xd8\xff", b"II*\0", b"MM\0*")
_PNG_DEPTH_OFFSET = 24
_EXIF_ORIENTATION = 0x0112
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class Decoded(NamedTuple):
    """A frame, the number of frames in its file, and whether compression blurred its colors."""

    image: Image.Image
    frames: int
    lossy: bool


def decode(path: PathLike, frame: int = 1) -> Decoded:
    """Read one frame, counting from 1. The content decides the format, not the name."""
    with open_input(path) as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Pillow warns of odd metadata and of large images.
        head = b""
        try:
            head = file.read(64)
            with _muted_stderr() if head.startswith((b"II", b"MM")) else nullcontext():
                return _read(file, head, frame)
        except PrinterError:
            raise
        except Image.DecompressionBombError:
            raise _too_large("the image is") from None
        except MemoryError:
            raise PrinterError("the image does not fit in memory", "save a smaller copy") from None
        except Exception as error:  # Decoders raise a dozen kinds of error on damaged data.
            claimed = head.startswith(_SIGNATURES) or head[8:12] == b"WEBP"
            if isinstance(error, UnidentifiedImageError) and not claimed:
                remedy = "save it as PNG, GIF, BMP, WebP, JPEG, TGA, ICO or TIFF"
                raise PrinterError("this is not an image that can be read", remedy) from None
            cause = "the image is cut off or damaged"
            raise PrinterError(cause, "save or download it again") from None


def looks_like_image(path: PathLike) -> bool:
    """False only for a file that is plainly no picture, by both its name and its first bytes."""
    if Path(path).suffix.lower() in Image.registered_extensions():
        return True
    try:
        with open_input(path) as file:
            return file.read(64).startswith(_SIGNATURES)
    except PrinterError:
        return False


def _read(file: BinaryIO, head: bytes, frame: int) -> Decoded:
    source = Image.open(file, formats=_FORMATS)
    _check_size(source)
    # An APNG may open with a still that is no part of its animation. A camera's JPEG may carry
    # a preview or a depth map, which is no frame either.
    skipped = int(bool(source.info.get("default_image")))
    frames = 1 if source.format == "MPO" else getattr(source, "n_frames", 1) - skipped
    if not 1 <= frame <= frames:
        remedy = f"choose a frame from 1 to {frames}" if frames > 1 else "leave out --frame"
        raise PrinterError(f"there is no frame {frame}: the image has {frames}", remedy)
    if frame + skipped > 1:
        source.seek(frame + skipped - 1)
        _check_size(source)
    image = _true_colors(source, file, head)
    if (turn := _UPRIGHT.get(_orientation(source))) is not None:
        image = image.transpose(turn)
    return Decoded(image, frames, _is_lossy(source, file))


def _check_size(source: Image.Image) -> None:
    if source.width * source.height > MAX_MEGAPIXELS * 10**6:
        raise _too_large(f"the image is {source.width}×{source.height},")


def _too_large(subject: str) -> PrinterError:
    cause = f"{subject} past the limit of {MAX_MEGAPIXELS} megapixels"
    return PrinterError(cause, "save a smaller copy")


def _true_colors(source: ImageFile.ImageFile, file: BinaryIO, head: bytes) -> Image.Image:
    """Convert to RGB or RGBA, mending the cases in which Pillow's own conversion loses data."""
    key = source.info.get("transparency")
    if source.mode.startswith(("I", "F")):
        return _deep_gray(source, key)
    if source.format == "PNG" and key is not None:
        depth = head[_PNG_DEPTH_OFFSET]
        if source.mode == "RGB" and depth == 16:
            return _keyed_deep_color(source, file, key)
        if source.mode == "L" and depth < 8 and key < 2**depth:  # The key is left unscaled.
            source.info["transparency"] = key * 255 // (2**depth - 1)
    if source.format == "BMP" and _raw_mode(source) == "BGRX":
        return _with_spare_byte_as_alpha(source, file)
    source.load()
    if source.format == "TGA" and source.mode == "RGBA" and source.getbbox() is None:
        return source.convert("RGB")  # Some writers leave an unused alpha channel at zero.
    mode = "RGBA" if source.has_transparency_data else "RGB"
    return source if source.mode == mode else source.convert(mode)


def _deep_gray(source: Image.Image, key: int | None) -> Image.Image:
    import numpy as np

    values = np.asarray(source)
    if source.mode == "F":
        levels = np.nan_to_num(values) * (255 if np.nanmax(values) <= 1 else 1) + 0.5
    else:
        bits = 16 if source.mode.startswith("I;16") else max(8, int(values.max()).bit_length())
        levels = values * (255 / (2**bits - 1)) + 0.5
    gray = Image.fromarray(levels.clip(0, 255).astype(np.uint8))
    if key is None:
        return gray.convert("RGB")
    return Image.merge("RGBA", (gray, gray, gray, Image.fromarray(values != key).convert("L")))


def _keyed_deep_color(source: Image.Image, file: BinaryIO, key: tuple[int, ...]) -> Image.Image:
    """Pillow keeps only high bytes, but a 16-bit transparent color must match in full."""
    high = source.split()
    low = _decode_as(file, "RGB;16L").split()
    alpha = Image.new("L", source.size)
    for band, byte in zip(high + low, [v >> 8 for v in key] + [v & 255 for v in key], strict=True):
        alpha = ImageChops.lighter(alpha, band.point([255 * (v != byte) for v in range(256)]))
    return Image.merge("RGBA", (*high, alpha))


def _with_spare_byte_as_alpha(source: Image.Image, file: BinaryIO) -> Image.Image:
    """Many editors keep alpha in the fourth byte of a BMP pixel without declaring it."""
    source.load()
    spare = _decode_as(file, "XBGR").getchannel("R")
    if any(spare.histogram()[128:]):
        return Image.merge("RGBA", (*source.split(), spare))
    return source


def _raw_mode(source: ImageFile.ImageFile) -> object:
    arguments = source.tile[0].args
    return arguments[0] if isinstance(arguments, tuple) else arguments


def _decode_as(file: BinaryIO, raw_mode: str) -> Image.Image:
    """Decode the file again, picking other bytes out of each pixel."""
    again = Image.open(file, formats=_FORMATS)
    tile = again.tile[0]
    arguments = (raw_mode, *tile.args[1:]) if isinstance(tile.args, tuple) else raw_mode
    again.tile = [tile._replace(args=arguments)]
    again.load()
    return again


def _orientation(source: Image.Image) -> int:
    try:
        return int(source.getexif().get(_EXIF_ORIENTATION, 1))
    except Exception:  # Damaged metadata is no reason to refuse sound pixels.
        return 1


def _is_lossy(source: Image.Image, file: BinaryIO) -> bool:
    if source.format == "WEBP":
        file.seek(0)
        return b"VP8L" not in file.read(1 << 16)
    return source.format in ("JPEG", "MPO") or "jpeg" in str(source.info.get("compression"))


@contextmanager
def _muted_stderr() -> Iterator[None]:
    """libtiff prints its own complaints, which would bury our one line."""
    if sys.stderr is None:  # A program without a console.
        yield
        return
    sys.stderr.flush()
    saved = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
