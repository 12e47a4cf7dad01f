"""What the window remembers between runs, in the user's data folder.

    v1/prints/TIME-RANDOM.json   a JSON plan, with its source and options under the key "window"
    v1/choices.json              the choices that were made in the Record panel

A file is written whole or not at all, and each print has a file of its own, so two windows need no
lock. A later format gets a folder of its own, which this code never touches.
"""

import json
import os
import time
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_data_path

from tetrisprinter.formats.json_plan import read_json, write_json
from tetrisprinter.game import Plan
from tetrisprinter.printing.options import Options
from tetrisprinter.printing.sources import FileSource, PastedImage, Source, Stamp, Words
from tetrisprinter.sprite import ImageOptions
from tetrisprinter.system.console import PROGRAM
from tetrisprinter.system.errors import PrinterError
from tetrisprinter.system.files import complete_or_absent, make_folder, open_input

MOST_PRINTS = 100
_LARGEST_PASTE = 8_000_000  # In bytes. Of a larger one only the plan is stored.


class Remembered(NamedTuple):
    """A plan, and what it was made from."""

    plan: Plan
    source: Source
    options: Options
    stamp: Stamp


class Store:
    def __init__(self) -> None:
        home = os.environ.get("TETRISPRINTER_HOME") or user_data_path(PROGRAM, appauthor=False)
        self._prints = Path(home).absolute() / "v1" / "prints"
        self._choices = self._prints.with_name("choices.json")

    def prints(self) -> list[Path]:
        """Their files, oldest first."""
        with suppress(OSError):
            return sorted(self._prints.glob("[0-9]*.json"))
        return []

    def save(self, record: Remembered, file: Path | None = None) -> Path | None:
        """Write a new print, or write one again to its `file`. None if the store refuses it."""
        plan, source, options, stamp = record
        file = file or self._prints / f"{time.time_ns():020}-{os.urandom(4).hex()}.json"
        font = options.font and str(options.font.absolute())
        window = _spelled(source) | {"options": asdict(options) | {"font": font}, "stamp": stamp}
        if not _write(file, json.loads(write_json(plan)) | {"window": window}):
            return None
        with suppress(PrinterError):
            self.forget(*self.prints()[:-MOST_PRINTS])
        return file

    def load(self, file: Path) -> Remembered:
        try:
            plan = read_json(text := _read(file))
            window = json.loads(text)["window"]
            return Remembered(plan, _source(window), _options(window), _frozen(window["stamp"]))
        except (PrinterError, OSError, ValueError, TypeError, LookupError, AttributeError):
            cause = "this remembered print is gone, damaged or from a newer release"
            raise PrinterError(cause, "print its picture again", file) from None

    def forget(self, *files: Path) -> None:
        for file in files:
            try:
                file.unlink(missing_ok=True)
            except OSError:
                raise PrinterError("it cannot be deleted", "check its permissions", file) from None

    def choices(self) -> dict[str, Any]:
        with suppress(PrinterError, OSError, ValueError, TypeError, RecursionError):
            return dict(json.loads(_read(self._choices)))
        return {}

    def save_choice(self, name: str, value: object) -> None:
        """The others are read again, as another window may have changed them."""
        _write(self._choices, self.choices() | {name: value})


def _read(file: Path) -> str:
    with open_input(file) as stream:
        return stream.read().decode()


def _write(file: Path, data: object) -> bool:
    with suppress(PrinterError):
        make_folder(file.parent)
        with complete_or_absent(file) as part:
            part.write_text(json.dumps(data, separators=(",", ":")), "ascii")
        return True
    return False


def _spelled(source: Source) -> dict[str, object]:
    spelled: dict[str, object] = {"title": source.typed_title}
    if isinstance(source, Words):
        spelled["words"] = source.text
    elif isinstance(source, FileSource):
        spelled["file"] = str(source.path.absolute())
    elif isinstance(source, PastedImage) and len(source.content) <= _LARGEST_PASTE:
        spelled["image"] = b64encode(source.content).decode()
    return spelled


def _source(window: dict[str, Any]) -> Source:
    source: Source = PastedImage(b64decode(window.get("image", "")))
    if "words" in window:
        source = Words(window["words"])
    elif "file" in window:
        source = FileSource(Path(window["file"]))
    source.typed_title = None if window["title"] is None else str(window["title"])
    return source


def _options(window: dict[str, Any]) -> Options:
    fields = window["options"]
    image = ImageOptions(**{name: _frozen(value) for name, value in fields["image"].items()})
    font, caption = fields["font"] and Path(fields["font"]), str(fields["caption"])
    method = fields["method"].replace("beam", "auto")  # Stored prints may have its former name.
    read = {"image": image, "font": font, "caption": caption, "method": method}
    options = Options(**fields | read)
    options.check()
    image.check()
    return options


def _frozen(value: Any) -> Any:
    """JSON gives lists back for tuples."""
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
