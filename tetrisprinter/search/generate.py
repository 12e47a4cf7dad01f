"""Searching for every emitter and platform."""

import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial

from tetrisprinter.search.letters import draw
from tetrisprinter.search.packing import pack, packable
from tetrisprinter.search.parts import (
    MOST_SQUARES,
    PLATFORM_ROWS,
    PLATFORM_STARTS,
    Layout,
    emitter_matrix,
    emitting,
    layouts,
    platform_base,
    platform_matrix,
)
from tetrisprinter.search.tables import PLATFORMS_FILE, emitters_file

_LAYOUTS_A_TASK = 32


def find_emitter(layout: Layout, seed: int) -> list[str]:
    """Draw an emitter of the least height. Its search has a seed of its own, so order is free."""
    matrix = emitter_matrix(layout)
    while (drops := pack(matrix, f"{seed} emitter {layout}")) is None:
        matrix = matrix._replace(rows=matrix.rows + 4)
    return draw([*(emitting("T", left) for left in layout), *drops], matrix.rows)


def working_platform_starts() -> list[int]:
    possible = packable(map(platform_matrix, PLATFORM_STARTS))
    return [start for start in PLATFORM_STARTS if platform_matrix(start) in possible]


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
    wanted = [layout for n in range(1, MOST_SQUARES + 1) for layout in layouts(n)]
    files: dict[str, list[list[str]]] = {}
    with _workers(jobs) as pool:
        platforms = pool.submit(find_platforms, seed)  # The longest task goes first.
        emitters = pool.map(partial(find_emitter, seed=seed), wanted, chunksize=_LAYOUTS_A_TASK)
        for done, (layout, drawing) in enumerate(zip(wanted, emitters, strict=True), 1):
            files.setdefault(emitters_file(len(layout)), []).append(drawing)
            progress(done, len(wanted))
        files[PLATFORMS_FILE] = platforms.result()
    return files


def file_text(drawings: list[list[str]]) -> str:
    return "\n".join("\n".join(lines) + "\n" for lines in drawings)


@contextmanager
def _workers(jobs: int) -> Iterator[ProcessPoolExecutor]:
    """A pool that leaves Ctrl-C to this process, and drops its queue on the way out."""
    pool = ProcessPoolExecutor(jobs, initializer=_ignore_interrupts)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
