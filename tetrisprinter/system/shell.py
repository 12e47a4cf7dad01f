"""Commands: what Windows' shells leave to the program, writing one to paste, and running one."""

import glob
import math
import re
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from tetrisprinter.system.console import PROGRAM
from tetrisprinter.system.errors import PrinterError

# After this word PowerShell reads a line as cmd does. cmd passes it on, and the program drops it.
STOP_PARSING = "--%"
_BARE = re.compile(r"--[\w-]+|[\w./\\][\w./\\:+-]*")
_CHANGED_BY_POWERSHELL = re.compile(r'[$`"“”„]|\\$|^$')  # Even between double quotes.


def is_app() -> bool:
    """Whether this is the double-click app, which has no Python beside it."""
    return hasattr(sys, "frozen")


def expand_wildcards(names: Sequence[str]) -> list[str]:
    """Do on Windows what other shells do with * and ?. A pattern that matches nothing stays, to
    be reported in its turn, unless there is nothing else to do."""
    if sys.platform != "win32":
        return list(names)
    matches = [_matches(name) for name in names]
    if names and not any(matches):
        raise PrinterError("no file matches this", "check the pattern and its folder", names[0])
    return [path for name, found in zip(names, matches, strict=True) for path in found or [name]]


def _matches(name: str) -> list[str]:
    if not re.search(r"[*?]", name.removeprefix("\\\\?\\")):  # So starts a long path.
        return [name]
    return sorted(glob.glob(name.replace("[", "[[]")), key=str.casefold)  # noqa: PTH207


def command_to_paste(arguments: Sequence[str]) -> str:
    """The line that runs this program, for sh or, on Windows, for cmd and PowerShell alike."""
    program = ["python", sys.argv[0]] if Path(sys.argv[0]).name == "main.py" else [PROGRAM]
    if is_app():
        program = [Path(sys.executable).stem]
    if sys.platform != "win32":
        return shlex.join([*program, *arguments])
    if any(map(_CHANGED_BY_POWERSHELL.search, arguments)):
        program.append(STOP_PARSING)
    return " ".join(map(_quoted, [*program, *arguments]))


def _quoted(word: str) -> str:
    """A quote is doubled, as cmd would take \\" for the end. So are the backslashes before one."""
    if word == STOP_PARSING or _BARE.fullmatch(word):
        return word
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'


def output_of(
    command: Sequence[str], waiting: Callable[[], object], seconds: float = math.inf
) -> bytes:
    """Run a program, or raise TimeoutError. `waiting` is called often, and may raise to end it."""
    deadline, nowhere = time.monotonic() + seconds, subprocess.DEVNULL
    with subprocess.Popen(command, stdin=nowhere, stdout=subprocess.PIPE, stderr=nowhere) as child:
        try:
            while time.monotonic() < deadline:
                waiting()
                with suppress(subprocess.TimeoutExpired):
                    return child.communicate(timeout=0.02)[0]
        finally:
            child.kill()
    raise TimeoutError
