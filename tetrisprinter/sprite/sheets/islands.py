"""Cutting a picture round its connected parts, however they are packed."""

from itertools import pairwise, product

import numpy as np

from tetrisprinter.sprite.arrays import Integers, Mask
from tetrisprinter.sprite.masks import Parts, joined, window_of
from tetrisprinter.sprite.sheets.cutting import (
    BIG,
    LEAST_SIDE,
    Cutting,
    Ink,
    typical_area,
    window_at,
)
from tetrisprinter.sprite.sheets.seams import upright_seams

_MOST_CLUMPS, _MOST_SMALL = 100, 5000
_SMALL = 0.02  # Of the typical area. No smaller part is a sprite of its own.
_CHUNK = 256


def cut(ink: Ink, found: Parts) -> Cutting | None:
    parted = _with_clumps_parted(ink, found)
    labels, areas, boxes = parted
    is_main = _mains(ink, parted)
    if is_main.sum() < 2:
        return None
    mains, owner = boxes[is_main], np.cumsum(is_main) - 1
    owner[~is_main] = _nearest(boxes[~is_main], mains)[0]
    rows = _rows(mains)
    order = np.concatenate(rows)
    owners = np.concatenate([[0], np.argsort(order)[owner] + 1]).astype(np.int32)[labels]
    origins = np.concatenate([_origins(mains[row]) for row in rows])
    # Parting a few clumps among many free sprites casts no doubt on the sheet.
    touching = 2 * (len(areas) - len(found.areas)) >= is_main.sum()
    return Cutting(joined(boxes, owner)[order], origins, bool(touching), owners=owners)


def _with_clumps_parted(ink: Ink, found: Parts) -> Parts:
    """Part the islands that are several sprites in a row, or in rows."""
    sizes = found.boxes[:, 2:] - found.boxes[:, :2]
    usual = sizes[found.areas >= _SMALL * found.areas.max()]
    labels, areas, boxes = found.labels, found.areas.tolist(), found.boxes.tolist()
    for index in np.argsort(-found.areas, kind="stable")[:_MOST_CLUMPS].tolist():
        if sizes[index].max() < 2 * LEAST_SIDE or found.areas[index] < _SMALL * found.areas.max():
            continue
        window = window_at(found.boxes[index])
        shape = found.labels[window] == index + 1
        clump = ink.part(window, shape)
        xs, ys = _lines(clump, usual[:, 0]), _lines(clump.transposed(), usual[:, 1])
        if len(xs) + len(ys) == 4:
            continue
        labels = labels.copy() if labels is found.labels else labels
        slots = [index]
        for (top, bottom), (left, right) in product(pairwise(ys), pairwise(xs)):
            if (piece := shape[top:bottom, left:right]).any():
                slot = slots.pop() if slots else len(areas)
                rows, columns = window_of(piece)
                x, y = window[1].start + left, window[0].start + top
                areas[slot : slot + 1] = [int(piece.sum())]
                boxes[slot : slot + 1] = [
                    [x + columns.start, y + rows.start, x + columns.stop, y + rows.stop]
                ]
                labels[window][top:bottom, left:right][piece] = slot + 1
    return Parts(labels, np.array(areas), np.array(boxes))


def _lines(clump: Ink, usual: Integers) -> list[int]:
    """The two sides of an island, and the upright seams between them."""
    width = clump.shown.shape[1]
    if 2 * width < 3 * np.median(usual) and len(usual) > 2:
        return [0, width]
    widths, counts = np.unique(usual, return_counts=True)
    likely = widths[(counts >= 2) & (4 * counts >= len(usual))].tolist()
    seams = upright_seams(clump, width, likely)
    # Two halves are two sprites only if other sprites have that width.
    if seams.number == 2 and (np.abs(2 * usual - width) <= width // 8).mean() < 0.25:
        return [0, width]
    return [0, *seams.lines.tolist(), width]


def _mains(ink: Ink, found: Parts) -> Mask:
    """Which parts are sprites, and not sparks or shadows: the big, and the small but detailed."""
    _, areas, boxes = found
    typical = typical_area(areas)
    is_main = areas >= BIG * typical
    sides = boxes[:, 2:] - boxes[:, :2]
    small = np.flatnonzero(
        ~is_main & (areas >= _SMALL * typical) & (sides.min(axis=1) >= LEAST_SIDE - 2)
    )
    small = small[:_MOST_SMALL]
    _, distances = _nearest(boxes[small], boxes[is_main])
    for index, distance in zip(small.tolist(), distances.tolist(), strict=True):
        window = window_at(boxes[index])
        detailed = len(np.unique(ink.tones[window][found.labels[window] == index + 1])) >= 3
        is_main[index] = (detailed and distance >= 0) or distance**2 > typical / 2
    return is_main


def _nearest(boxes: Integers, others: Integers) -> tuple[Integers, Integers]:
    """For each box the nearest of `others`, and the gap to it, which is negative inside it."""
    indexes, distances = np.zeros((2, len(boxes)), np.int64)
    reach = 2 * int((others[:, 3] - others[:, 1]).max())
    for start in range(0, len(boxes), _CHUNK):  # Boxes come from the top down.
        chunk = boxes[start : start + _CHUNK]
        close = (others[:, 3] > chunk[:, 1].min() - reach) & (
            others[:, 1] < chunk[:, 3].max() + reach
        )
        rivals = np.flatnonzero(close | (len(others) <= _CHUNK or not close.any()))
        apart = np.maximum(
            others[rivals, :2] - chunk[:, None, 2:], chunk[:, None, :2] - others[rivals, 2:]
        )
        middles = (chunk[:, None, :2] + chunk[:, None, 2:]) // 2
        depth = np.maximum(others[rivals, :2] - middles, middles - others[rivals, 2:]).max(axis=2)
        gaps = np.where(depth < 0, depth, apart.max(axis=2).clip(0))
        indexes[start : start + _CHUNK] = rivals[gaps.argmin(axis=1)]
        distances[start : start + _CHUNK] = gaps.min(axis=1)
    return indexes, distances


def _rows(boxes: Integers) -> list[Integers]:
    """The indexes in reading order. A row is the highest box left, and those that are beside it."""
    rows: list[list[int]] = []
    floor = middle = -1
    for index in np.argsort(boxes[:, 1], kind="stable").tolist():
        _, top, _, bottom = boxes[index].tolist()
        if top + bottom >= 2 * floor and top > middle:
            rows.append([])
            floor, middle = bottom, (top + bottom) // 2
        rows[-1].append(index)
    return [np.array(row)[np.argsort(boxes[row, 0], kind="stable")] for row in rows]


def _origins(row: Integers) -> Integers:
    """Below each sprite's middle, on the row's floor: evenly spaced, if the sprites nearly are."""
    middles = (row[:, 0] + row[:, 2]) // 2
    steps = np.arange(len(row))
    pitch = round(float(middles[-1] - middles[0]) / max(1, len(row) - 1))
    offsets = middles - pitch * steps
    if np.ptp(offsets) <= pitch // 4:
        middles = int(np.median(offsets)) + pitch * steps
    return np.stack([middles, np.full(len(row), row[:, 3].max())], axis=1)
