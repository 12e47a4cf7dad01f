"""Where a piece can lock, and how it gets there. The well judges every step."""

from collections.abc import Iterable, Iterator

from tetrisprinter.game import ORIENTATIONS, Lock, Pose, Well

Path = tuple[Pose, ...]  # Every step from spawn to lock.

_Trail = dict[Pose, Pose | None]  # Each pose that was tried, and the one before it.


def every_path(well: Well, piece: str) -> list[Path]:
    """A shortest path to each place where a piece can lock, slides and spins included."""
    locks, trail = _search(well, [well.spawn(piece)])
    return [tuple(_walk_back(pose, trail))[::-1] for pose in locks]


def every_lock(well: Well, piece: str) -> list[Pose]:
    """The ends of `every_path`, found without searching the open air above the stack."""
    open_row = well.top - 2  # No piece reaches more than one row below its pivot.
    if open_row < 0:
        return _search(well, [well.spawn(piece)])[0]
    turns = range(len(ORIENTATIONS[piece]))
    return _search(well, [Pose(piece, t, x, open_row) for t in turns for x in range(well.width)])[0]


def straight_paths(well: Well, piece: str) -> Iterator[Path]:
    """The paths that rotate at spawn, shift, and then fall straight down."""
    spawn = well.spawn(piece)
    for turns in ((), (1,), (-1,), (1, 2))[: len(ORIENTATIONS[piece])]:
        start = (spawn, *map(spawn.turned, turns))
        if not all(map(well.fits, start)):
            continue
        shifted = [start]
        for step in (-1, 1):
            path = start
            while well.fits(beside := path[-1].moved(step, 0)):
                path = (*path, beside)
                shifted.append(path)
        for path in shifted:
            if _inside(rest := well.drop(path[-1])):
                yield (*path, *(rest.moved(0, -rise) for rise in reversed(range(rest.y))))


def after(well: Well, pose: Pose) -> tuple[Well, Lock]:
    """Try a lock on a copy of the well."""
    trial = well.copy()
    return trial, trial.lock(pose, 0)


def _search(well: Well, starts: Iterable[Pose]) -> tuple[list[Pose], _Trail]:
    """Breadth first. Down is tried last, so a path turns and shifts as early as it can."""
    trail: _Trail = dict.fromkeys(starts)
    queue = [pose for pose in trail if well.fits(pose)]
    free = set(queue)
    locks = []
    for pose in queue:
        below = pose.moved(0, 1)
        for step in (pose.turned(1), pose.turned(-1), pose.moved(-1, 0), pose.moved(1, 0), below):
            if step not in trail:
                trail[step] = pose
                if well.fits(step):
                    free.add(step)
                    queue.append(step)
        if below not in free and _inside(pose):
            locks.append(pose)
    return locks, trail


def _walk_back(pose: Pose | None, trail: _Trail) -> Iterator[Pose]:
    while pose is not None:
        yield pose
        pose = trail[pose]


def _inside(pose: Pose) -> bool:
    """Whether a piece is wholly below the top, as it must be to lock."""
    return pose.y >= 2 or all(y >= 0 for _, y in pose.cells())
