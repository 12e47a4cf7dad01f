"""Colors as text, and the well's background."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tetrisprinter.colors import background_for, distance, from_hex, to_hex

colors = st.tuples(*[st.integers(0, 255)] * 3)


@given(colors)
def test_a_color_survives_its_text_form(color):
    assert from_hex(to_hex(color)) == from_hex(to_hex(color)[1:].upper()) == color


@pytest.mark.parametrize("text", ["", "#fff", "12345g", "12 34 ", "#1234567"])
def test_other_text_is_no_color(text):
    with pytest.raises(ValueError):
        from_hex(text)


def test_the_well_is_black_unless_the_picture_has_black():
    assert background_for([(216, 40, 0), (252, 252, 252)]) == (0, 0, 0)
    assert distance(background_for([(216, 40, 0), (0, 0, 0)]), (0, 0, 0)) > 100


@pytest.mark.parametrize("outline", [(0, 0, 0), (7, 24, 33), (20, 12, 28), (34, 32, 52)])
def test_a_dark_outline_stands_out(outline):
    assert distance(background_for([outline, (252, 252, 252)]), outline) >= 140


@given(st.lists(colors, min_size=1, max_size=3))
def test_any_three_colors_show_on_their_background(palette):
    assert min(distance(background_for(palette), color) for color in palette) > 50
