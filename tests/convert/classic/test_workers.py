"""However `patterns generate` is killed, its workers end too."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = """
import time
from tetrisprinter.convert.classic.generate import generate

def wait_to_be_killed(done, total):
    print("working", flush=True)
    time.sleep(60)

generate(0, 2, wait_to_be_killed)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has none of these signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_no_worker_outlives_its_parent(name):
    command, root = [sys.executable, "-c", PROGRAM], Path(__file__).parents[3]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == b"working\n"
        parent.send_signal(getattr(signal, name))
        # The workers share this pipe, so it closes only when the last of them has ended.
        assert parent.communicate(timeout=20) == (b"", None)
    assert parent.returncode == -getattr(signal, name)
