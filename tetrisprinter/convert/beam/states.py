"""A batch of search states, one array entry each."""

from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrisprinter.convert.beam.bits import ROWS, Flags, Ints, Plane, downward, words
from tetrisprinter.convert.beam.target import Target
from tetrisprinter.convert.placing import EMPTY, SPACER

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_CORE_BITS = 22  # Few enough to sort along with a score and an index.


class States(NamedTuple):
    filled: Plane  # The squares in the working rows.
    done: Ints  # The number of finished picture rows under them.
    labels: Plane  # One bit for each working row that belongs to the picture.
    opened: Plane  # One bit for each working row in use: always the lowest ones.

    @classmethod
    def clean(cls, target: Target, done: int) -> "States":
        """The one state with `done` rows finished and nothing on top of them."""
        nothing = np.zeros(1, np.uint8)
        return cls(np.zeros((1, target.stride), np.uint8), np.array([done]), nothing, nothing)

    @property
    def size(self) -> int:
        return len(self.done)

    @property
    def stacking(self) -> Ints:
        return self.done * 256 + self.labels

    @property
    def picture_rows(self) -> Ints:
        """The picture rows finished or opened."""
        return self.done + np.bitwise_count(self.labels)

    @property
    def safe(self) -> Flags:
        """Whether nothing is unfinished under a picture row, where it might prove impossible."""
        return self.labels <= 1

    def take(self, chosen: Ints) -> "States":
        filled, done, labels, opened = self
        return States(filled.take(chosen, axis=0), done[chosen], labels[chosen], opened[chosen])

    def part(self, span: slice) -> "States":
        return States(self.filled[span], self.done[span], self.labels[span], self.opened[span])

    def empty(self, target: Target) -> Plane:
        """The cells that must yet be filled: missing pixels, and gaps in the scaffolding."""
        scaffold = target.across(self.opened & ~self.labels)
        return (target.pixels.take(self.stacking, axis=0) | scaffold) ^ self.filled

    def finished(self, target: Target) -> Flags:
        finished: Flags = (self.done == target.height) & (self.opened == 0)
        return finished

    def scaffolding(self, index: int = 0) -> list[int]:
        """One state's rows of scaffolding, counted from the floor."""
        rows = int(self.opened[index] & ~self.labels[index])
        return [int(self.done[index]) + level for level in range(ROWS) if rows >> level & 1]

    def text(self, target: Target, index: int = 0) -> str:
        """One state as a drawing, top row first. The package's docstring has the key."""
        row = done = int(self.done[index])
        lines = ["= " + "".join(_letter(ink, True) for ink in target.grid[done - 1])] * (done > 0)
        for level in range(int(self.opened[index]).bit_length()):
            squares = (self.filled[index, : target.width] >> level & 1).tolist()
            if self.labels[index] >> level & 1:
                lines.append("P " + "".join(map(_letter, target.grid[row], squares)))
                row += 1
            else:
                lines.append("S " + "".join(".#"[square] for square in squares))
        return "\n".join(line.rstrip() for line in reversed(lines))

    def cores(self, target: Target) -> Ints:
        """A short hash of the picture rows and all that lies under them."""
        rows = downward(self.labels)
        cores = States(self.filled & target.across(rows), self.done, self.labels, rows)
        return (cores.hashes(0) >> 64 - _CORE_BITS).astype(np.intp)

    def hashes(self, salt: int) -> NDArray[np.uint64]:
        mixed = (self.stacking * 256 + self.opened).astype(np.uint64) + np.uint64(salt)
        mixed *= _MIXER
        for word in words(self.filled).T:
            mixed ^= word
            mixed ^= mixed >> 32
            mixed *= _MIXER
        return mixed


def _letter(ink: int, in_place: bool) -> str:
    """Inks take the letters in turn, and a spacer is the last."""
    if ink == EMPTY:
        return " "
    letter = "z" if ink == SPACER else ascii_lowercase[ink % 25]
    return letter.upper() if in_place else letter
