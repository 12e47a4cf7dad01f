"""Columns as bytes: bit 0 is the lowest working row, bit 7 the highest.

A plane holds one such byte for each column of each state, as an array of (states, stride).
The stride is the well's width rounded up to whole 64-bit words. The spare columns are always
zero, so they serve as the wall between one state and the next.
"""

import numpy as np
from numpy.typing import NDArray

Plane = NDArray[np.integer]  # Always uint8, which numpy's type stubs forget after a shift.
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

ROWS = 8

_BYTES = np.arange(256, dtype=np.uint8)

# [rows, row]: how many of the chosen rows lie under that one.
ROWS_UNDER = np.bitwise_count(_BYTES[:, None] & (1 << np.arange(ROWS)) - 1)


def _squeeze_table() -> Plane:
    table = np.zeros((256, 256), np.uint8)
    for row in range(ROWS):
        table |= ((_BYTES & _BYTES[:, None]) >> row & 1) << ROWS_UNDER[:, row, None]
    return table


def _spread_table() -> Plane:
    table = np.zeros((256, 256), np.uint8)
    for row in range(ROWS):
        table |= (_BYTES >> ROWS_UNDER[:, row, None] & _BYTES[:, None] >> row & 1) << row
    return table


SQUEEZE = _squeeze_table()  # [rows, bits]: the bits of the chosen rows, moved down together.
SPREAD = _spread_table()  # [rows, bits]: the low bits, dealt out to the chosen rows.


def beside(plane: Plane, offset: int) -> Plane:
    """In each column, what stands `offset` columns to its right."""
    if not offset:
        return plane
    flat, moved = plane.reshape(-1), np.empty(plane.size, np.uint8)
    if offset > 0:
        moved[: flat.size - offset], moved[flat.size - offset :] = flat[offset:], 0
    else:
        moved[-offset:], moved[:-offset] = flat[:offset], 0
    return moved.reshape(plane.shape)


def below(plane: Plane) -> Plane:
    """In each cell, what stands right below it."""
    return plane + plane


def downward(plane: Plane) -> Plane:
    """Each set cell and all the cells under it."""
    plane = plane | plane >> 1
    plane |= plane >> 2
    plane |= plane >> 4
    return plane


def words(plane: Plane) -> NDArray[np.uint64]:
    return plane.view("<u8")


def rows_in(plane: Plane) -> Plane:
    """For each state, the rows in which any cell is set."""
    first, *others = words(plane).T
    merged: NDArray[np.uint64] = first.copy()
    for word in others:
        merged |= word
    for half in (32, 16, 8):
        merged |= merged >> half
    return merged.astype(np.uint8)


def count(plane: Plane) -> Ints:
    """For each state, the number of set cells."""
    total = np.zeros(len(plane), np.intp)
    for word in np.bitwise_count(words(plane)).T:
        total += word
    return total
