"""Which rows of a strip belong to the picture, and which are scaffolding."""

from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Recipe:
    """A strip's rows, from the bottom up. P is a picture row, and S one of scaffolding.

    A row with a capital must be finished, and one with a small letter may stay partly filled.
    The first picture row is that of the ledge on which the strip is laid.
    """

    letters: str

    @property
    def height(self) -> int:
        return len(self.letters)

    @cached_property
    def lines(self) -> int:
        return self.letters.count("S")

    @cached_property
    def rise(self) -> int:
        """By how much a ledge's row goes up."""
        return max(0, len(self.rows("Pp")) - 1)

    @cached_property
    def easier(self) -> "Recipe | None":
        """The recipe without the top row, if that asks for less. Where it fails, so does this."""
        return Recipe(self.letters[:-2] + "p") if self.letters.endswith("Pp") else None

    def rows(self, letters: str) -> list[int]:
        return [y for y, letter in enumerate(self.letters) if letter in letters]


def recipes(names: str) -> tuple[Recipe, ...]:
    return tuple(map(Recipe, names.split()))
