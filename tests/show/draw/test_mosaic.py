import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from showing import pixels_of

from tetrisprinter.game.colors import BLACK
from tetrisprinter.show.draw import mosaic
from tetrisprinter.show.draw.tiles import Kind, channels, tile_of

colors = st.tuples(*[st.integers(0, 255)] * 3)


def tile(color, kind, size):
    return channels(mosaic.lay_tiles(np.array([[tile_of(color, kind)]]), size).view(np.int32))


@given(colors, st.integers(4, 70))
def test_a_solid_tile_has_its_true_color_in_the_middle_and_a_flat_one_all_over(color, size):
    assert tuple(tile(color, Kind.SOLID, size)[size // 2, size // 2]) == color
    assert (tile(color, Kind.FLAT, size) == color).all()


@pytest.mark.parametrize("size", [1, 3, 4, 8, 12, 40])
def test_a_black_tile_stays_black_and_a_ghost_shows(size):
    assert tile(BLACK, Kind.SOLID, size).mean() < 16
    assert tile(BLACK, Kind.GHOST, size).max() > 60


def test_a_zoom_moves_a_square_by_fractions_of_a_pixel_and_keeps_its_light():
    grid = np.zeros((15, 15), np.int32)
    grid[7, 7] = tile_of((200, 200, 200))
    for cell in np.arange(5.05, 9, 0.13):
        size, surface = mosaic.size_to_draw(cell), pygame.Surface((80, 80), depth=32)
        corner = 40.3 - 7.5 * cell
        mosaic.place(surface, mosaic.lay_tiles(grid, size), (corner, corner), cell / size)
        light = pixels_of(surface)[..., 0].sum(axis=0)
        assert np.average(np.arange(80) + 0.5, weights=light) == pytest.approx(40.3, abs=0.15)
        assert light.sum() == pytest.approx(200 * cell**2, rel=0.05)
