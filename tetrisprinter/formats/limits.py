"""The most that a plan file may ask for, and the remedies that both readers offer."""

MAX_FILE_BYTES = 32_000_000
MAX_MOVES = 1_000_000  # Scaled from a small one, the largest checkerboard takes about 700,000.
MAX_LINES = 100_000  # Of a classic plan.
MIN_WELL_SIDE, MAX_WELL_SIDE = 4, 400  # The largest sprite, with room for scaffolding.
MAX_COLORS = 131_072  # Every pixel of the largest sprite, and more for scaffolding.
MAX_TURNS = 4

REPAIR = "correct it, or convert the image again"
TOO_LONG = "use a shorter one"
CUT_OFF = "copy the whole file again, or convert the image again"
