"""The window: events in, frames out."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pygame
from pygame.event import Event

from tetrisprinter.show.video import VideoOptions
from tetrisprinter.system.errors import PrinterError
from tetrisprinter.window.actions import Actions
from tetrisprinter.window.input import keys
from tetrisprinter.window.input.desktop import Desktop
from tetrisprinter.window.input.drops import dropped_sources, pending_events
from tetrisprinter.window.input.keys import Control
from tetrisprinter.window.panels import Panel, PanelStack
from tetrisprinter.window.screen import Screen, has_display
from tetrisprinter.window.session import Session, Settings
from tetrisprinter.window.ui import ENTER_KEYS
from tetrisprinter.window.view import View

FPS = 60
_LONGEST_STEP = 0.25  # After a stall, such as a window being dragged, the print does not jump.
# The frame loop waits this long for the interpreter each time that it wants it back from a
# worker thread, several times a frame. Python's own 5 ms would cost frames.
_SWITCH_INTERVAL = 0.0005
_EXHIBITED_SECONDS = 5  # In a full-screen loop, each finished picture stays for so long.
_REPEAT_DELAY, _REPEAT_INTERVAL = 0.35, 0.06
_SYMBOL_MODIFIERS = pygame.KMOD_SHIFT | pygame.KMOD_ALT | pygame.KMOD_MODE
_REPEATING_IN_PANELS = (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_BACKSPACE, pygame.K_DELETE)


def run_demo(player: str, seed: int | None, pieces: int | None, mute: bool) -> None:
    if not has_display():
        raise PrinterError("there is no display for the demo", "add --headless")
    with open_window(Settings(video=VideoOptions(mute=mute))) as window:
        window.actions.demo(player, seed, pieces)
        window.run()


@contextmanager
def open_window(settings: Settings) -> Iterator["Window"]:
    """Yield a window. However the block ends, work is stopped and no part file is left behind."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    try:
        window = Window(settings)
        gc.freeze()  # Or each full collection would go through the libraries, and cost frames.
        try:
            yield window
        finally:
            window.panels.close_all()
            window.desktop.close()
            window.session.close()
    finally:
        pygame.quit()
        while pygame.display.get_init():  # Each use of the clipboard starts it once more.
            pygame.display.quit()
        sys.setswitchinterval(interval)
        gc.unfreeze()


class Window:
    def __init__(self, settings: Settings) -> None:
        screen = Screen(settings.full_screen)
        self.session, self.panels, self.desktop = Session(settings), PanelStack(), Desktop()
        self.actions = Actions(self.session, screen, self.panels, self.desktop)
        self.view, self._keyboard = View(self.actions), Keyboard(self.actions)
        self._handlers: dict[int, Callable[[Event], None]] = {
            pygame.QUIT: lambda _: self.actions.quit(),
            pygame.KEYDOWN: self._keyboard.press,
            pygame.KEYUP: self._keyboard.release,
            pygame.TEXTINPUT: self._keyboard.write,
            pygame.TEXTEDITING: self._keyboard.compose,
            pygame.MOUSEMOTION: lambda event: self.view.point(event.pos),
            pygame.MOUSEBUTTONDOWN: _left(lambda event: self.view.form.press(event.pos)),
            pygame.MOUSEBUTTONUP: _left(lambda event: self.view.form.release(event.pos)),
            pygame.WINDOWLEAVE: lambda _: self.view.form.leave(),
            pygame.WINDOWEXPOSED: lambda _: self.view.redraw(),
        }

    def run(self) -> None:
        clock = pygame.time.Clock()
        while self.session.running:
            self.frame(min(clock.tick(FPS) / 1000, _LONGEST_STEP))

    def frame(self, seconds: float) -> None:
        """Take the events that are waiting, let `seconds` pass, and draw."""
        session, events = self.session, list(pending_events())
        for event in events:
            if handler := self._handlers.get(event.type):
                with session.notices.complaining():
                    handler(event)
                if event.type != pygame.MOUSEMOTION:
                    if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
                        self.view.wake()
                    self.view.lay_out()  # The next event must meet the widgets as they are now.
        with session.notices.complaining():
            if sources := dropped_sources(events, session.seconds_open):
                self.actions.open(sources)
            self.desktop.poll()
            self._keyboard.update(seconds)
            if self.panels.top:
                self.panels.top.update(seconds)
        held = bool(self.panels.top) or self.view.form.held == "Seek"
        is_exhibition = self.actions.screen.full and session.playlist.looping
        session.update(seconds, held=held, linger=_EXHIBITED_SECONDS if is_exhibition else 0)
        self.view.draw(seconds)


def _left(handler: Callable[[Event], None]) -> Callable[[Event], None]:
    return lambda event: handler(event) if event.button == pygame.BUTTON_LEFT else None


class Keyboard:
    def __init__(self, actions: Actions) -> None:
        self._actions = actions
        self._held: Event | None = None
        self._until_repeat = 0.0
        self._typing = True
        self._text_input: pygame.Rect | bool = True  # SDL starts with it on.

    def press(self, event: Event) -> None:
        if (field := self._actions.panels.field) and field.typing.composing:
            return  # Enter, Esc and the arrows are the input method's.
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
        if self._typing and (field := self._actions.panels.field):
            field.write(event.text)

    def compose(self, event: Event) -> None:
        if field := self._actions.panels.field:
            field.typing.composing = event.text

    def update(self, seconds: float) -> None:
        """Repeat a held key, and take text only when it is wanted.

        An input method would swallow the letter keys at any other time. Symbols such as ? are
        known only as text, so they count as wanted while Shift or AltGr is down.
        """
        field = self._actions.panels.field
        wanted = field.box if field else bool(pygame.key.get_mods() & _SYMBOL_MODIFIERS)
        if wanted != self._text_input:
            self._text_input = wanted
            if field:
                pygame.key.set_text_input_rect(field.box)  # The candidates appear beside it.
            (pygame.key.start_text_input if wanted else pygame.key.stop_text_input)()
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
