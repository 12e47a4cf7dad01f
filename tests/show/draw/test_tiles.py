import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tetrisprinter.game.colors import BLACK
from tetrisprinter.show.draw.tiles import Kind, channels, lay_tiles, tile_of

colors = st.tuples(*[st.integers(0, 255)] * 3)


def tile(color, kind, size):
    return channels(lay_tiles(np.array([[tile_of(color, kind)]]), size).view(np.int32))


@given(colors, st.integers(4, 70))
def test_a_solid_tile_has_its_true_color_in_the_middle_and_a_flat_one_all_over(color, size):
    assert tuple(tile(color, Kind.SOLID, size)[size // 2, size // 2]) == color
    assert (tile(color, Kind.FLAT, size) == color).all()


@pytest.mark.parametrize("size", [1, 3, 4, 8, 12, 40])
def test_a_black_tile_stays_dark_and_a_ghost_shows(size):
    assert tile(BLACK, Kind.SOLID, size).mean() < 32
    assert tile(BLACK, Kind.GHOST, size).max() > 60
