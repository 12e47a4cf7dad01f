"""Draw dealt.png: python -m docs.pictures.dealt"""

from docs.pictures.show import frame, side_by_side
from tetrisprinter import load_sprite, make_plan
from tetrisprinter.show.timeline import Timeline
from tetrisprinter.system.files import bundled


def main():
    sprite = load_sprite(bundled("assets") / "sprites" / "ghost.png")
    timeline = Timeline(make_plan(sprite, dealt=True, seed=3), "ghost", 20)
    moments = 12, timeline.length - 0.1
    side_by_side([frame(timeline, time, (640, 480)) for time in moments], "dealt.png")


if __name__ == "__main__":
    main()
