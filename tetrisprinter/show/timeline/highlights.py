"""The two line clears that the show dwells on: the first, and a telling one near the middle."""

from typing import NamedTuple

import numpy as np

from tetrisprinter.show.timeline.history import History

_REACH = 5  # Columns to each side of a close shot's middle that are surely in view.
_CANDIDATES = 32
# Shares of the moves. The start is slow, so the middle of the show comes early in the game.
_EARLIEST, _MIDDLE, _LATEST = 0.25, 0.42, 0.7
_LEADING_PIECES, _LOOK_BACK = 3, 200


class Highlight(NamedTuple):
    """A move that clears lines, and the place where it is best seen.

    `pixels` of the picture drop there. `leading` are the last moves that land there, up to it.
    """

    move: int
    x: float
    y: float
    pixels: int
    leading: tuple[int, ...]
    worth: float


def first_clear(history: History) -> Highlight | None:
    """None if no line clears in the first half of the game, which is then not worth hurrying."""
    early = history.clears and history.clears[0] < len(history.locks) / 2
    return _judge(history, history.clears[0]) if early else None


def telling_clear(history: History) -> Highlight | None:
    """The clear near the middle that best shows pixels dropping into the picture."""
    count = len(history.locks)
    middle = [move for move in history.clears[1:] if _EARLIEST <= move / count <= _LATEST]
    nearest = sorted(middle, key=lambda move: abs(move - count * _MIDDLE))[:_CANDIDATES]
    judged = (_judge(history, move) for move in nearest)
    return max(judged, key=lambda clear: (clear.pixels > 0, clear.worth), default=None)


def _judge(history: History, move: int) -> Highlight:
    """Find the columns where most pixels drop, with little scaffolding left to confuse them."""
    pose, cleared = history.locks[move]
    well, _ = history.before(move + 1)
    doomed = history.doomed[move + 1] if move + 1 < len(history.locks) else 0
    dropped, scaffolding = np.zeros((2, well.width))
    for y in range(well.top, well.height):
        if doomed >> y & 1:
            scaffolding += [tag is not None for tag in well.rows[y]]
        elif y <= cleared[-1]:
            dropped += [tag is not None for tag in well.rows[y]]
    columns = np.arange(well.width)
    apart = abs(columns[:, None] - columns)
    sight = np.clip(1.5 - apart / _REACH, 0, 1)  # What is near the middle counts most.
    worth = (sight * (dropped - scaffolding / 2)).sum(axis=1) + 3 * sight[pose.x]
    x = int(worth.round(6).argmax())
    since = max([move - _LOOK_BACK, -1, *(clear for clear in history.clears if clear < move)])
    seen = [m for m in range(since + 1, move + 1) if abs(history.locks[m].pose.x - x) <= _REACH]
    pixels = int(dropped[apart[x] <= _REACH].sum())
    off_middle = abs(move / len(history.locks) - _MIDDLE)
    total = float(worth[x]) + len(cleared) - 60 * off_middle
    return Highlight(move, x + 0.5, cleared[0], pixels, tuple(seen[-_LEADING_PIECES:]), total)
