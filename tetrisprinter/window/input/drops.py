"""Reading events, and making sense of what is dropped on the window."""

import os
import platform
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

import pygame
from pygame.event import Event

from tetrisprinter.printing.sources import Source, Words, sources_of
from tetrisprinter.system.errors import PrinterError
from tetrisprinter.system.files import same_file

_LINK = re.compile(r"(https?|ftp|blob|data):\S", re.IGNORECASE)
_ECHO_SECONDS = 2.0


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


def dropped_sources(events: Sequence[Event], seconds_open: float) -> list[Source]:
    """What was dropped among one frame's events. A link is a PrinterError."""
    names = [event.file for event in events if event.type == pygame.DROPFILE]
    if sys.platform == "darwin" and seconds_open < _ECHO_SECONDS and names:
        # macOS hands the command line's files to a new window again, as a drop.
        names = [name for name in names if not any(same_file(name, old) for old in sys.argv)]
        if not names:
            return []
    if paths := [_path_of(name) for name in names if name and not _LINK.match(name)]:
        return list(sources_of(paths))
    text = "\n".join(event.text for event in events if event.type == pygame.DROPTEXT)
    if text.strip():
        return sources_in(text)
    # On X11 a browser's link arrives as the end of a drop with nothing in it.
    if names or any(event.type == pygame.DROPCOMPLETE for event in events):
        raise _link_refused()
    return []


def sources_in(text: str) -> list[Source]:
    """The files that a dropped or pasted text names, or else its words."""
    if paths := paths_in(text):
        return list(sources_of(paths))
    if _LINK.match(text.strip()):
        raise _link_refused()
    return [Words("\n".join(text.strip().splitlines()))]


def paths_in(text: str) -> list[Path]:
    """File managers copy a file as its path or its URI, one to a line."""
    lines = (line.strip().strip('"') for line in text.splitlines())
    return [
        _path_of(line)
        for line in lines
        if line.startswith("file:/") or (Path(line).is_absolute() and os.path.lexists(line))
    ]


def _link_refused() -> PrinterError:
    return PrinterError("that is a link, not a file", "save the image first, or copy and paste it")


def _path_of(name: str) -> Path:
    if not name.startswith("file:"):
        return Path(name)
    # Any host but this machine is a server, whose share is //host/share. A drive needs no slash.
    here = f"//(localhost|{re.escape(platform.node())})?(?=/)"
    path = unquote(name, errors="surrogateescape")
    return Path(re.sub(f"^file:({here})?(/+(?=[a-z]:))?", "", path, flags=re.IGNORECASE))
