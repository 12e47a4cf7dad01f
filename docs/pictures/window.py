"""Make window.png: SDL_VIDEODRIVER=dummy python -m docs.pictures.window"""

import os
import tempfile
import time
from pathlib import Path

import pygame
from PIL import Image

from docs.pictures.show import side_by_side
from tetrisprinter.printing import gallery
from tetrisprinter.printing.sources import FileSource
from tetrisprinter.show.video import VideoOptions
from tetrisprinter.window.app import open_window
from tetrisprinter.window.input.keys import Control
from tetrisprinter.window.session import Settings

SIZE = 640, 480


def shot(window, ready=lambda: True):
    while not ready():
        window.frame(0)
        time.sleep(0.01)
    window.session.notices.dismiss()
    window.frame(0)
    return Image.frombytes("RGB", SIZE, pygame.image.tobytes(pygame.display.get_surface(), "RGB"))


def draw_sheet(path):
    sheet = Image.new("RGBA", (96, 64))
    for index, name in enumerate(["frog", "ghost", "penguin", "strawberry", "autumn_fox"]):
        with Image.open(gallery.sprites()[0].with_stem(name)) as sprite:
            sheet.paste(sprite.convert("RGBA"), (index % 3 * 32 + 8, index // 3 * 32 + 6))
    sheet.save(path)


def main():
    with open_window(Settings(video=VideoOptions())) as window:
        session, actions = window.session, window.actions
        pygame.display.set_mode(SIZE)
        session.playlist.next_sample()
        shot(window, lambda: session.on_screen)
        session.playback.seek_share(0.4)
        game = shot(window)
        draw_sheet("friends.png")
        session.playlist.open(
            [FileSource(Path("friends.png"))], session.settings.options.with_image(frame=3)
        )
        shot(window, lambda: not session.playlist.wanted)
        actions.adjust()
        adjusting = shot(window, lambda: not window.panels.top.previewer.busy)
        actions.save()
        actions.obey(Control.RECORD)
        side_by_side([game, adjusting, shot(window)], "window.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(TETRISPRINTER_HOME=folder, SDL_AUDIODRIVER="dummy")
        main()
