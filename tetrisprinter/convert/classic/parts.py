"""The fixed parts of a print: the pieces that emit squares, and a platform's first and last."""

from itertools import combinations

from tetrisprinter.convert.classic.matrix import WIDTH, Matrix, filled_by, least_rows
from tetrisprinter.game import Drop, shape_of

# The left column of each emitting piece of one pass, in rising order.
Spacing = tuple[int, ...]

EMITTING = "JTL"  # The pieces that carry a sprite's first, second and third color.
STUB_COLUMN = {"J": 2, "T": 1, "L": 0}  # Where the stub hangs from a piece's three cells.
MOST_SQUARES = WIDTH // 3

# All three stubs reach only these 17 columns.
FIRST_COLUMN, LAST_COLUMN = 2, WIDTH - 3
MAX_PICTURE_ROWS = 32

PLATFORM_ROWS = 4
PLATFORM_PIECES = WIDTH * PLATFORM_ROWS // 4 - 1  # All but the key.
PLATFORM_STARTS = range(WIDTH - 2)
KEY = Drop(shape_of("L", 1), WIDTH - 2, 1)  # The piece that clears a platform.

_STUB_DOWN = {piece: shape_of(piece, 0) for piece in EMITTING}
_FLIPPED = {piece: shape_of(piece, 2) for piece in EMITTING}
_COLOR_INDEX = {"J": 0, "T": 1, "L": 2, "S": 0, "Z": 1, "O": 2, "I": 1}


def piece_colors(colors: int) -> dict[str, int]:
    """Each piece type's index in a palette of 1 to 3 colors. Only those of J, T and L last."""
    return {piece: index % colors for piece, index in _COLOR_INDEX.items()}


def emitting(piece: str, left: int) -> Drop:
    """A piece with its stub in the emission row, which is row -1 of the matrix."""
    return Drop(_STUB_DOWN[piece], left, -1)


def flipped(piece: str, left: int) -> Drop:
    """A piece with three cells in the emission row, and only its stub in the matrix."""
    return Drop(_FLIPPED[piece], left, -1)


def spacings(squares: int) -> list[Spacing]:
    """Every way to lay `squares` emitting pieces side by side."""
    slots = combinations(range(WIDTH - 2 * squares), squares)
    return [tuple(slot + 2 * index for index, slot in enumerate(chosen)) for chosen in slots]


def emitter_matrix(spacing: Spacing) -> Matrix:
    """The lowest matrix that arithmetic allows over a spacing. The next has 4 more rows."""
    filled = filled_by(emitting("T", left) for left in spacing)
    return Matrix(least_rows(filled), filled)


def platform_base(start: int) -> Drop:
    """The T that starts a platform, lying on any square in its three columns."""
    return Drop(_FLIPPED["T"], start, 0)


def platform_matrix(start: int) -> Matrix:
    return Matrix(PLATFORM_ROWS, filled_by([platform_base(start)]), notch=filled_by([KEY]))
