"""What a font at one size must do, whether it is ours or a TrueType one."""

from typing import NamedTuple, Protocol

from tetrisprinter.system.errors import PrinterError

LIGHT, DEEP, TRIM = range(3)  # Which of the `Inks` a square takes.

Squares = dict[tuple[int, int], int]  # The ink at each (x, y), with y downward.


class Extent(NamedTuple):
    """The ink of a line of text: its width, and its rows above and below the baseline."""

    width: int
    ascent: int
    descent: int


class Face(Protocol):
    cap_height: int

    def measure(self, line: str) -> Extent: ...

    def draw(self, line: str) -> Squares:
        """The ink starts at x = 0, and y = 0 is the first row under the baseline."""


def shade(y: int, cap_height: int) -> int:
    return LIGHT if y < -(cap_height // 2) else DEEP


def lacks(subject: str, character: str, remedy: str, file: object = None) -> PrinterError:
    """The error for a missing character, with its number, as a terminal may not show it."""
    name = f"U+{ord(character):04X}"
    if character.isprintable():
        name = f'"{character}" ({name})'
    return PrinterError(f"{subject} has no character {name}", remedy, file)
