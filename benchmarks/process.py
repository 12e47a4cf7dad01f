"""Measure a command as a whole process."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]


class Run(NamedTuple):
    status: int
    output: str  # Both streams.
    seconds: float
    cpu_seconds: float
    megabytes: float  # The peak of its largest process, which starts from that of this one.

    def checked(self) -> "Run":
        if self.status:
            sys.exit(self.output.strip())
        return self


def run_python(*arguments: object) -> Run:
    start = time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds, cpu_seconds = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(os.waitstatus_to_exitcode(status), output, seconds, cpu_seconds, megabytes)


def run_product(*arguments: object) -> Run:
    return run_python(ROOT / "main.py", *arguments)
