"""The program in a hostile setting: broken streams, signals, no memory, an old Python."""

import io
import os
import runpy
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from drawing import sprite_of

from tetrisprinter.cli import main, preview
from tetrisprinter.formats.png import save_png
from tetrisprinter.system.console import quiet_stderr

MAIN = Path(__file__).parents[2] / "main.py"
PREVIEW = ["preview", "big.png", "-o", "out.png"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_png(sprite_of("rrgg. rbbgg r....").pixels, "big.png", 16)  # It gets a note.


def shell(arguments, redirection):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", sys.executable, MAIN, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@on_linux
@pytest.mark.parametrize("redirection", ["<&- >&- 2>&-", "2>/dev/full"])
def test_work_is_done_with_closed_streams_or_a_full_standard_error(redirection):
    assert shell(PREVIEW, redirection).returncode == 0
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")


@on_linux
@pytest.mark.parametrize("arguments", [PREVIEW, ["--help"]])
def test_a_full_standard_output_gets_one_line(arguments):
    done = shell(arguments, ">/dev/full")
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("tetrisprinter: standard output: it cannot be")


def test_a_reader_that_has_left_is_no_failure(monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert main(PREVIEW) == 0


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_streams_may_be_none_as_under_pythonw(monkeypatch):
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert (main(PREVIEW), main(["preview", "gone.png", "-o", "x.png"])) == (0, 1)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (MemoryError(), "memory ran out"),
        (ImportError("failed to map\nsegment"), "a library cannot be loaded"),
        (KeyError("x"), "it failed with KeyError"),
    ],
)
def test_any_failure_gets_one_line(monkeypatch, capsys, fault, words):
    def fail(*_):
        raise fault

    monkeypatch.setattr(preview, "sprite_to_print", fail)
    assert main(PREVIEW) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith(f"tetrisprinter: big.png: {words}")


@pytest.mark.parametrize("name", ["SIGBREAK" if sys.platform == "win32" else "SIGHUP", "SIGTERM"])
def test_a_signal_leaves_no_draft(monkeypatch, name):
    def interrupted(self, *_):
        signal.raise_signal(getattr(signal, name))

    monkeypatch.setattr(Path, "replace", interrupted)
    before = signal.signal(getattr(signal, name), signal.SIG_DFL)
    try:
        assert main(PREVIEW) == 130
    finally:
        signal.signal(getattr(signal, name), before)
    assert [path.name for path in Path().iterdir()] == ["big.png"]


def test_an_old_python_is_told_the_version_that_it_needs(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 18))
    with pytest.raises(SystemExit, match=r"Python 3\.9; install Python 3\.11"):
        runpy.run_path(str(MAIN), run_name="__main__")


def python(program):
    command = [
        sys.executable,
        "-c",
        f"import sys; sys.path.append({str(MAIN.parent)!r}); {program}",
    ]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def test_a_missing_library_gets_one_line():
    done = python("sys.modules['numpy'] = None; import main; main.start()")
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert line.startswith("tetrisprinter: a library cannot be loaded") and "numpy" in line


def test_a_worker_that_is_stuck_does_not_keep_the_program_from_ending():
    stuck = "import concurrent.futures as f, time; f.ThreadPoolExecutor().submit(time.sleep, 999)"
    assert python(f"{stuck}; import main; main.LAST_SECONDS = 0.1; main.leave(3)").returncode == 3


def test_a_name_is_piped_whole_on_windows(monkeypatch):
    monkeypatch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    monkeypatch.setattr(sys, "platform", "win32")
    assert main(["preview", "big.png", "-o", "猫.png"]) == 0
    assert pipe.buffer.getvalue().decode().startswith("猫.png: ")


def test_standard_error_comes_back_when_two_threads_mute_it(capfd):
    entered, may_leave = threading.Event(), threading.Event()

    def other():
        with quiet_stderr():
            entered.set()
            may_leave.wait()

    with quiet_stderr():
        (thread := threading.Thread(target=other)).start()
        entered.wait()
    os.write(2, b"muted")
    may_leave.set()
    thread.join()
    os.write(2, b"heard")
    assert capfd.readouterr().err == "heard"
