"""The two line clears that the show dwells on: the first, and a telling one near the middle."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.colors import BLACK, distance
from tetrisprinter.game import Color
from tetrisprinter.show.timeline.history import History

_REACH = 5  # Columns to each side of a close shot's middle that are surely in view.
_CANDIDATES = 24
# Shares of the moves. The start is slow, so the middle of the show comes early in the game.
_EARLIEST, _MIDDLE, _LATEST = 0.25, 0.42, 0.7
_LEADING_PIECES, _LOOK_BACK = 3, 200
_ROWS_BELOW = 4  # So much of the finished picture is judged with a clear.
_CONTRAST = 250.0  # Colors this far apart are as different as need be.
# The camera follows the first sweep of pieces for as far as there is a picture.
_FIRST_PULL, _TELLING_PULL = 0.4, 0.04

Columns = NDArray[np.float64]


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
    return _judge(history, history.clears[0], _FIRST_PULL) if early else None


def telling_clear(history: History) -> Highlight | None:
    """The clear near the middle that best shows pixels dropping into the picture."""
    count = len(history.locks)
    middle = [move for move in history.clears[1:] if _EARLIEST <= move / count <= _LATEST]
    nearest = sorted(middle, key=lambda move: abs(move - count * _MIDDLE))[:_CANDIDATES]
    judged = (_judge(history, move, _TELLING_PULL) for move in nearest)
    return max(judged, key=lambda clear: (clear.pixels > 0, clear.worth), default=None)


def _judge(history: History, move: int, pull: float) -> Highlight:
    """Find the best place for a clear: on the picture, and by `pull` near its last piece."""
    pose, cleared = history.locks[move]
    dropped, printed, interest = _columns_after(history, move)
    columns = np.arange(history.plan.width)
    apart = abs(columns[:, None] - columns)
    sight = np.clip(1.5 - apart / _REACH, 0, 1)  # What is near the middle counts most.
    worth = (sight * interest).sum(axis=1) + 3 * sight[pose.x] - pull * apart[pose.x]
    in_sight = (sight * printed).sum(axis=1).round(6)
    x = int(np.where(in_sight >= 0.6 * in_sight.max(), worth.round(6), -np.inf).argmax())
    since = max([move - _LOOK_BACK, -1, *(clear for clear in history.clears if clear < move)])
    seen = [m for m in range(since + 1, move + 1) if abs(history.locks[m].pose.x - x) <= _REACH]
    pixels = int(dropped[apart[x] <= _REACH].sum())
    off_middle = abs(move / len(history.locks) - _MIDDLE)
    leading = tuple(seen[-_LEADING_PIECES:])
    total = float(worth[x]) + len(cleared) + 4 * len(leading) - 60 * off_middle
    return Highlight(move, x + 0.5, cleared[0], pixels, leading, total)


def _columns_after(history: History, move: int) -> tuple[Columns, Columns, Columns]:
    """By column: the pixels that a clear drops, how much picture shows, and its interest.

    Bright pixels and changes of color interest. Scaffolding that is left confuses.
    """
    well, _ = history.before(move + 1)
    lowest = history.locks[move].cleared[-1]
    doomed = history.doomed[move + 1] if move + 1 < len(history.locks) else 0
    dropped, printed, interest = np.zeros((3, well.width))
    for y in range(well.top, well.height):
        row = well.rows[y]
        if doomed >> y & 1:
            interest -= [0.5 * (tag is not None) for tag in row]
        elif y <= lowest + _ROWS_BELOW:
            filled = np.array([tag is not None for tag in row])
            colors = [BLACK if tag is None else history.paints[tag].color for tag in row]
            brightness = _contrasts(colors, [BLACK] * well.width)
            changes = _contrasts(colors, colors[1:] + colors[-1:])
            printed += (filled + brightness) / 2
            dropped += filled * (y <= lowest)
            interest += changes + brightness if y <= lowest else changes / 2
    return dropped, printed, interest


def _contrasts(colors: list[Color], others: list[Color]) -> Columns:
    contrasts: Columns = np.minimum(1, np.array(list(map(distance, colors, others))) / _CONTRAST)
    return contrasts
