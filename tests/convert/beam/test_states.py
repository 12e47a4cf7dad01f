"""States, and their drawings."""

from boards import board, tidy

DRAWING = """
    S ####.......
    P   AAbba
    S ######..###
    =   ABBBAA
"""


def test_a_state_is_drawn_as_it_is_stored():
    states, target = board(DRAWING, 11, ahead=["   a"])
    assert states.filled[0].tolist() == [5, 5, 7, 7, 1, 1, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0]
    assert (states.done[0], states.labels[0], states.opened[0]) == (1, 0b010, 0b111)
    assert states.text(target) == tidy(DRAWING)


def test_the_empty_cells_are_the_gaps_and_the_missing_pixels():
    states, target = board(DRAWING, 11)
    assert states.empty(target)[0].tolist() == [0, 0, 0, 0, 6, 6, 7, 5, 4, 4, 4, 0, 0, 0, 0, 0]


def test_a_core_leaves_out_the_scaffolding_on_top():
    def core(drawing):
        states, target = board(drawing, 11)
        return states.cores(target)[0]

    assert core(DRAWING) == core(DRAWING.replace("####.......", "..##..##..."))
    assert core(DRAWING) != core(DRAWING.replace("######..###", "######...##"))
    assert core(DRAWING) != core(DRAWING.replace("AAbba", "AABba"))
