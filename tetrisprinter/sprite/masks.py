"""Regions of an image, as arrays of booleans."""

from collections.abc import Iterator

import numpy as np

from tetrisprinter.sprite.arrays import Mask


def border(mask: Mask) -> Mask:
    return np.concatenate([mask[0], mask[-1], mask[1:-1, 0], mask[1:-1, -1]])


def grown(mask: Mask) -> Mask:
    wide = np.pad(mask, 1)
    return mask | wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]


def from_border(mask: Mask) -> Mask:
    """The part of a mask that the border reaches. It does not slip through a diagonal outline."""
    wide = np.pad(mask, 1, constant_values=True)
    reached = np.zeros_like(wide)
    for y, start, end in next(_parts(wide, diagonal=False)):
        reached[y, start:end] = True
    return reached[1:-1, 1:-1]


def largest_part(mask: Mask) -> int:
    sizes = (sum(end - start for _, start, end in part) for part in _parts(mask, diagonal=True))
    return max(sizes, default=0)


def _parts(mask: Mask, diagonal: bool) -> Iterator[list[tuple[int, ...]]]:
    """Each connected part as runs (row, start, end), beginning with the top left one."""
    changes = np.diff(np.pad(mask, ((0, 1), (1, 1))))
    unseen = [np.flatnonzero(row).reshape(-1, 2).tolist() for row in changes]
    for first_row, runs in enumerate(unseen):
        while runs:
            part = [(first_row, *runs.pop(0))]
            for y, start, end in part:
                for row in (y - 1, y + 1):  # Row -1 is the empty one that was added at the end.
                    low, high = start - diagonal, end + diagonal
                    for run in [run for run in unseen[row] if run[0] < high and run[1] > low]:
                        unseen[row].remove(run)
                        part.append((row, *run))
            yield part


def is_thin(mask: Mask) -> bool:
    """Whether a region is made of lines, with few blocks of 2×2."""
    blocks = mask[1:, 1:] & mask[1:, :-1] & mask[:-1, 1:] & mask[:-1, :-1]
    return bool(blocks.sum() < 0.2 * mask.sum())
