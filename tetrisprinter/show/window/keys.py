"""The keys of the window. The help is drawn from this table."""

import string
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import pygame
from pygame.event import Event

if TYPE_CHECKING:
    from tetrisprinter.show.window.actions import Actions

COMMAND = "Cmd" if sys.platform == "darwin" else "Ctrl"

# Where a layout has no Latin letter, a key is known by its place on a US keyboard.
_BY_PLACE = {
    getattr(pygame, f"KSCAN_{letter.upper()}"): letter.upper() for letter in string.ascii_lowercase
} | {pygame.KSCAN_LEFTBRACKET: "[", pygame.KSCAN_RIGHTBRACKET: "]"}
_NAMES = {ord(key): key.upper() for key in string.ascii_lowercase + "[]+-"} | {
    pygame.K_SPACE: "Space",
    pygame.K_UP: "↑",
    pygame.K_DOWN: "↓",
    pygame.K_LEFT: "←",
    pygame.K_RIGHT: "→",
    pygame.K_KP_PLUS: "+",
    pygame.K_EQUALS: "+",
    pygame.K_KP_MINUS: "-",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_PAGEUP: "PgUp",
    pygame.K_PAGEDOWN: "PgDn",
    pygame.K_ESCAPE: "Esc",
    pygame.K_F1: "F1",
    pygame.K_F11: "F11",
}
_SYMBOLS = ("?", "+", "-", "[", "]")  # Layouts reach these with Shift or AltGr.


class Control(NamedTuple):
    keys: tuple[str, ...]
    meaning: str
    action: Callable[["Actions"], None]
    repeats: bool = False

    @property
    def label(self) -> str:
        return "  ".join(self.keys)


OPEN = Control((f"{COMMAND}+O",), "open a file", lambda a: a.open_dialog())
PASTE = Control((f"{COMMAND}+V",), "paste", lambda a: a.paste())
TYPE = Control(("T",), "type words", lambda a: a.type_words())
NEXT = Control(("N",), "next sample", lambda a: a.session.next_sprite())
ADJUST = Control(("A",), "adjust the picture", lambda a: a.adjust())
RECORD = Control((f"{COMMAND}+R",), "set up a video", lambda a: a.set_up_video())
EARLIER = Control(("[", "PgUp"), "earlier print", lambda a: a.session.turn(-1))
LATER = Control(("]", "PgDn"), "later print", lambda a: a.session.turn(1))
DEMO = Control(("D",), "demo: plain Tetris", lambda a: a.demo())
PAUSE = Control(("Space", "P"), "pause", lambda a: a.pause())
HELP = Control(("H", "?", "F1"), "help", lambda a: a.toggle_help())
ESCAPE = Control(("Esc",), "close or cancel", lambda a: a.escape())
QUIT = Control(("Q", f"{COMMAND}+Q"), "quit", lambda a: a.quit())

CONTROLS = (
    OPEN,
    PASTE,
    TYPE,
    NEXT,
    ADJUST,
    Control(("L",), "animate all frames", lambda a: a.animate()),
    RECORD,
    Control(("V",), "record an MP4", lambda a: a.record(".mp4")),
    Control(("G",), "record a GIF", lambda a: a.record(".gif")),
    Control(("S",), "save PNG and plan", lambda a: a.save()),
    EARLIER,
    LATER,
    DEMO,
    HELP,
    PAUSE,
    Control(("↑", "+"), "faster", lambda a: a.session.playback.change_speed(1)),
    Control(("↓", "-"), "slower", lambda a: a.session.playback.change_speed(-1)),
    Control(("→",), "step a piece on", lambda a: a.printing().playback.step(1), repeats=True),
    Control(("←",), "step a piece back", lambda a: a.printing().playback.step(-1), repeats=True),
    Control(("R", "Home"), "restart", lambda a: a.restart()),
    Control(("E", "End"), "skip to the end", lambda a: a.printing().playback.skip_to_end()),
    Control(("C",), "whole well", lambda a: a.toggle_camera()),
    Control(("X",), "x-ray: what stays", lambda a: a.toggle_xray()),
    Control(("M",), "mute", lambda a: a.session.speaker.toggle()),
    Control(("F", "F11"), "full screen", lambda a: a.screen.toggle_full()),
    ESCAPE,
    QUIT,
)
_BY_KEY = {key: control for control in CONTROLS for key in control.keys}


def control_for(event: Event) -> Control | None:
    """What a KEYDOWN asks for, on any layout."""
    if getattr(event, "unicode", "") in _SYMBOLS and not is_command(event):
        return _BY_KEY[event.unicode]
    if modifiers(event) & pygame.KMOD_ALT:
        return None
    name = _NAMES.get(event.key, "")
    # A Greek keyboard has a semicolon where Q is. Any other ASCII key is just what it says.
    if not name and (not 0 < event.key < 128 or event.key == pygame.K_SEMICOLON):
        name = _BY_PLACE.get(getattr(event, "scancode", 0), "")
    return _BY_KEY.get(f"{COMMAND}+{name}" if is_command(event) else name)


def modifiers(event: Event) -> int:
    return getattr(event, "mod", 0)


def is_command(event: Event) -> bool:
    """Whether Ctrl or Cmd is down. With Alt, Ctrl is how Windows reports AltGr."""
    held = modifiers(event)
    return bool(held & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not held & pygame.KMOD_ALT
