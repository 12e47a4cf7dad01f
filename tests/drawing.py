"""Sprites and wells drawn as ASCII: a letter is a color, # is a square, and a dot is empty."""

from hypothesis import strategies as st

from tetrisprinter.game import Well
from tetrisprinter.sprite.model import Sprite

INKS = {
    "r": (216, 40, 0),
    "g": (0, 168, 0),
    "b": (0, 88, 248),
    "y": (248, 184, 0),
    "w": (252, 252, 252),
    "k": (0, 0, 0),
    "p": (104, 68, 252),
    "c": (60, 188, 252),
}


def sprite_of(drawing):
    return Sprite(tuple(tuple(INKS.get(letter) for letter in row) for row in drawing.split()))


def well_of(drawing, size=None):
    """The drawing stands on the floor of a well of `size`, which is by default its own."""
    rows = drawing.split()
    well = Well(*size or (len(rows[0]), len(rows)))
    for y, row in enumerate(rows, well.height - len(rows)):
        well.rows[y] = tuple(0 if cell == "#" else None for cell in row)
        if "#" in row:
            well.top = min(well.top, y)
    return well


@st.composite
def sprites(draw, max_width=17, max_height=4, inks="rgb"):
    """Random sprites without empty margins; blank rows and floating pixels included."""
    width = draw(st.integers(1, max_width))
    row = st.just("." * width) | st.text("." + inks, min_size=width, max_size=width)
    rows = draw(st.lists(row, min_size=1, max_size=max_height))
    sprite = sprite_of(" ".join(rows))
    return sprite.trimmed() if sprite.palette else sprite_of(inks[0])
