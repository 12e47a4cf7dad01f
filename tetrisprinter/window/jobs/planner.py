"""Planning in another process, which leaves the interpreter to the frame loop.

The process starts with the window, so that it is ready for the first drop. It ends when its pipe
closes, and so even if the window is killed.
"""

import multiprocessing
import signal
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any

from tetrisprinter.convert import Print, plan_sprite
from tetrisprinter.convert.job import Job
from tetrisprinter.game import Plan
from tetrisprinter.sprite import Sprite
from tetrisprinter.system.errors import PrinterError, explain
from tetrisprinter.system.progress import Cancelled

_PATIENCE = 0.05  # Seconds between two chances to cancel.
_CANCEL = None


class Planner:
    """For one thread at a time. The process answers a job with any number of progress reports
    and settled plans, and then with one print or one error."""

    def __init__(self) -> None:
        self._start()

    def plan(self, sprite: Sprite, job: Job) -> Print:
        if not self._process.is_alive():
            self._start()
        try:
            self._pipe.send((sprite, job.options))
            answer = self._follow(job, sprite.height)
        except (EOFError, OSError):
            self.close()
            remedy = "close other programs to free memory, and try again"
            raise PrinterError("the planner's process was ended", remedy) from None
        if isinstance(answer, PrinterError):
            raise answer
        return answer

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")  # A fork would copy SDL and our threads.
        self._pipe: Any
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()

    def _follow(self, job: Job, rows: int) -> Print | PrinterError:
        report = 0, rows
        try:
            while True:
                job.progress(*report)
                if self._pipe.poll(_PATIENCE):
                    answer = self._pipe.recv()
                    if isinstance(answer, Print | PrinterError):
                        return answer
                    if isinstance(answer, Plan):
                        job.settle(answer)
                    else:
                        report = answer
        except BaseException:  # The next job must not meet this one's answers.
            self._pipe.send(_CANCEL)
            while not isinstance(self._pipe.recv(), Print | PrinterError):
                pass
            raise


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the window's to handle.
    for planner in ("beam", "strips", "dealt", "nes_well", "classic.methods"):
        import_module(f"tetrisprinter.convert.{planner}")
    with suppress(EOFError, OSError):
        while True:
            if (request := pipe.recv()) is not _CANCEL:
                pipe.send(_answer(pipe, *request))


def _answer(pipe: Connection, sprite: Sprite, options: Any) -> Print | PrinterError:
    reported = None

    def report(done: int, total: int) -> None:
        nonlocal reported
        if pipe.poll():  # The window has cancelled, or is gone.
            raise Cancelled
        if reported != (done, total):
            pipe.send(reported := (done, total))

    try:
        return plan_sprite(sprite, Job(options, report, pipe.send))
    except Cancelled:
        return PrinterError("planning was stopped", "start it again")
    except Exception as error:
        return explain(error)
