"""Reading events, and making sense of what is dropped on the window."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pygame
from pygame.event import Event

from tetrisprinter.errors import PrinterError

_LINK = re.compile(r"(https?|ftp|blob|data):", re.IGNORECASE)


def pending_events() -> Iterator[Event]:
    """Take events one at a time, so that one which pygame cannot decode takes no other with it."""
    while True:
        try:
            event = pygame.event.poll()
        except (SystemError, UnicodeDecodeError) as error:
            # A dropped name that is not UTF-8. The event is lost, but the error holds its bytes.
            cause = error.__cause__ or error
            if not isinstance(cause, UnicodeDecodeError):
                raise
            event = Event(pygame.DROPFILE, file=os.fsdecode(cause.object))
        if event.type == pygame.NOEVENT:
            return
        yield event


def dropped_files(events: Sequence[Event]) -> list[Path]:
    """The files dropped among one frame's events. A drop of anything else is a PrinterError."""
    names = [event.file for event in events if event.type == pygame.DROPFILE]
    texts = [event.text for event in events if event.type == pygame.DROPTEXT]
    lines = [line.strip() for text in texts for line in text.splitlines()]
    names += [line for line in lines if line.startswith("file:") or os.path.isabs(line)]  # noqa: PTH117
    paths = [_path_of(name) for name in names if name and not _LINK.match(name)]
    # On X11 a browser's link arrives as the end of a drop with nothing in it.
    if not paths and (names or texts or any(e.type == pygame.DROPCOMPLETE for e in events)):
        raise PrinterError(
            "that is a link or text, not a file", "save the image first, then drop the file"
        )
    return paths


def _path_of(name: str) -> Path:
    return Path(url2pathname(urlsplit(name).path) if name.startswith("file:") else name)
