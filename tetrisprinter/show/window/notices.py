"""What the window tells its user, on the screen and on the terminal."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tetrisprinter import console
from tetrisprinter.errors import PrinterError


class Message(NamedTuple):
    """`subject`, a file's name, gets a line of its own, so that no length of it hides the text.

    A click on the message opens its `folder`, if it has one.
    """

    text: str
    subject: str = ""
    is_error: bool = False
    folder: Path | None = None


class Notices:
    def __init__(self) -> None:
        self.message: Message | None = None
        self.saved: list[Path] = []
        self._seconds_left = 0.0

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.dismiss()

    def dismiss(self) -> None:
        self.message = None

    def say(self, message: Message) -> None:
        """Show a message for as long as it takes to read."""
        self.message = message
        self._seconds_left = min(12, 2 + len(message.text + message.subject) / 14)

    def complain(self, error: PrinterError) -> None:
        console.complain(error)
        name = "" if error.file is None else str(error.file)
        if not name.startswith('"'):  # Words are quoted, and are no path.
            name = Path(name).name or name
        self.say(Message(sentence(error), name, is_error=True))

    def tell_saved(self, *paths: Path) -> None:
        with suppress(PrinterError):  # The screen says it too.
            console.result(*map(str, paths))
        self.saved += [path.absolute() for path in paths]
        folder, names = self.saved[-1].parent, " and ".join(path.name for path in paths)
        self.say(Message(f"Saved in {folder}. Click to open it.", names, folder=folder))


def without_flags(notes: Sequence[str]) -> str:
    """A note may name flags in brackets. The window has controls in their place."""
    return re.sub(r" \(--[^)]*\)", "", ", ".join(notes))


def sentence(error: PrinterError) -> str:
    text = f"{error.cause}; {error.remedy}."
    return text[0].upper() + text[1:]
