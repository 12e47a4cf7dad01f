"""Where a sprite stands in its well."""

from drawing import sprite_of

from tetrisprinter.convert.placing import EMPTY, MARGIN, SPACER, picture_left, well_inks, well_width

_ = EMPTY


def test_the_well_is_the_least_of_4n_plus_1_columns_with_margins():
    for columns in range(1, 129):
        sprite = sprite_of("r" * columns)
        width = well_width(sprite)
        assert width == next(w for w in range(21, 200, 4) if w >= columns + 2 * MARGIN)
        assert MARGIN <= picture_left(sprite, width) <= width - columns - MARGIN


def test_inks_run_from_the_bottom_row_and_a_blank_row_gets_a_spacer():
    inks = well_inks(sprite_of(".. g. .. rr"), 5, 2)
    assert inks.tolist() == [[_, _, 0, 0, _], [_, SPACER, _, _, _], [_, _, 1, _, _]]


def test_a_picture_at_the_left_wall_has_its_spacer_on_the_right():
    assert well_inks(sprite_of("rr .. rr"), 4, 0)[1].tolist() == [_, _, SPACER, _]
