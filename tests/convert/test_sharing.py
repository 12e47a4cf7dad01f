"""Which piece types carry which colors."""

from itertools import islice

import pytest
from drawing import sprite_of

from tetrisprinter import PrinterError
from tetrisprinter.convert.job import Job, PlanOptions
from tetrisprinter.convert.placing import well_inks
from tetrisprinter.convert.sharing import is_painted, sharings
from tetrisprinter.game import PIECES


@pytest.mark.parametrize("colors", range(1, 7))
def test_every_color_gets_a_type_that_can_leave_a_lone_square(colors):
    found = list(islice(sharings(well_inks(sprite_of("rgbywk"[:colors]), 21, 2)), 20))
    assert len({tuple(sorted(sharing.items())) for sharing in found}) == len(found) > 0
    for sharing in found:
        assert set(sharing) == set(PIECES)
        assert {sharing[p] for p in ("JLT" if colors <= 3 else "JLTSZI")} == set(range(colors))


def test_the_color_in_most_runs_is_likeliest_to_get_most_types():
    sprite = sprite_of("grrrrrg grrbrrg grrrrrg")
    green = sprite.palette.index(sprite.pixels[1][0])
    likeliest = next(sharings(well_inks(sprite, 21, 2)))
    assert {piece for piece in PIECES if likeliest[piece] == green} == set("JSO")


def test_pieces_are_painted_past_three_colors_unless_fixed_is_asked_for():
    assert not is_painted(sprite_of("rgb"), Job())
    assert is_painted(sprite_of("rgby"), Job())
    assert not is_painted(sprite_of("rgbywk"), Job(PlanOptions(fixed_colors=True)))
    with pytest.raises(PrinterError, match="7 colors, and fixed colors allow 6"):
        is_painted(sprite_of("rgbywkp"), Job(PlanOptions(fixed_colors=True)))
