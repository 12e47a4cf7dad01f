"""What the show dwells on: the first line clear, the picture's detail, and a clear on its best."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.game import Color, Pixels
from tetrisprinter.show.timeline.history import History

_REACH = 5  # Columns to each side of a close shot's middle that are surely in view.
_CANDIDATES = 12
_EARLIEST, _LATEST = 0.2, 0.9  # Shares of the moves between which a clear may be slowed.
_LEADING_PIECES, _LOOK_BACK = 3, 200
_ROWS_BELOW = 3  # A close shot of a clear is centered on the picture so far below it.
_CONTRAST = 110.0  # Neighbors whose levels differ so much are as different as need be.
_SKIN = 8.0  # A face has soft detail, so detail among skin tones counts this much more.
_DWELL = 0.55, 1.8  # The least and the most time that a row's moves get, against the mean.

Map = NDArray[np.float64]  # A number for each square of the picture, bottom row first.


class Highlight(NamedTuple):
    """A move that clears lines, and the place where it is best seen.

    `leading` are the last moves that land there, up to it.
    """

    move: int
    x: float
    y: float
    leading: tuple[int, ...]


def first_clear(history: History) -> int | None:
    """None if no line clears in the first half of the game, which is then not worth hurrying."""
    early = history.clears and history.clears[0] < len(history.locks) / 2
    return history.clears[0] if early else None


def interest_of(picture: Pixels, well: Color) -> Map:
    """How much there is to see around each square: detail, most of all in a face or the middle."""
    colors = np.array([[color or well for color in row] for row in picture[::-1]], np.float64)
    edged = np.pad(colors, ((0, 1), (0, 1), (0, 0)), "edge")
    steps = abs(edged[1:, :-1] - colors).mean(axis=2) + abs(edged[:-1, 1:] - colors).mean(axis=2)
    red, green, blue = np.moveaxis(colors / (colors.sum(axis=2, keepdims=True) + 1), 2, 0)
    skin = (red > 0.37) & (red < 0.5) & (green > 0.28) & (green < 0.35) & (blue < green)
    down, across = (np.linspace(-1, 1, side + 2)[1:-1] for side in steps.shape)
    central = np.exp(-((down[:, None] - 0.2) ** 2) - across**2)
    detail = _blurred(np.minimum(1, steps / _CONTRAST))
    interest: Map = (detail + 1e-6) * (1 + _SKIN * _blurred(1.0 * skin) ** 2) * central
    return interest


def best_spot(interest: Map) -> tuple[int, int]:
    """The picture's most interesting square, counted from its top left."""
    row, column = divmod(int(interest[::-1].argmax()), interest.shape[1])
    return column, row


def dwell(history: History, interest: Map) -> NDArray[np.float64]:
    """For each move, how long to stay on it: briefly in a plain row, longer in a detailed one."""
    by_row = np.sqrt(interest.sum(axis=1))
    weights = np.clip((by_row / by_row.mean()) ** 1.5, *_DWELL)
    rows = [history.plan.height - 2 - lock.pose.y for lock in history.locks]
    return np.asarray(np.interp(rows, range(len(weights)), weights))


def telling_clear(history: History, interest: Map, left: int) -> Highlight | None:
    """The clear that drops pixels onto the best part of the picture, which starts at `left`."""
    plan, count = history.plan, len(history.locks)

    def interest_under(move: int) -> Map:
        row = plan.height - 1 - history.locks[move].cleared[-1] - _ROWS_BELOW
        timely = 1 - 2.5 * (move / count - 0.5) ** 2  # The middle of the game is best.
        along: Map = interest[max(0, min(row, len(interest) - 1))] * timely
        return along

    def promise(move: int) -> tuple[bool, float]:
        above = range(history.crests[move + 1], history.locks[move].cleared[-1])
        return any(not history.doomed[move] >> y & 1 for y in above), interest_under(move).max()

    def judged(move: int) -> tuple[bool, float, Highlight]:
        along = interest_under(move)
        dropped = _pixels_dropped(history, move)[left : left + len(along)]
        worth = along * (1 + np.minimum(dropped, _REACH) / _REACH)
        column = int(worth.argmax())
        x = left + column
        since = max([move - _LOOK_BACK, *(clear for clear in history.clears if clear < move)])
        near = [m for m in range(since + 1, move + 1) if abs(history.locks[m].pose.x - x) <= _REACH]
        leading = tuple(near[-_LEADING_PIECES:])
        clear = Highlight(move, x + 0.5, history.locks[move].cleared[0], leading)
        return bool(dropped[column]), worth[column] * (_LEADING_PIECES + len(leading)), clear

    clears = [move for move in history.clears[1:] if _EARLIEST <= move / count <= _LATEST]
    best = sorted(clears, key=promise)[-_CANDIDATES:]
    return max(map(judged, best))[-1] if best else None


def _pixels_dropped(history: History, move: int) -> NDArray[np.float64]:
    """For each column, how many pixels of the picture a clear drops within reach of it."""
    well, _ = history.before(move + 1)
    doomed = history.doomed[move + 1] if move + 1 < len(history.locks) else 0
    dropped = np.zeros(well.width)
    for y in range(well.top, history.locks[move].cleared[-1] + 1):
        if not doomed >> y & 1:
            dropped += [tag is not None for tag in well.rows[y]]
    return np.convolve(dropped, np.ones(2 * _REACH + 1))[_REACH:-_REACH]


def _blurred(values: Map) -> Map:
    """Each value is averaged with those that a close shot would show around it."""

    def blur(side: int) -> Map:
        apart = np.arange(side)[:, None] - np.arange(side)
        weights: Map = np.exp(-((apart / _REACH) ** 2))
        return weights / float(weights.sum(axis=1).max())

    return blur(values.shape[0]) @ values @ blur(values.shape[1])
