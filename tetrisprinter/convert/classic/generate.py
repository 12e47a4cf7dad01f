"""Searching for every emitter and platform."""

import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from multiprocessing import parent_process
from threading import Thread

from tetrisprinter.convert.classic.letters import draw
from tetrisprinter.convert.classic.packing import pack, packable
from tetrisprinter.convert.classic.parts import (
    MOST_SQUARES,
    PLATFORM_ROWS,
    PLATFORM_STARTS,
    Spacing,
    emitter_matrix,
    emitting,
    platform_base,
    platform_matrix,
    spacings,
)
from tetrisprinter.convert.classic.tables import PLATFORMS_FILE, emitters_file

_SPACINGS_A_TASK = 32


def find_emitter(spacing: Spacing, seed: int) -> list[str]:
    """Draw an emitter of the least height. Its search has a seed of its own, so order is free."""
    matrix = emitter_matrix(spacing)
    while (drops := pack(matrix, f"{seed} emitter {spacing}")) is None:
        matrix = matrix._replace(rows=matrix.rows + 4)
    return draw([*(emitting("T", left) for left in spacing), *drops], matrix.rows)


@cache
def working_platform_starts() -> tuple[int, ...]:
    possible = packable(map(platform_matrix, PLATFORM_STARTS))
    return tuple(start for start in PLATFORM_STARTS if platform_matrix(start) in possible)


def find_platforms(seed: int) -> list[list[str]]:
    drawings = []
    for start in working_platform_starts():
        drops = pack(platform_matrix(start), f"{seed} platform {start}")
        assert drops is not None
        drawings.append(draw([platform_base(start), *drops], PLATFORM_ROWS))
    return drawings


def generate(
    seed: int, jobs: int, progress: Callable[[int, int], None]
) -> dict[str, list[list[str]]]:
    """Return each file's drawings, by its name. They depend on `seed` but not on `jobs`."""
    wanted = [spacing for n in range(1, MOST_SQUARES + 1) for spacing in spacings(n)]
    files: dict[str, list[list[str]]] = {}
    with _workers(jobs) as pool:
        platforms = pool.submit(find_platforms, seed)  # The longest task goes first.
        emitters = pool.map(partial(find_emitter, seed=seed), wanted, chunksize=_SPACINGS_A_TASK)
        for done, (spacing, drawing) in enumerate(zip(wanted, emitters, strict=True), 1):
            files.setdefault(emitters_file(len(spacing)), []).append(drawing)
            progress(done, len(wanted))
        files[PLATFORMS_FILE] = platforms.result()
    return files


def file_text(drawings: list[list[str]]) -> str:
    return "\n".join("\n".join(lines) + "\n" for lines in drawings)


@contextmanager
def _workers(jobs: int) -> Iterator[ProcessPoolExecutor]:
    """A pool that drops its queue on the way out, and never outlives this process."""
    pool = ProcessPoolExecutor(jobs, initializer=_follow_the_parent)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_the_parent() -> None:
    """Leave a terminal's signals to the parent, and end when it does, however it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A fork inherits the parent's handler.
    Thread(target=_exit_with_the_parent, daemon=True).start()


def _exit_with_the_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
