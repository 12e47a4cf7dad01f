"""Tetris Printer prints a sprite by playing Tetris.

    from tetrisprinter import load_sprite, make_plan

    plan = make_plan(load_sprite("cat.png"))
    for move in plan.moves:
        print(move.piece, move.turns, move.shift)

The names in `__all__` are the public API, and later releases keep it working. The modules
below this one are private. Nothing here imports pygame.
"""

from tetrisprinter.convert import make_plan
from tetrisprinter.formats import load_plan, save_plan
from tetrisprinter.game import IllegalMove, Move, Plan, play_out
from tetrisprinter.printing.sources import text_sprite
from tetrisprinter.sprite import ImageOptions, Sprite, load_sprite
from tetrisprinter.system.errors import PrinterError

__all__ = [
    "IllegalMove",
    "ImageOptions",
    "Move",
    "Plan",
    "PrinterError",
    "Sprite",
    "load_plan",
    "load_sprite",
    "make_plan",
    "play_out",
    "save_plan",
    "text_sprite",
]
