"""A user whose mouse and keyboard are the X server's."""

import os
import threading
from contextlib import closing

import pygame
from windowing import User
from xdnd import DragSource
from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext.xtest import fake_input


class RealUser(User):
    def __init__(self, window):
        super().__init__(window)
        self._display = Display(os.environ["DISPLAY"])
        with closing(DragSource(os.environ["DISPLAY"])) as source:  # get_wm_info can crash.
            found = source.titled_window("Tetris Printer")
        self._window = self._display.create_resource_object("window", found.id)
        self._window.set_input_focus(X.RevertToParent, X.CurrentTime)  # No manager gives it.
        self._display.sync()
        self.wait_until(pygame.key.get_focused)

    def close(self):
        self._display.close()

    def clipboard_is_owned(self):
        return self._display.get_selection_owner(self._display.intern_atom("CLIPBOARD")) != X.NONE

    def own_the_clipboard_and_never_answer(self):
        owner = self._display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        owner.set_selection_owner(self._display.intern_atom("CLIPBOARD"), X.CurrentTime)
        self._display.sync()

    def press(self, *chords):
        """Keys have X's names."""
        for chord in chords:
            codes = [
                self._display.keysym_to_keycode(XK.string_to_keysym(k)) for k in chord.split("+")
            ]
            for code in codes:
                self._input(X.KeyPress, code, pygame.KEYDOWN)
            for code in reversed(codes):
                self._input(X.KeyRelease, code, pygame.KEYUP)

    def click(self, *names):
        for name in names:
            self.click_at(self.widget(name).box.center)

    def click_at(self, at):
        corner = self._window.get_geometry()
        fake_input(self._display, X.MotionNotify, x=corner.x + at[0], y=corner.y + at[1])
        self._input(X.ButtonPress, 1, pygame.MOUSEBUTTONDOWN)
        self._input(X.ButtonRelease, 1, pygame.MOUSEBUTTONUP)

    def drop(self, path):
        def drag():
            with closing(DragSource(os.environ["DISPLAY"])) as source:
                source.drop([path.as_uri()], source.titled_window("Tetris Printer"))

        (hand := threading.Thread(target=drag)).start()
        self.wait_until(lambda: not hand.is_alive())

    def _input(self, kind, detail, awaited):
        """Wait until it has reached the window, and let the window take it."""
        fake_input(self._display, kind, detail)
        self._display.sync()
        for _ in range(5000):
            if pygame.event.peek(awaited):
                return self.window.frame(0)
            pygame.time.wait(2)
        raise TimeoutError("the input did not arrive")
