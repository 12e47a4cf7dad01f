"""The keys of the window. The help overlay is drawn from this table."""

from typing import NamedTuple

import pygame


class Control(NamedTuple):
    """`actions` maps each key to the name of a method of `Session` or `Window`."""

    label: str
    meaning: str
    actions: dict[int, str]


def _keys(action: str, *keys: int) -> dict[int, str]:
    return dict.fromkeys(keys, action)


CONTROLS = (
    Control("Space", "pause", _keys("pause", pygame.K_SPACE, pygame.K_p)),
    Control(
        "↑ ↓",
        "faster, slower",
        _keys("faster", pygame.K_UP, pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS)
        | _keys("slower", pygame.K_DOWN, pygame.K_MINUS, pygame.K_KP_MINUS),
    ),
    Control("← →", "step one piece", {pygame.K_LEFT: "step_back", pygame.K_RIGHT: "step_on"}),
    Control("Mouse", "drag the bar to seek", {}),
    Control("R", "restart", _keys("restart", pygame.K_r, pygame.K_HOME)),
    Control("E", "skip to the end", _keys("skip_to_end", pygame.K_e, pygame.K_END)),
    Control("N", "next bundled sprite", _keys("next_sprite", pygame.K_n)),
    Control("D", "demo: ordinary Tetris", _keys("demo", pygame.K_d)),
    Control("X", "x-ray: what will stay", _keys("toggle_xray", pygame.K_x)),
    Control("M", "mute", _keys("toggle_mute", pygame.K_m)),
    Control("F", "full screen", _keys("toggle_full_screen", pygame.K_f, pygame.K_F11)),
    Control("S", "save picture and plan", _keys("save", pygame.K_s)),
    Control("V  G", "record an MP4, a GIF", {pygame.K_v: "record_mp4", pygame.K_g: "record_gif"}),
    Control("H", "this help", _keys("toggle_help", pygame.K_h, pygame.K_F1, pygame.K_QUESTION)),
    Control("Esc", "cancel planning", _keys("escape", pygame.K_ESCAPE)),
    Control("Q", "quit", _keys("quit", pygame.K_q)),
)
ACTIONS = {key: action for control in CONTROLS for key, action in control.actions.items()}
REPEATING = (pygame.K_LEFT, pygame.K_RIGHT)
