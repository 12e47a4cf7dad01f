"""A plan played once through the rules, and kept so that any moment can be had at once."""

from functools import cache

from tetrisprinter.game import PIECES, Color, Lock, Pixels, Plan, Well, replay
from tetrisprinter.game.colors import is_light, level_color, spacer_color
from tetrisprinter.show.timeline.scene import RINGED, Paint, Tally
from tetrisprinter.system.progress import Progress, no_progress

_CHECKPOINT_MOVES = 32


class History:
    """Every lock of a plan, and the well before every 32nd. `progress` may raise to cancel."""

    def __init__(self, plan: Plan, progress: Progress = no_progress) -> None:
        self.plan = plan
        self.pieces = "".join(move.piece for move in plan.moves)
        self.painted = plan.is_painted
        self.locks: list[Lock] = []
        self.crests = [plan.height]  # The top of the stack at first, and as each move locks.
        well, tally = Well(plan.width, plan.height), Tally()
        self._checkpoints = [(well.copy(), tally)]
        for lock in replay(plan, well):
            self.locks.append(lock)
            self.crests.append(well.top - len(lock.cleared))
            if len(self.locks) % _CHECKPOINT_MOVES == 0:
                tally = _count(tally, self.locks[-_CHECKPOINT_MOVES:])
                self._checkpoints.append((well.copy(), tally))
                progress(len(self.locks), len(plan.moves))
        self.final_rows, self.final_tally = tuple(well.rows), self.before(len(self.locks))[1]
        self.doomed = _doomed_rows(self.locks)
        self.paints = self._paint_moves()
        self.clears = [index for index, lock in enumerate(self.locks) if lock.cleared]
        self._type_paints = self._paint_types()

    def before(self, move: int) -> tuple[Well, Tally]:
        """The well and the tally once `move` pieces have been played."""
        checkpoint = move // _CHECKPOINT_MOVES
        saved, tally = self._checkpoints[checkpoint]
        well = saved.copy()
        first = checkpoint * _CHECKPOINT_MOVES
        for index in range(first, move):
            well.lock(self.locks[index].pose, index)
        return well, _count(tally, self.locks[first:move])

    def type_paints(self, level: int) -> tuple[Paint, ...]:
        """How the statistics show the seven types."""
        return self._type_paints[level % len(self._type_paints)]

    def picture(self) -> tuple[Pixels, int]:
        """What the moves leave, and its left column. Spacers widen the box, in a quiet color."""
        plan = self.plan
        left, width, height = plan.picture
        box, rows = range(left, left + width), self.final_rows[plan.height - height :]
        used = {*box, *(x for row in rows for x, tag in enumerate(row) if tag is not None)}
        columns, quiet = range(min(used), max(used) + 1), spacer_color(plan.background)

        def color(x: int, tag: int | None) -> Color | None:
            return None if tag is None else plan.color_of(plan.moves[tag]) if x in box else quiet

        return tuple(tuple(color(x, row[x]) for x in columns) for row in rows), columns.start

    def _paint_moves(self) -> list[Paint]:
        """A white center would hide a sprite's color, so only scaffolding gets one.

        In fixed colors nothing does: a type with two looks would seem to change its color.
        """
        ringed, staying = RINGED * self.painted, set().union(*self.final_rows)
        paint = cache(self._paint)  # Many moves share a few paints.
        return [
            paint(self.plan.color_of(move), move.piece in ringed and index not in staying)
            for index, move in enumerate(self.plan.moves)
        ]

    def _paint_types(self) -> list[tuple[Paint, ...]]:
        """By level: painted pieces take the level's colors, and others keep their own."""
        plan = self.plan
        if self.painted:
            levels = [[level_color(piece, level) for piece in PIECES] for level in range(10)]
        else:
            levels = [[plan.palette[plan.piece_colors.get(piece, 0)] for piece in PIECES]]
        rings = [self.painted and piece in RINGED for piece in PIECES]
        return [tuple(map(self._paint, colors, rings)) for colors in levels]

    def _paint(self, color: Color, ring: bool) -> Paint:
        """A piece as white as its well is shaded, or only its gaps would show."""
        well = self.plan.background
        return Paint(spacer_color(well) if color == well and is_light(well) else color, ring)


def _count(tally: Tally, locks: list[Lock]) -> Tally:
    for lock in locks:
        if lock.cleared:
            tally = tally.after_clear(len(lock.cleared))
    return tally.after_spawn("".join(lock.pose.piece for lock in locks))


def _doomed_rows(locks: list[Lock]) -> list[int]:
    """For each move, a mask of the rows at its spawn that are cleared, then or later.

    Going back in time, each cleared row returns and lifts the rows above it.
    """
    masks, mask = [], 0
    for lock in reversed(locks):
        for y in reversed(lock.cleared):
            above = mask & ((2 << y) - 1)
            mask = (mask ^ above) | (above >> 1) | (1 << y)
        masks.append(mask)
    return masks[::-1]
