"""What the window tells its user, on the screen and on the terminal."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tetrisprinter.printing.outputs import SavedFile
from tetrisprinter.system import console
from tetrisprinter.system.errors import PrinterError


class Message(NamedTuple):
    """`subject`, a file's name, gets a line of its own, so that no length of it hides the text.

    A click on the message opens its `folder`, if it has one.
    """

    text: str
    subject: str
    is_error: bool
    folder: Path | None


class Notices:
    def __init__(self) -> None:
        self.message: Message | None = None
        self.saved: list[SavedFile] = []
        self._seconds_left = 0.0

    @property
    def shows_error(self) -> bool:
        return bool(self.message and self.message.is_error)

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.dismiss()

    def dismiss(self) -> None:
        self.message = None

    def say(
        self, text: str, subject: str = "", *, is_error: bool = False, folder: Path | None = None
    ) -> None:
        """Show a message for as long as it takes to read."""
        self.message = Message(text, subject, is_error, folder)
        self._seconds_left = min(12, 2 + len(text + subject) / 14)

    def complain(self, error: PrinterError) -> None:
        console.complain(error)
        name = "" if error.file is None else str(error.file)
        if not name.startswith('"'):  # Words are quoted, and are no path.
            name = Path(name).name or name
        self.say(sentence(error), name, is_error=True)

    @contextmanager
    def complaining(self) -> Iterator[None]:
        try:
            yield
        except PrinterError as error:
            self.complain(error)

    def introduce(self, title: str, notes: Sequence[str], frames: int) -> None:
        """Say what was done to a picture, and how many `frames` it could have printed."""
        sentences = [f"{without_flags(notes)}. Press A to adjust."] if notes else []
        sentences += [f"Press L to print all {frames}, animated."] * (frames > 1)
        if sentences and not self.shows_error:
            self.say(" ".join(sentences), title)

    def tell_saved(self, *files: SavedFile) -> None:
        with suppress(PrinterError):  # The screen says it too.
            console.result(*(str(file.path) for file in files))
        self.saved += [file._replace(path=file.path.absolute()) for file in files]
        folder = self.saved[-1].path.parent
        names = " and ".join(f"{path.name} ({figures})" for path, figures in files)
        self.say(f"Saved in {folder}. Click to open it.", names, folder=folder)


def without_flags(notes: Sequence[str]) -> str:
    """A note may name flags in brackets. The window has controls in their place."""
    return re.sub(r" \(--[^)]*\)", "", ", ".join(notes))


def sentence(error: PrinterError) -> str:
    text = f"{error.cause}; {error.remedy}."
    return text[0].upper() + text[1:]
