"""The system's file dialog and file manager."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tetrisprinter.errors import PrinterError
from tetrisprinter.progress import Progress

_DIALOG = Path(__file__).with_name("file_dialog.py")


def choose_files(title: str, folder: Path, progress: Progress) -> list[Path]:
    """Wait for the file dialog. It is a process of its own: Tk and SDL cannot share one."""
    command = [sys.executable, "-P", str(_DIALOG), title, str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as dialog:
        try:
            answer = _wait_for(dialog, progress)
        finally:
            dialog.kill()
    if not answer.strip():
        remedy = "install Tk for Python (python3-tk on Linux), or drop the file on the window"
        raise PrinterError("the file dialog cannot be shown", remedy)
    return [Path(name) for name in json.loads(answer)]


def _wait_for(dialog: "subprocess.Popen[bytes]", progress: Progress) -> bytes:
    while True:
        progress(0, 0)
        try:
            return dialog.communicate(timeout=0.1)[0]
        except subprocess.TimeoutExpired:
            continue


def open_folder(folder: Path) -> None:
    if sys.platform == "win32":
        os.startfile(folder)
        return
    program = "open" if sys.platform == "darwin" else "xdg-open"
    try:
        nowhere = subprocess.DEVNULL
        subprocess.Popen([program, folder], stdout=nowhere, stderr=nowhere, start_new_session=True)
    except OSError:
        cause = f"opening a folder needs {program}"
        raise PrinterError(cause, f"install it, or look in {folder}") from None
