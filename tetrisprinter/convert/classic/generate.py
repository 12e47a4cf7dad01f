"""Searching for every emitter and platform."""

from functools import cache, partial
from itertools import chain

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
from tetrisprinter.system.progress import Progress
from tetrisprinter.system.workers import Tell, Work, share_out

_BATCH = 32  # A worker takes this many spacings at a time.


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


def generate(seed: int, jobs: int, progress: Progress) -> dict[str, list[list[str]]]:
    """Return each file's drawings, by its name. They depend on `seed` but not on `jobs`."""
    wanted = [spacing for n in range(1, MOST_SQUARES + 1) for spacing in spacings(n)]
    batches = (wanted[at : at + _BATCH] for at in range(0, len(wanted), _BATCH))
    works: list[Work[list[list[str]]]] = [lambda _: find_platforms(seed)]  # The longest is first.
    works += (partial(_find_emitters, batch, seed) for batch in batches)
    platforms, *emitters = share_out(works, jobs, lambda done: progress(done, len(wanted)))
    files: dict[str, list[list[str]]] = {}
    for spacing, drawing in zip(wanted, chain(*emitters), strict=True):
        files.setdefault(emitters_file(len(spacing)), []).append(drawing)
    return files | {PLATFORMS_FILE: platforms}


def _find_emitters(batch: list[Spacing], seed: int, tell: Tell) -> list[list[str]]:
    drawings = []
    for spacing in batch:
        drawings.append(find_emitter(spacing, seed))
        tell(len(drawings))
    return drawings


def file_text(drawings: list[list[str]]) -> str:
    return "\n".join("\n".join(lines) + "\n" for lines in drawings)
