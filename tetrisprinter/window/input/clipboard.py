"""Copied files, images and words."""

import io
import subprocess
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pygame
from PIL import Image, ImageGrab, UnidentifiedImageError

from tetrisprinter.printing.sources import PastedImage, Source, sources_of
from tetrisprinter.system.errors import PrinterError
from tetrisprinter.window.input.drops import paths_in, sources_in

_TEXT = "text/plain;charset=utf-8"
_FINDER_FILE = ("osascript", "-e", "POSIX path of (the clipboard as «class furl»)")


def copied_text() -> str:
    """Call it on the window's own thread, as SDL requires."""
    with _scrap():
        return (pygame.scrap.get(_TEXT) or b"").decode(_encoding(), "replace").partition("\0")[0]
    return ""


def copy_text(text: str) -> None:
    with _scrap():
        pygame.scrap.put(_TEXT, f"{text}\0".encode(_encoding(), "replace"))


def _encoding() -> str:
    """On Windows, pygame hands over the system's own UTF-16, whatever the type's name says."""
    return "utf-16-le" if sys.platform == "win32" else "utf-8"


def copied_sources(text: str) -> list[Source]:
    """Copied files come first, then an image, then the copied `text`. This may take a while."""
    if paths := paths_in(text) or _copied_in_finder():
        return list(sources_of(paths))
    try:
        if isinstance(copied := ImageGrab.grabclipboard(), Image.Image):
            copied.load()
    except NotImplementedError:
        if not text.strip():
            remedy = "install xclip, or wl-clipboard on Wayland"
            raise PrinterError("pasting an image needs a clipboard program", remedy) from None
        copied = None
    except (UnidentifiedImageError, ChildProcessError):  # What is there is no image.
        copied = None
    except Image.DecompressionBombError:
        raise PrinterError("the copied image is too large", "copy a smaller one") from None
    except (OSError, SyntaxError, ValueError):  # Pillow's errors for a broken file.
        raise PrinterError("the copied image is cut off or damaged", "copy it again") from None
    if isinstance(copied, list):
        return list(sources_of(map(Path, copied)))
    if copied:
        if copied.mode == "RGBA" and copied.getbbox() is None:  # Windows leaves alpha at zero.
            copied = copied.convert("RGB")
        copied.save(file := io.BytesIO(), "PNG", compress_level=1)
        return [PastedImage(file.getvalue())]
    if not text.strip():
        raise PrinterError("there is nothing to paste", "copy an image, a file or some words")
    return sources_in(text)


def _copied_in_finder() -> list[Path]:
    """As text, macOS gives only a copied file's name, and as an image only its icon."""
    if sys.platform != "darwin":
        return []
    return paths_in(subprocess.run(_FINDER_FILE, capture_output=True, text=True).stdout)


@contextmanager
def _scrap() -> Iterator[None]:
    """pygame-ce warns that it has newer calls, which pygame lacks."""
    with warnings.catch_warnings(), suppress(pygame.error):
        warnings.simplefilter("ignore", DeprecationWarning)
        pygame.scrap.init()
        yield
