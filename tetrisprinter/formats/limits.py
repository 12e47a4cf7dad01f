"""The most that a plan file may ask for, and the remedies that both readers offer."""

from tetrisprinter.system.errors import PrinterError

MAX_FILE_BYTES = 16_000_000
MAX_MOVES = 500_000
MAX_LINES = 100_000  # Of a classic plan.
MIN_WELL_SIDE, MAX_WELL_SIDE = 4, 400  # The largest sprite, with room for scaffolding.
MAX_COLORS = 131_072  # Every pixel of the largest sprite, and more for scaffolding.
MAX_TURNS = 4

REPAIR = "correct it, or convert the image again"
TOO_LONG = "use a shorter one"
CUT_OFF = "copy the whole file again, or convert the image again"


def check_move_count(count: int) -> None:
    if count > MAX_MOVES:
        raise PrinterError(f"the plan is past the limit of {MAX_MOVES:,} moves", TOO_LONG)
