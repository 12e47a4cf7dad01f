"""The classic text format."""

from dataclasses import replace

import pytest
from drawing import INKS, sprite_of, sprites
from hypothesis import given, settings
from hypothesis import strategies as st

from tetrisprinter.convert import make_plan
from tetrisprinter.formats import save_plan
from tetrisprinter.formats.classic_reader import looks_classic, read_classic
from tetrisprinter.formats.classic_writer import write_classic
from tetrisprinter.game import Box, Move, play_out
from tetrisprinter.game.colors import well_color
from tetrisprinter.system.errors import PrinterError

# Line 1 is the colors. Passes start on lines 3 and 13, the platform on 8, and its key on 18.
STEP = write_classic(make_plan(sprite_of(".r r."), method="table"))


def classic(*blocks):
    """A plan from blocks whose rows are split by spaces, and padded with dots."""
    drawn = ("\n".join(row.ljust(21, ".") for row in block.split()) for block in blocks)
    return "\n\n".join(["ff0000", *drawn]) + "\n"


def upright_i(column):
    return f"{'.' * column}A " * 4


def with_line(number, change):
    lines = STEP.split("\n")
    lines[number - 1] = change(lines[number - 1])
    return "\n".join(lines)


@given(sprites().filter(lambda s: all(map(any, s.pixels))), st.sampled_from(["table", "realtime"]))
def test_a_plan_comes_back_the_same_with_or_without_blank_lines(sprite, method):
    plan = make_plan(sprite, method=method)
    text = write_classic(plan)
    assert read_classic(text) == read_classic(text.replace("\n\n", "\n")) == plan


def test_blocks_keep_to_what_the_2013_printer_assumes():
    colors, *blocks, end = write_classic(
        make_plan(sprite_of("rrrg.bb ..g.... rrr.g.."), method="realtime")
    ).split("\n\n")
    assert (colors, end) == ("d82800 00a800 0058f8", "")
    platforms = [block.split() for block in blocks if "." in block[:21]]
    assert [len(set("".join(lines)) - {"."}) for lines in platforms] == [20, 1]
    assert [len(lines) for lines in platforms] == [4, 4]
    for *matrix, bottom in (block.split() for block in blocks if "." not in block[:21]):
        for letter in map(chr, range(ord("A"), ord(max(bottom)) + 1)):
            assert letter * 3 in bottom or (letter * 3 in matrix[-1] and letter in bottom)


def test_type_turns_and_shift_come_from_the_letters():
    plan = read_classic(classic("..........B.CC .A........BCC AAA......BB"))
    assert plan.moves == (Move("T", 2, -9), Move("J", 1, 0), Move("S", 0, 2))
    assert plan.picture == Box(0, 14, 3)


def test_pasted_rows_that_close_their_letters_do_not_end_a_block_without_its_a():
    top = " ".join(["BCDEFGHIJKLMNOPQRSTUV"] * 4)
    text = classic(f"{top} AAAA", "AA AA")
    assert read_classic(text.replace("\n\n", "\n")) == read_classic(text)


def test_a_plan_whose_scaffolding_passes_42_rows_gets_a_taller_well():
    fill = [upright_i(column) for column in range(1, 21) for _ in range(3)]
    plan = read_classic(classic(*[upright_i(0)] * 11, *fill))
    assert (plan.height, plan.picture) == (45, Box(0, 1, 32))


@pytest.mark.parametrize("pasted", [False, True])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_line(1, lambda line: "d8280g"), "line 1 must hold one to three colors"),
        (with_line(1, lambda line: f"{line} " * 4), "line 1 must hold one to three colors"),
        (with_line(4, lambda line: line + "."), r"line \d: the row is 22 wide"),
        (with_line(4, lambda line: "3" + line[1:]), r"line \d: '3' in column 1 is neither"),
        (with_line(4, lambda line: line[:-1] + "A"), r"line \d: the letter . is no tetrimino"),
        (with_line(6, lambda line: "." * 21), r"line \d: the letter A is no tetrimino .*3 cells"),
        (with_line(6, lambda line: line[::-1]), r"line \d: the letter A .* do not join"),
        (classic(*[upright_i(0)] * 11), r"line \d+: the letter A \(move 11\) cannot be played"),
        (STEP[:7], "cut off after line 1"),
        (STEP[:40], r"cut off at line \d"),
        (STEP[:52], r"cut off or damaged in the block from line \d"),
        ("\n".join(STEP.split("\n")[:17]), r"cut off.* platform at line \d never clears"),
        (classic(*map(upright_i, range(21))), "leaves no picture"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_named(text, message, pasted):
    assert looks_classic(text)
    with pytest.raises(PrinterError, match=message):
        read_classic(text.replace("\n\n", "\n") if pasted else text)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_plan_may_have_100000_lines_and_no_more(ending):
    longest = (STEP + "\n" * (100_000 - STEP.count("\n"))).replace("\n", ending)
    assert read_classic(longest) == read_classic(STEP)
    for one_more in (ending, " "):
        with pytest.raises(PrinterError, match="limit of 100,000 lines"):
            read_classic(longest + one_more)


def test_a_dark_picture_gets_a_well_that_shows_it_and_wells_chosen_unasked_are_no_obstacle():
    sprite = sprite_of("kr")
    plan, deep = make_plan(sprite, method="table"), well_color(sprite.pixels)
    assert read_classic(write_classic(plan)).background == deep != (0, 0, 0)
    wells = (deep, (0, 0, 0), (255, 255, 255))
    assert len({write_classic(replace(plan, background=well)) for well in wells}) == 1


def test_a_block_may_not_skip_a_letter():
    with pytest.raises(PrinterError, match=r"line 3: .* skips the letter B"):
        read_classic(classic("AACC AACC", "AAAA"))


def test_an_error_counts_blank_lines():
    with pytest.raises(PrinterError, match="line 14: the row is 20 wide"):
        read_classic(with_line(14, lambda line: line[1:]))


@settings(max_examples=200)
@given(
    st.lists(st.text(".AB", max_size=4) | st.sampled_from(["AAAA", "AA", "BBBBAAAA"])), st.data()
)
def test_any_rows_give_a_plan_or_a_clear_error(rows, data):
    lines = [row and row.ljust(21, ".") for row in rows]
    try:
        plan = read_classic("\n".join(["ff0000", *data.draw(st.permutations(lines))]))
    except PrinterError as error:
        assert "line" in error.cause or "no picture" in error.cause
    else:
        assert 4 * len(plan.moves) == sum(map(bool, sum(play_out(plan).picture, ())))


@pytest.mark.parametrize(
    ("drawing", "changes", "what"),
    [
        ("r . r", {}, "a blank row"),
        ("r", {"height": 50}, "a 21×50 well"),
        ("r", {"background": INKS["c"]}, "a background color"),
        ("r", {"moves": (Move("O", 0, -7, 0),), "picture": Box(2, 2, 2)}, "painted pieces"),
        ("r", {"moves": (Move("O", 0, -7),), "picture": Box(2, 2, 2)}, "moves other than"),
        ("r", {"picture": Box(1, 2, 1)}, "a sprite that does not start in column 2"),
    ],
)
def test_what_the_format_cannot_hold_points_to_json(drawing, changes, what, tmp_path):
    plan = replace(make_plan(sprite_of(drawing), method="table"), **changes)
    with pytest.raises(PrinterError, match=rf"plan\.TXT: .* cannot hold {what}.*\.json"):
        save_plan(plan, tmp_path / "plan.TXT")
    assert not list(tmp_path.iterdir())
