"""The system's window: its size, full screen, icon and caption."""

import os

import pygame

from tetrisprinter.show.draw.layout import Size
from tetrisprinter.system.console import quiet_stderr
from tetrisprinter.system.errors import PrinterError, printable
from tetrisprinter.system.files import bundled

TITLE = "Tetris Printer"
BASE_SIZE = (320, 224)  # Of the window, in units.
_DESKTOP_FURNITURE = 96  # The height to leave for a title bar and a task bar.
_ITS_OWN_MONITOR = (0, 0)  # The size by which pygame means the monitor that the window is on.


def has_display() -> bool:
    """Whether a window would be seen. With no screen, SDL falls back on a driver with none."""
    try:
        with quiet_stderr():
            pygame.display.init()
    except pygame.error:
        return False
    driver = pygame.display.get_driver()
    return driver not in ("offscreen", "dummy") or driver == os.environ.get("SDL_VIDEODRIVER")


def first_size(desktop: Size) -> Size:
    width, height = BASE_SIZE
    unit = min((desktop[0] - 16) // width, (desktop[1] - _DESKTOP_FURNITURE) // height)
    if unit <= 2:
        return 640, 480  # The footer needs two rows here.
    unit = min(unit, max(4, desktop[1] // 360))  # A large screen is not filled: that costs frames.
    return width * unit, height * unit


class Screen:
    def __init__(self, full: bool) -> None:
        pygame.display.init()
        if pygame.display.get_driver() == "x11":  # It shows plain pixels with no need of OpenGL.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.display.set_icon(pygame.image.load(bundled("assets") / "icon.png"))
        pygame.display.set_caption(TITLE)
        self._windowed_size = first_size(pygame.display.get_desktop_sizes()[0])
        self.full = full
        self._set_mode()

    def name(self, title: str) -> None:
        pygame.display.set_caption(f"{printable(title)[:80]} - {TITLE}")

    def toggle_full(self) -> None:
        if not self.full:
            self._windowed_size = pygame.display.get_surface().get_size()
        self.full = not self.full
        self._set_mode()

    def _set_mode(self) -> None:
        size = self._windowed_size
        try:
            if self.full:
                pygame.display.set_mode(_ITS_OWN_MONITOR, pygame.FULLSCREEN)
            # Some drivers take a new size only once they have left full screen.
            elif pygame.display.set_mode(size, pygame.RESIZABLE).get_size() != size:
                pygame.display.set_mode(size, pygame.RESIZABLE)
        except pygame.error as error:
            cause = f"the window cannot be shown ({error})"
            raise PrinterError(cause, "record a video with --headless") from None
