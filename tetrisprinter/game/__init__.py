"""The rules of play. This package imports nothing else of ours."""

from tetrisprinter.game.pieces import ORIENTATIONS, PIECES, SHAPES, Move, Pose, Shape
from tetrisprinter.game.plan import Box, Color, Pixels, Plan
from tetrisprinter.game.replay import Outcome, play_out, replay
from tetrisprinter.game.well import IllegalMove, Lock, Row, Well

__all__ = [
    "ORIENTATIONS",
    "PIECES",
    "SHAPES",
    "Box",
    "Color",
    "IllegalMove",
    "Lock",
    "Move",
    "Outcome",
    "Pixels",
    "Plan",
    "Pose",
    "Row",
    "Shape",
    "Well",
    "play_out",
    "replay",
]
