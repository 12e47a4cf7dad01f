"""Cutting a picture into even cells."""

import numpy as np

from tetrisprinter.sprite.masks import Integers, Parts
from tetrisprinter.sprite.sheets.cutting import BIG, Cutting, Ink, typical_area
from tetrisprinter.sprite.sheets.seams import Seams, upright_seams

_LONGEST = 2.5  # A cell that is more times as long as wide may be several.
_CRACK = 12  # A blank line in so many is a crack in one sprite, and no gap between two.


def cut(ink: Ink, found: Parts) -> Cutting | None:
    height, width = ink.shown.shape
    widest, tallest = (found.boxes[:, 2:] - found.boxes[:, :2]).max(axis=0)
    across = upright_seams(ink, widest)
    down = upright_seams(ink.transposed(), tallest)
    if across.number * down.number < 2:
        return None
    bands = down.cells(ink.shown.view(np.uint8))
    columns = across.cells(bands.max(axis=1).T).transpose(2, 0, 1).reshape(-1, across.pitch)
    rows = across.cells(bands.transpose(2, 0, 1)).max(axis=1).swapaxes(0, 1).reshape(-1, down.pitch)
    filled = np.flatnonzero(columns.any(axis=1))
    columns, rows = columns[filled], rows[filled]
    places = np.stack([filled % across.number, filled // across.number], axis=1)
    origins = places * np.array([across.pitch, down.pitch]) + np.array([across.start, down.start])
    starts = np.stack([columns.argmax(axis=1), rows.argmax(axis=1)], axis=1)
    short = np.stack([columns[:, ::-1].argmax(axis=1), rows[:, ::-1].argmax(axis=1)], axis=1)
    sizes = [across.pitch, down.pitch] - short - starts
    blanks = sizes - np.stack([columns.sum(axis=1), rows.sum(axis=1)], axis=1).astype(np.int64)
    if not _hold_one_each(found, across, down, sizes, blanks):
        return None
    tiles = (across.pitch * across.number, down.pitch * down.number) == (width, height)
    boxes = np.hstack([origins + starts, origins + starts + sizes])
    touching = across.touching or down.touching
    return Cutting(boxes, origins, touching, (across.pitch, down.pitch), tiles)


def _hold_one_each(
    found: Parts, across: Seams, down: Seams, sizes: Integers, blanks: Integers
) -> bool:
    """Whether cells with several big parts are few, or are one sprite each all the same."""
    big = found.boxes[found.areas >= BIG * typical_area(found.areas)]
    places = (big[:, :2] - [across.start, down.start]) // [across.pitch, down.pitch]
    counts = np.bincount(places[:, 0] + across.number * places[:, 1])
    if counts.max() == 1:
        return True
    if across.pitch == down.pitch and len(sizes) >= 4 and 2 * (counts == 1).sum() >= len(sizes):
        return True  # An explosion that flies apart.
    alike = min(across.likeness, down.likeness) >= 0.75
    compact = (_CRACK * blanks <= sizes).all() and (sizes.max(1) <= _LONGEST * sizes.min(1)).all()
    return bool(alike and compact)
