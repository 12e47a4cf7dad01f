"""A plan played once through the rules, and kept so that any moment can be had at once."""

from collections import Counter

from tetrisprinter.game import PIECES, Color, Lock, Pixels, Plan, Well, replay
from tetrisprinter.progress import Progress, no_progress
from tetrisprinter.show.timeline.scene import RINGED, Paint, Tally

_CHECKPOINT_MOVES = 32


class History:
    """Every lock of a plan, and the well before every 32nd. `progress` may raise to cancel."""

    def __init__(self, plan: Plan, progress: Progress = no_progress) -> None:
        self.plan = plan
        self.locks: list[Lock] = []
        self.headroom = plan.height
        well, tally = Well(plan.width, plan.height), Tally()
        self._checkpoints = [(well.copy(), tally)]
        for lock in replay(plan, well):
            self.locks.append(lock)
            self.headroom = min(self.headroom, well.top - len(lock.cleared))
            tally = _count(tally, lock)
            if len(self.locks) % _CHECKPOINT_MOVES == 0:
                self._checkpoints.append((well.copy(), tally))
                progress(len(self.locks), len(plan.moves))
        self.final_rows, self.final_tally = tuple(well.rows), tally
        self.doomed = _doomed_rows(self.locks)
        self.paints = self._paint_moves()
        self.type_paints = self._paint_types()

    def before(self, move: int) -> tuple[Well, Tally]:
        """The well and the tally once `move` pieces have been played."""
        checkpoint = move // _CHECKPOINT_MOVES
        saved, tally = self._checkpoints[checkpoint]
        well = saved.copy()
        for index in range(checkpoint * _CHECKPOINT_MOVES, move):
            tally = _count(tally, well.lock(self.locks[index].pose, index))
        return well, tally

    def picture(self) -> Pixels:
        """What the moves leave in the picture's box."""
        left, width, height = self.plan.picture
        box = (row[left : left + width] for row in self.final_rows[self.plan.height - height :])
        return tuple(
            tuple(None if tag is None else self.paints[tag].color for tag in row) for row in box
        )

    def _paint_moves(self) -> list[Paint]:
        """A white center would hide a sprite's color, so only scaffolding gets one."""
        staying = {tag for row in self.final_rows for tag in row}
        return [
            Paint(self.plan.color_of(move), move.piece in RINGED and index not in staying)
            for index, move in enumerate(self.plan.moves)
        ]

    def _paint_types(self) -> tuple[Paint, ...]:
        """Show each type in the color that it has most often."""
        plan = self.plan
        colors: dict[str, Color] = {p: plan.palette[plan.piece_colors.get(p, 0)] for p in PIECES}
        uses = Counter((move.piece, plan.color_of(move)) for move in plan.moves)
        colors.update(use for use, _ in reversed(uses.most_common()))
        return tuple(Paint(colors[piece], piece in RINGED) for piece in PIECES)


def _count(tally: Tally, lock: Lock) -> Tally:
    return tally.after_spawn(lock.pose.piece).after_clear(len(lock.cleared))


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
