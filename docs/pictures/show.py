"""Make print.gif, story.png and layouts.png: python -m docs.pictures.show"""

from pathlib import Path

import pygame
from PIL import Image

from tetrisprinter import load_plan
from tetrisprinter.show.draw.renderer import Renderer
from tetrisprinter.show.timeline import DEFAULT_DURATION, Timeline
from tetrisprinter.show.video import VideoOptions, record
from tetrisprinter.system.files import bundled

HERE = Path(__file__).parent
GAP = 12


def timeline_of(name):
    plan = load_plan(bundled("assets") / "plans" / f"{name}.json")
    return Timeline(plan, name, DEFAULT_DURATION)


def frame(timeline, time, size):
    surface = pygame.Surface(size, depth=32)
    Renderer(size, timeline.stage).draw(surface, timeline.scene_at(time))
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
    frog, dolls, cathedral = map(timeline_of, ("frog", "nesting_dolls", "cathedral"))
    options = VideoOptions((480, 360), fps=20, duration=12)
    record(dolls.plan, "nesting_dolls", HERE / "print.gif", options, replace=True)
    moments = 0, 2.4, 11, dolls.slow_motion[0] + 0.8
    side_by_side([frame(dolls, time, (640, 480)) for time in moments], "story.png")
    screens = (frog, (640, 480)), (cathedral, (640, 480)), (dolls, (854, 480)), (dolls, (480, 854))
    side_by_side([frame(timeline, 13, size) for timeline, size in screens], "layouts.png")


if __name__ == "__main__":
    main()
