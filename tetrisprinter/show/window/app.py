"""The window: events in, frames out."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import pygame
from pygame.event import Event

from tetrisprinter.errors import PrinterError, printable
from tetrisprinter.quiet import quiet_stderr
from tetrisprinter.show.draw.layout import Size
from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.show.draw.renderer import Renderer
from tetrisprinter.show.draw.tiles import CYAN
from tetrisprinter.show.timeline.scene import Paint, Scene
from tetrisprinter.show.video import VideoOptions
from tetrisprinter.show.window import keys
from tetrisprinter.show.window.drops import dropped_files, pending_events
from tetrisprinter.show.window.overlay import BASE_SIZE, Overlay, Status
from tetrisprinter.show.window.playback import PrintPlayback
from tetrisprinter.show.window.session import Session, Settings

FPS = 60
TITLE = "Tetris Printer"
_DESKTOP_FURNITURE = 96  # The height to leave for a title bar and a task bar.
_LARGEST_FIRST_UNIT = 4
_LONGEST_STEP = 0.25  # After a stall, such as a window being dragged, the print does not jump.
_REPEAT_DELAY, _REPEAT_INTERVAL = 0.35, 0.06
# The frame loop waits this long for the interpreter each time that it wants it back from a
# planning thread, several times a frame. Python's own 5 ms would cost frames.
_SWITCH_INTERVAL = 0.0005


def has_display() -> bool:
    """Whether a window would be seen. With no screen, SDL falls back on a driver with none."""
    try:
        with quiet_stderr():
            pygame.display.init()
    except pygame.error:
        return False
    driver = pygame.display.get_driver()
    return driver not in ("offscreen", "dummy") or driver == os.environ.get("SDL_VIDEODRIVER")


def run_demo(player: str, seed: int | None, pieces: int | None, mute: bool) -> None:
    if not has_display():
        raise PrinterError("there is no display for the demo", "add --headless")
    with open_window(Settings(video=VideoOptions(mute=mute))) as window:
        window.session.demo(player, seed, pieces)
        window.run()


@contextmanager
def open_window(settings: Settings) -> Iterator["Window"]:
    """Yield a window. However the block ends, work is stopped and no draft is left behind."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    try:
        window = Window(settings)
        try:
            yield window
        finally:
            window.session.close()
    finally:
        pygame.quit()
        sys.setswitchinterval(interval)


def first_size(desktop: Size) -> Size:
    width, height = BASE_SIZE
    unit = min((desktop[0] - 16) // width, (desktop[1] - _DESKTOP_FURNITURE) // height)
    unit = max(2, min(unit, _LARGEST_FIRST_UNIT))
    return width * unit, height * unit


class Window:
    def __init__(self, settings: Settings) -> None:
        pygame.display.init()
        if pygame.display.get_driver() == "x11":  # It shows plain pixels with no need of OpenGL.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        icon = pygame.Surface((32, 32), pygame.SRCALPHA)
        Pen(1).piece(icon, "T", Paint(CYAN, ring=True), (16, 16), 10)
        pygame.display.set_icon(icon)
        pygame.display.set_caption(TITLE)
        self._windowed_size = first_size(pygame.display.get_desktop_sizes()[0])
        self.full_screen = False
        self._set_mode()
        self.session = Session(settings)
        self.overlay = Overlay(self._windowed_size)
        self._renderer: Renderer | None = None
        self._shown: tuple[Scene, Status, bool] | None = None
        self._dragging = False
        self._held_key: int | None = None
        self._until_repeat = 0.0

    def run(self) -> None:
        clock = pygame.time.Clock()
        while self.session.running:
            self.frame(min(clock.tick(FPS) / 1000, _LONGEST_STEP))

    def frame(self, seconds: float) -> None:
        """Take the events that are waiting, let `seconds` pass, and draw."""
        events = list(pending_events())
        for event in events:
            with self._complaining():
                self._handle(event)
        with self._complaining():
            if paths := dropped_files(events):
                self.session.open(paths)
        self._repeat_held_key(seconds)
        self.session.update(seconds, held=self._dragging)
        self._draw()

    def toggle_full_screen(self) -> None:
        if not self.full_screen:
            self._windowed_size = pygame.display.get_surface().get_size()
        self.full_screen = not self.full_screen
        self._set_mode()
        self._shown = None

    def escape(self) -> None:
        if not self.session.dismiss() and self.full_screen:
            self.toggle_full_screen()

    def _set_mode(self) -> None:
        size, flags = self._windowed_size, pygame.RESIZABLE
        if self.full_screen:
            size, flags = pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN
        try:
            # Some drivers take a new size only once they have left full screen.
            if pygame.display.set_mode(size, flags).get_size() != size:
                pygame.display.set_mode(size, flags)
        except pygame.error as error:
            cause = f"the window cannot be shown ({error})"
            raise PrinterError(cause, "record a video with --headless") from None

    @contextmanager
    def _complaining(self) -> Iterator[None]:
        try:
            yield
        except PrinterError as error:
            self.session.complain(error)

    def _handle(self, event: Event) -> None:
        if event.type == pygame.QUIT:
            self.session.quit()
        elif event.type == pygame.KEYDOWN:
            self._held_key = event.key if event.key in keys.REPEATING else None
            self._until_repeat = _REPEAT_DELAY
            self._press(event.key)
        elif event.type == pygame.KEYUP and event.key == self._held_key:
            self._held_key = None
        elif event.type == pygame.WINDOWEXPOSED:
            self._shown = None
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._dragging = False
        elif isinstance(playback := self.session.playback, PrintPlayback):
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self._dragging = self.overlay.bar_grip.collidepoint(event.pos)
            if self._dragging and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
                playback.seek_share((event.pos[0] - self.overlay.bar.left) / self.overlay.bar.width)

    def _press(self, key: int) -> None:
        if action := keys.ACTIONS.get(key):
            getattr(self if hasattr(self, action) else self.session, action)()

    def _repeat_held_key(self, seconds: float) -> None:
        """Only stepping repeats. A held S must not save a file every few frames."""
        self._until_repeat -= seconds
        if self._held_key and self._until_repeat < 0:
            self._until_repeat = _REPEAT_INTERVAL
            if isinstance(self.session.playback, PrintPlayback):
                self._press(self._held_key)

    def _draw(self) -> None:
        screen, playback = pygame.display.get_surface(), self.session.playback
        if screen.get_size() != self.overlay.footer.bottomright:
            self.overlay, self._renderer = Overlay(screen.get_size()), None
        if self._renderer is None or self._renderer.stage is not playback.stage:
            self._renderer, self._shown = Renderer(self.overlay.game.size, playback.stage), None
            pygame.display.set_caption(f"{printable(playback.stage.title)[:80]} - {TITLE}")
        look = playback.scene(), self.session.status(), self.session.xray
        if look != self._shown:  # A finished picture costs no drawing.
            self._shown = scene, status, xray = look
            self._renderer.draw(screen, scene, xray)
            self.overlay.draw(screen, status)
            pygame.display.flip()
