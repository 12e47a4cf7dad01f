"""Make print.gif, window.png and layouts.png: python -m docs.pictures.show"""

from pathlib import Path

import pygame
from PIL import Image

from tetrisprinter.files import bundled
from tetrisprinter.formats import load_plan
from tetrisprinter.show.draw.renderer import Renderer
from tetrisprinter.show.timeline import Timeline
from tetrisprinter.show.video import VideoOptions, record

HERE = Path(__file__).parent
GAP = 12


def timeline_of(name, duration=30):
    return Timeline(load_plan(bundled("assets") / "plans" / f"{name}.json"), name, duration)


def frame(timeline, time, size, xray=False):
    surface = pygame.Surface(size, depth=32)
    Renderer(size, timeline.stage).draw(surface, timeline.scene_at(time), xray)
    return Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB"))


def side_by_side(frames, name):
    height = max(image.height for image in frames)
    sheet = Image.new("RGBA", (sum(image.width + GAP for image in frames) - GAP, height))
    left = 0
    for image in frames:
        sheet.paste(image, (left, height - image.height))
        left += image.width + GAP
    sheet.save(HERE / name, optimize=True)


def main():
    fox = timeline_of("autumn_fox", 22)
    record(fox, HERE / "print.gif", VideoOptions((960, 720)), replace=True)
    penguin, small = timeline_of("penguin"), (640, 480)
    stages = [frame(penguin, 22, small), frame(penguin, 22, small, True), frame(penguin, 35, small)]
    side_by_side(stages, "window.png")
    frog = timeline_of("frog")
    side_by_side([frame(frog, 24, size) for size in (small, (960, 540), (540, 960))], "layouts.png")


if __name__ == "__main__":
    main()
