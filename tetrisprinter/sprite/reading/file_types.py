"""What a file's first bytes say that it is."""

import re
from pathlib import Path
from typing import BinaryIO, NamedTuple

HEAD_BYTES = 1024


class FileType(NamedTuple):
    name: str
    suffixes: str
    signature: bytes  # A pattern for the file's first bytes.
    export: str = ""  # For a type that cannot be read: what to do instead.


_TYPES = (
    FileType("PNG", ".png .apng", rb"\x89PNG"),
    FileType("GIF", ".gif", rb"GIF8"),
    FileType("BMP", ".bmp .dib", rb"BM.{12}[\x0c-\x7c]\0\0\0"),
    FileType("JPEG", ".jpg .jpeg .jpe .jfif", rb"\xff\xd8\xff"),
    FileType("WEBP", ".webp", rb"RIFF....WEBP"),
    FileType("TIFF", ".tif .tiff", rb"II[*+]\0|MM\0[*+]"),
    FileType("AVIF", ".avif", rb"....ftyp(....){0,8}avi[fs]"),
    FileType("HEIF", ".heic .heif .hif", rb"....ftyp(he[iv][cxms]|m[is]f1)"),
    FileType("ICO", ".ico", rb"\0\0\x01\0[^\0]\0"),
    FileType("ASEPRITE", ".aseprite .ase", rb"....\xe0\xa5"),
    FileType("a Piskel file", ".piskel", rb'\s*\{.{0,60}"piskel"\s*:', "export it as PNG or GIF"),
    FileType("an SVG drawing", ".svg .svgz", rb"[^\w<]*(<[?!][^>]*>\s*)*<svg", "export it as PNG"),
    FileType("a Photoshop file (PSD)", ".psd .psb", rb"8BPS", "export it as PNG"),
)
TGA = FileType("TGA", ".tga", b"")  # It has no signature, so it is what is left to try.
_OTHER_SUFFIXES = ".xcf .kra .ora .jxl .jp2 .pcx .dds .qoi .ppm .pgm .pbm .dng .icns"
# Of the formats that can be read, for a file dialog's filter.
PICTURE_SUFFIXES = " ".join(kind.suffixes for kind in (*_TYPES, TGA) if not kind.export).split()


def type_by_content(head: bytes) -> FileType | None:
    return next((kind for kind in _TYPES if re.match(kind.signature, head, re.DOTALL)), None)


def has_picture_suffix(path: Path) -> bool:
    known = " ".join([_OTHER_SUFFIXES, *(kind.suffixes for kind in (*_TYPES, TGA))])
    return path.suffix.lower() in known.split()


def is_lossy_webp(file: BinaryIO) -> bool:
    """Walk the chunks, past any color profile, to the first that holds pixels."""
    file.seek(12)
    while len(header := file.read(8)) == 8:
        name, size = header[:4], int.from_bytes(header[4:], "little")
        if name in (b"VP8 ", b"VP8L"):
            return name == b"VP8 "
        # A frame's own chunks follow 16 bytes that place it. Chunks are padded to even sizes.
        file.seek(16 if name == b"ANMF" else size + size % 2, 1)
    return False
