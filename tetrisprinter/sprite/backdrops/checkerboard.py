"""A checkerboard that stands for transparency, baked into the file.

Its two colors come from the border. Count one as +1 and the other as −1, and the board is a
column of signs times a row of signs. Each gives the other by a vote, whatever the squares' size
and offset. It is a checkerboard if both change at even intervals.
"""

import numpy as np
from PIL import Image

from tetrisprinter.game import Color
from tetrisprinter.sprite.arrays import Integers, Mask
from tetrisprinter.sprite.margins import NOISE, border_line
from tetrisprinter.sprite.masks import border, from_border, gaps, grown, near, parts, reached
from tetrisprinter.sprite.palette import gap, name_of

_LEAST_SIDE = 12
_CONTRASTS = range(6, 129)  # Black and white is a flag or a floor.
_BORDER_SHARE, _LEAST_SHARE = 0.5, 0.1  # For both colors, and for each.
_BORDER_VOTES = 16  # The subject may have the same colors, but seldom reaches the border.
_SCANS = 128
_SPECK = 12


def find(image: Image.Image, everywhere: bool) -> Mask | None:
    """Where the checkerboard shows."""
    if min(image.size) < _LEAST_SIDE or (found := _two_colors(image)) is None:
        return None
    dark, light, slack = found
    is_dark, is_light = (
        near(image, color, min(slack, gap(dark, light) // 2)) for color in found[:2]
    )
    rows, columns = _signs(is_light.view(np.int8) - is_dark.view(np.int8))
    if not _is_even(rows, columns, gray=max(light) - min(light) < NOISE):
        return None
    should_be_light = rows[:, None] == columns
    if slack:
        is_dark, is_light = near(image, dark, slack), near(image, light, slack)
    fitting = np.where(should_be_light, is_light, is_dark)
    if slack:  # Where squares meet, blur leaves any shade between the two.
        red, green, blue = ((one + other) // 2 for one, other in zip(dark, light, strict=True))
        between = near(image, (red, green, blue), slack + gap(dark, light) // 2)
        fitting |= between & (_seams(rows)[:, None] | _seams(columns))
    if border(fitting).mean() < max(_BORDER_SHARE, 0.85 * border(is_dark | is_light).mean()):
        return None
    gone = fitting
    if not everywhere:
        outside = from_border(fitting)
        inside = fitting & ~outside
        misplaced = (is_dark | is_light) & ~fitting
        gone = outside | _holes(
            inside, misplaced, should_be_light, name_of(light) == "white", slack
        )
    if slack:
        labels, areas, _ = parts(~gone, diagonal=True)
        gone = np.concatenate([[True], areas <= _SPECK])[labels]
    return None if gone.mean() > 0.999 and not (~gone).sum() > _SPECK else gone


def _two_colors(image: Image.Image) -> tuple[Color, Color, int] | None:
    """The border's two commonest colors, dark first, and how far their pixels may stray."""
    line = np.asarray(border_line(image))[0]
    colors, left = [], line
    for _ in range(2):
        if len(left) < _LEAST_SHARE * len(line):
            return None
        tones = left.sum(axis=1) // 3
        commonest = np.convolve(np.bincount(tones, minlength=256), [1, 2, 3, 2, 1], "same").argmax()
        alike = left[np.abs(tones.astype(np.int64) - commonest) <= 2]
        colors.append(np.sort(alike, axis=0)[len(alike) // 2])
        left = left[gaps(left, colors[-1]) >= _CONTRASTS[0]]
    dark, light = sorted((tuple(color.tolist()) for color in colors), key=sum)
    strays = [gaps(line, color) for color in colors]
    shares = [(stray < _CONTRASTS[0]).mean() for stray in strays]
    contrast = gap(dark, light)
    if contrast not in _CONTRASTS or min(shares) < _LEAST_SHARE or sum(shares) < _BORDER_SHARE:
        return None
    return (
        dark,
        light,
        0
        if image.getcolors(256)
        and not np.any((np.minimum(*strays) > 0) & (np.minimum(*strays) < 4))
        else NOISE * 2 // 3,
    )


def _signs(board: Integers) -> tuple[Mask, Mask]:
    """For each row and each column a sign, such that a square is light where they agree."""
    height, width = board.shape
    ys, xs = (np.linspace(0, n - 1, min(n, _SCANS)).astype(np.int64) for n in (height, width))
    y_votes, x_votes = (np.where((at == 0) | (at == at[-1]), _BORDER_VOTES, 1) for at in (ys, xs))
    across, down = board[ys].astype(np.int64), board[:, xs].astype(np.int64)
    columns = across[(np.abs(across).sum(axis=1) * y_votes).argmax()]
    for _ in range(3):
        rows = np.sign(down @ (columns[xs] * x_votes))
        columns = np.sign((rows[ys] * y_votes) @ across)
    return rows >= 0, columns >= 0


def _is_even(rows: Mask, columns: Mask, gray: bool) -> bool:
    changes = [np.flatnonzero(np.diff(signs)) for signs in (rows, columns)]
    squares = np.concatenate([np.diff(places) for places in changes])
    if not all(map(len, changes)) or len(squares) < 4:
        # So few squares are as likely a flag or a shield, unless they are an editor's gray.
        if not gray or not all(map(len, changes)):
            return False
        if not len(squares):
            return True
    side = np.median(squares)
    return bool(side >= 2 and (np.abs(squares - side) <= 1 + side / 8).mean() >= 0.8)


def _seams(signs: Mask) -> Mask:
    """The two rows, or columns, on each side of a change."""
    changes = np.diff(signs, prepend=signs[0]) | np.diff(signs, append=signs[-1])
    return grown(changes[None]).ravel()


def _holes(inside: Mask, misplaced: Mask, light: Mask, white: bool, slack: int) -> Mask:
    """The enclosed patches that show both colors, or one that the artist has used nowhere."""
    if slack:
        misplaced = ~grown(~misplaced, 2)
    sure = ~grown(~(inside & light), 2 * bool(slack)), ~grown(~(inside & ~light), 2 * bool(slack))
    with_light, with_dark = (reached(inside, seeds) for seeds in sure)
    # A patch of paint runs on into the next square, where it does not belong.
    painted = reached(inside, grown(misplaced, 1 + 4 * bool(slack)))
    dark_is_paint, light_is_paint = (misplaced & light).any(), white or (misplaced & ~light).any()
    holes = (
        (with_light & with_dark)
        | (with_dark & ~dark_is_paint)
        | (with_light & (not light_is_paint))
    )
    return holes & ~painted
