"""Draw nes_well.png: python -m docs.pictures.nes_well"""

from docs.pictures.show import frame, side_by_side
from tetrisprinter import Sprite, make_plan
from tetrisprinter.show.timeline import Timeline

INKS = {"r": (248, 56, 0), "w": (252, 224, 168), "g": (0, 168, 0)}
TULIP = """
r..rr..r
rr.rr.rr
rrrrrrrr
rwrrrrrr
rwrrrrrr
.rwrrrr.
..rrrr..
...gg...
g..gg...
gg.gg..g
gg.gg.gg
.ggggggg
..ggggg.
...gg...
"""


def main():
    sprite = Sprite(tuple(tuple(map(INKS.get, row)) for row in TULIP.split()))
    timeline = Timeline(make_plan(sprite, well="10x20"), "tulip", 20)
    moments = 12, timeline.length - 0.1
    side_by_side([frame(timeline, time, (640, 480)) for time in moments], "nes_well.png")


if __name__ == "__main__":
    main()
