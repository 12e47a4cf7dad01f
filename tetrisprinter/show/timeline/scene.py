"""What there is to draw and to hear, with no word on how."""

from collections.abc import Sequence
from typing import NamedTuple

from tetrisprinter.game import PIECES, Color, Pixels, Pose, Row

CLEAR_STEPS = 5  # A full row is erased from the center outward in this many steps.
RINGED = "TOI"  # The pieces that have white centers on the NES.
_POINTS = (0, 40, 100, 300, 1200)


class Paint(NamedTuple):
    """How a piece's tiles look: solid, or a ring around a white center."""

    color: Color
    ring: bool = False


class Tally(NamedTuple):
    """The figures on the panels, kept as the NES keeps them."""

    counts: tuple[int, ...] = (0,) * len(PIECES)
    lines: int = 0
    score: int = 0

    @property
    def level(self) -> int:
        return self.lines // 10

    @property
    def pieces(self) -> int:
        return sum(self.counts)

    def after_spawn(self, piece: str) -> "Tally":
        counts = list(self.counts)
        counts[PIECES.index(piece)] += 1
        return Tally(tuple(counts), self.lines, self.score)

    def after_clear(self, rows: int) -> "Tally":
        lines = self.lines + rows
        return Tally(self.counts, lines, self.score + _POINTS[rows] * (lines // 10 + 1))


class Stage(NamedTuple):
    """What holds for a whole game.

    `headroom` counts the top rows that the stack never reaches. `picture` is what the game
    leaves, if it is a print; it stands on the floor from column `picture_left`.
    """

    title: str
    width: int
    height: int
    headroom: int
    background: Color
    picture: Pixels | None = None
    picture_left: int = 0


class Flight(NamedTuple):
    """A piece in play: where it is, and the row in which its pivot will rest."""

    pose: Pose
    paint: Paint
    landing: int


class Trail(NamedTuple):
    """The streak above a piece that falls too fast to follow. `strength` fades from 1 to 0."""

    flight: Flight
    strength: float


class Scene(NamedTuple):
    """One instant of a game."""

    rows: tuple[Row, ...]
    paints: Sequence[Paint]  # By the tag of a square.
    type_paints: tuple[Paint, ...]  # For the statistics, in the order of PIECES.
    tally: Tally = Tally()
    top_score: int = 0
    flight: Flight | None = None
    upcoming: tuple[str, Paint] | None = None
    trails: tuple[Trail, ...] = ()
    clearing: tuple[int, ...] = ()
    clear_step: int = 0
    flash: bool = False
    doomed: int = 0  # Bit y is set if row y will be cleared: it is scaffolding.
    rows_done: int = 0
    finale: float | None = None  # Seconds since the last move.
    banner: tuple[str, ...] = ()  # Lines of text over the well.


class Cue(NamedTuple):
    """A call for a sound. `note`, from 0 to 1, picks the pitch of a sound that has several."""

    time: float
    sound: str
    note: float = 0.0


def clear_sound(rows: int) -> str:
    return "tetris" if rows == 4 else "clear"
