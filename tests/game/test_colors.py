"""Colors as text, and the well's background."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tetrisprinter.game.colors import (
    BLACK,
    FAINT,
    distance,
    from_hex,
    spacer_color,
    to_hex,
    well_color,
)

colors = st.tuples(*[st.integers(0, 255)] * 3)


@given(colors)
def test_a_color_survives_its_text_form(color):
    assert from_hex(to_hex(color)) == from_hex(to_hex(color)[1:].upper()) == color


@pytest.mark.parametrize("text", ["", "#fff", "12345g", "12 34 ", "#1234567"])
def test_other_text_is_no_color(text):
    with pytest.raises(ValueError):
        from_hex(text)


def framed(outline, inside):
    rows = [(outline,) * 5] + [(outline, inside, inside, inside, outline)] * 3 + [(outline,) * 5]
    return tuple((None, *row) for row in rows)


def test_the_well_is_black_unless_the_edge_is_dark():
    assert well_color(framed((216, 40, 0), BLACK)) == BLACK
    assert well_color(framed(BLACK, (216, 40, 0))) != BLACK


@given(colors)
def test_any_outline_shows_in_its_well_and_a_spacer_is_quiet(outline):
    well = well_color(framed(outline, (252, 252, 252)))
    assert distance(well, outline) >= FAINT
    assert 40 < distance(well, spacer_color(well)) < 160
