"""A real drag onto a real window, on a virtual X screen."""

import os
import queue
import shutil
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import av
import pytest
from showing import HEART, decoded_pixels, finale_squares, heart_plan, on_background

from tetrisprinter.formats.png import save_png
from tetrisprinter.show.timeline import Timeline

pytestmark = pytest.mark.skipif(not shutil.which("Xvfb"), reason="needs Xvfb")
xdnd = pytest.importorskip("xdnd", reason="needs python-xlib")

MAIN = Path(__file__).parents[3] / "main.py"


@contextmanager
def running(command, **options):
    """Yield a function that waits for the next line of a process's output."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        lines = queue.Queue()
        reader = threading.Thread(target=lambda: [lines.put(line) for line in process.stdout])
        reader.start()
        try:
            yield lambda: lines.get(timeout=60).strip()
        finally:
            process.terminate()
            reader.join()


def test_a_dragged_link_is_refused_and_a_dragged_image_is_recorded(tmp_path):
    image = tmp_path / os.fsdecode(b"my h\xc3\xa9art \xff.png")  # Not UTF-8.
    save_png(HEART.pixels, image)
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp"]
    program = [sys.executable, MAIN, "--capture", "out.mp4", "--duration", "1", "--fps", "5"]
    with running([*server, "-noreset"], stderr=subprocess.DEVNULL) as server_line:
        display = f":{server_line()}"
        options = {"env": os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}}
        options |= {"cwd": tmp_path, "stderr": subprocess.STDOUT}
        with (
            running([*program, "--method", "table"], **options) as next_line,
            closing(xdnd.DragSource(display)) as source,
        ):
            window = source.titled_window("ready - Tetris Printer")
            source.drop(["https://example.com/cat.png"], window)
            assert "save the image first" in next_line()
            source.drop([image.as_uri()], window)
            assert next_line() == "out.mp4"
            assert source.titled_window("my héart ?") == window

    with av.open(tmp_path / "out.mp4") as container:
        *_, last = container.decode(video=0)
    stage = Timeline(heart_plan(), "", 1).stage
    squares = finale_squares(decoded_pixels(last), stage)
    assert abs(squares - on_background(HEART.pixels, stage.background)).max() <= 4
