"""The beam's states, read from the drawings that `States.text` makes."""

from textwrap import dedent

import numpy as np

from tetrisprinter.convert.beam.moves import drops_from, play
from tetrisprinter.convert.beam.selection import distinct
from tetrisprinter.convert.beam.states import States
from tetrisprinter.convert.beam.target import Target
from tetrisprinter.convert.placing import EMPTY


def tidy(drawing):
    return dedent(drawing).strip("\n")


def target_of(rows, width, **options):
    """Rows of letters, top first, where `a` is ink 0 and any other sign is empty."""
    inks = [[ord(c) - 97 if c.isalpha() else EMPTY for c in r.lower().ljust(width)] for r in rows]
    return Target(np.array(inks[::-1], np.int16), **{"sharing": None} | options)


def board(drawing, width, ahead=(), **options):
    """A state and its target. `ahead` are the picture's rows that are not open yet."""
    lines = [(line[0], line[2:]) for line in tidy(drawing).splitlines()]
    target = target_of([*ahead, *(row for kind, row in lines if kind != "S")], width, **options)
    working = [(kind, row) for kind, row in reversed(lines) if kind != "="]
    filled = np.zeros((1, target.stride), np.uint8)
    for level, (_, row) in enumerate(working):
        filled[0, [x for x, cell in enumerate(row) if cell == "#" or cell.isupper()]] |= 1 << level
    labels = sum((kind == "P") << level for level, (kind, _) in enumerate(working))
    rows = (np.array([bits], np.uint8) for bits in (labels, 2 ** len(working) - 1))
    return States(filled, np.array([len(lines) - len(working)]), *rows), target


def children(states, target):
    """Every different state one drop on, dead or alive, and a drop that leads to each."""
    forks, drops = drops_from(states, target)
    if not drops.parent.size:
        return states.take(drops.parent), drops
    after = play(forks, drops, target)
    chosen = distinct(after, 0)
    return after.take(chosen), drops.take(chosen)
