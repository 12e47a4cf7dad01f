"""What the window tells its user, on the screen and on the terminal.

The engine's messages name flags. On the screen, each is the name of its control: see `label_of`.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tetrisprinter.printing.outputs import SavedFile
from tetrisprinter.system import console
from tetrisprinter.system.errors import PrinterError
from tetrisprinter.window.playlist import Item

FLAG = re.compile(r"(?<![^\s(])--([a-z][a-z-]*)")
_LABELS = {
    "dealt": "Random pieces",
    "seed": "Deal",
    "well": "NES well",
    "background": "Well color",
    "word-color": "Ink",
    "duration": "Length",
    "video-size": "Shape",
    "max-mb": "Limit",
    "xray": "X-ray",
    **dict.fromkeys(("keep", "remove"), "click on the preview"),
}
_PHRASES = {
    r" \(--[^)]*\)| or add --force| or --fps": "",  # Asides, and what has no control.
    r"leave out (?=a --)": "undo ",
    r"leave out (?=--(method|backdrop|frame|size|crop|colors))": "change ",
    r"leave out (?=--)": "turn off ",
    r"add (?=(a \w+ )?--)": "set ",
}


class Message(NamedTuple):
    """`subject`, a file's name, gets a line of its own, so that no length of it hides the text.

    A click on the message opens its `folder`, or adjusts the item that has `failed`.
    """

    text: str
    subject: str = ""
    is_error: bool = False
    folder: Path | None = None
    failed: Item | None = None


class Notices:
    def __init__(self) -> None:
        self.message: Message | None = None
        self.saved: list[SavedFile] = []
        self._seconds_shown = 0.0

    def update(self, seconds: float) -> None:
        """A message stays for as long as it takes to read."""
        self._seconds_shown += seconds
        if self.message and self._seconds_shown > 2 + len(self.message.text) / 10:
            self.dismiss()

    def dismiss(self) -> None:
        self.message = None

    def say(self, text: str, subject: str = "") -> None:
        self._show(Message(text, subject))

    def complain(self, error: PrinterError, item: Item | None = None) -> None:
        console.complain(error)
        name = "" if error.file is None else str(error.file)
        if not name.startswith('"'):  # Words are quoted, and are no path.
            name = Path(name).name or name
        failed = item if FLAG.search(error.remedy) else None
        text = sentence(error) + " Click here to adjust it." * bool(failed)
        self._show(Message(text, name, is_error=True, failed=failed))

    @contextmanager
    def complaining(self) -> Iterator[None]:
        try:
            yield
        except PrinterError as error:
            self.complain(error)

    def tell_saved(self, *files: SavedFile) -> None:
        with suppress(PrinterError):  # The screen says it too.
            console.result(*(str(file.path) for file in files))
        self.saved += [file._replace(path=file.path.absolute()) for file in files]
        folder = self.saved[-1].path.parent
        names = " and ".join(f"{path.name} ({figures})" for path, figures in files)
        self._show(Message(f"Saved in {folder}. Click to open it.", names, folder=folder))

    def _show(self, message: Message) -> None:
        self.message, self._seconds_shown = message, 0.0


def label_of(option: str) -> str:
    """The name of the control that sets an option. The panels and the messages both ask here."""
    flag = option.replace("_", "-")
    return _LABELS.get(flag) or flag.replace("-", " ").capitalize()


def sentence(*parts: PrinterError | str) -> str:
    """An error, or the notes on a picture, in the window's words."""
    text = ", ".join(p if isinstance(p, str) else f"{p.cause}; {p.remedy}" for p in parts)
    for phrase, instead in _PHRASES.items():
        text = re.sub(phrase, instead, text)
    text = FLAG.sub(lambda flag: label_of(flag[1]), text)
    return text and f"{text[0].upper()}{text[1:]}."
