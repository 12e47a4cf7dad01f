"""Where a key goes: to the open panel, or to the window's controls."""

import pygame
from pygame.event import Event

from tetrisprinter.show.window.actions import Actions
from tetrisprinter.show.window.input import keys
from tetrisprinter.show.window.input.keys import Control
from tetrisprinter.show.window.panels import Panel
from tetrisprinter.show.window.ui.widgets import ENTER_KEYS

_REPEAT_DELAY, _REPEAT_INTERVAL = 0.35, 0.06
_REPEATING_IN_PANELS = (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_BACKSPACE, pygame.K_DELETE)


class Keyboard:
    def __init__(self, actions: Actions) -> None:
        self._actions = actions
        self._held: Event | None = None
        self._until_repeat = 0.0
        self._typing = True

    def press(self, event: Event) -> None:
        panel, control = self._actions.panels.top, keys.control_for(event)
        # Few keys repeat: a held S must not save a file every few frames.
        steps = control in (Control.STEP_ON, Control.STEP_BACK) and self._actions.session.on_screen
        repeats = event.key in _REPEATING_IN_PANELS if panel else steps
        self._held, self._until_repeat = event if repeats else None, _REPEAT_DELAY
        self._typing = bool(panel)  # The T that opens a panel is not typed into it.
        self._obey(event)

    def release(self, event: Event) -> None:
        self._typing = True
        if self._held and event.key == self._held.key:
            self._held = None

    def write(self, event: Event) -> None:
        if self._typing and (panel := self._actions.panels.top):
            panel.form.write(event.text)

    def repeat(self, seconds: float) -> None:
        self._until_repeat -= seconds
        if self._held and self._until_repeat < 0:
            self._until_repeat = _REPEAT_INTERVAL
            self._obey(self._held)

    def _obey(self, event: Event) -> None:
        panel, control = self._actions.panels.top, keys.control_for(event)
        if panel and _taken_by(panel, event):
            return
        over_panels = control is Control.ESCAPE or keys.is_command(event)
        if control and (not panel or over_panels or control in panel.passes):
            self._actions.obey(control)


def _taken_by(panel: Panel, event: Event) -> bool:
    if panel.form.key(event.key, bool(keys.modifiers(event) & pygame.KMOD_SHIFT)):
        return True
    if event.key in ENTER_KEYS:
        panel.accept()
    return event.key in ENTER_KEYS
