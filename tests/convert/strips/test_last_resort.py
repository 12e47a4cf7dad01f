"""The last resort alone."""

from math import gcd
from random import Random

import pytest
from drawing import sprite_of

from tetrisprinter import play_out
from tetrisprinter.convert.job import Job
from tetrisprinter.convert.paint import Painter
from tetrisprinter.convert.placing import well_inks
from tetrisprinter.convert.strips.band import Band
from tetrisprinter.convert.strips.last_resort import LastResort, NoWay
from tetrisprinter.convert.strips.strip import Ledge
from tetrisprinter.game import Drop, shape_of


def by_last_resort(sprite, width, left, sharing=None):
    """Print with nothing else, and check the picture."""
    ledge = Ledge.empty(Band(well_inks(sprite, width, left), sharing))
    last_resort = LastResort(Random(width).random, lambda: None)
    while not ledge.is_at_top:
        ledge = last_resort.get_past(ledge)
    placements = [(drop.shape, drop.left) for drop in ledge.all_drops()]
    outcome = play_out(Painter(sprite, width, Job(), left).finish(placements, sharing).plan)
    assert (outcome.picture, outcome.lines) == (sprite.pixels, ledge.lines)


@pytest.mark.parametrize("width", range(10, 134))
def test_lone_pixels_print_at_every_width(width):
    # An even well can hold only an even number of squares, and one of 4n columns only 4n.
    sprite = sprite_of({1: "r", 2: "r.. ..g", 4: "r.g.. ..b.y"}[gcd(width, 4)])
    by_last_resort(sprite, width, left=width * 7 % (width - sprite.width + 1))


@pytest.mark.parametrize(("width", "left"), [(10, 1), (12, 5), (12, 10), (16, 0)])
def test_leftovers_carry_an_odd_square_from_row_to_row(width, left):
    by_last_resort(sprite_of("r g b y"), width, left)


@pytest.mark.parametrize("left", [2, 12])
def test_a_pixel_that_nothing_holds_up_gets_a_platform(left):
    # A T can hang a lone square from above only if it has something to rest on.
    sprite = sprite_of("r.......g r........")
    sharing = dict.fromkeys("JLSZOI", 0) | {"T": 1}
    band = Band(well_inks(sprite, 21, left), sharing)
    first = band.inks[0] == 0
    start = Ledge(band, 1, first, first & False)
    ledge = LastResort(Random(0).random, lambda: None).get_past(start)
    key = Drop(shape_of("L", 1), 19, 0) if left == 2 else Drop(shape_of("J", 3), 0, 0)
    assert key in ledge.drops
    assert (ledge.is_at_top, ledge.band, ledge.platform) == (True, band, None)


def test_a_sharing_that_cannot_work_is_refused():
    with pytest.raises(NoWay):
        by_last_resort(sprite_of("rrg"), 11, 2, dict.fromkeys("TJZOSLI", 0))
