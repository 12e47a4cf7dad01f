"""`convert`, `render` and `preview`, as a user runs them."""

import re
import sys
from pathlib import Path

import pytest
from drawing import sprite_of
from PIL import Image

from tetrisprinter.cli import main
from tetrisprinter.formats import load_plan
from tetrisprinter.formats.png import save_png

FLAG = sprite_of("rrgg. rbbgg r....")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_png(FLAG.pixels, "flag.png")
    save_png(sprite_of("rgbywkp").pixels, "rainbow.png")
    Path("empty.png").touch()
    Path("words.png").write_text("no picture here")


def run(command):
    return main(command.split())


def opened(name):
    with Image.open(name) as image:
        return image.mode, image.size, image.tobytes()


@pytest.mark.parametrize(
    ("plan", "options"),
    [
        ("a.json", ""),
        ("a.json", "--effort fast --seed 5"),
        ("a.txt", ""),
        ("a.txt", "--method table"),
    ],
)
def test_an_image_converts_to_a_plan_that_renders_to_it(plan, options, capsys):
    assert run(f"convert flag.png -o {plan} {options}") == 0
    out, err = capsys.readouterr()
    pieces, lines = map(
        int, re.fullmatch(rf"{plan}: (\d+) pieces, (\d+) lines, .* s\n", out).groups()
    )
    assert (pieces, err) == (len(load_plan(plan).moves), "")
    assert 4 * pieces == 10 + 21 * lines
    assert run(f"render {plan} -o out.png") == 0
    assert opened("out.png") == opened("flag.png")


def test_render_scales_and_shows_the_whole_well():
    run("convert flag.png -o a.json")
    assert run("render a.json -o out.png --field --scale 3") == 0
    assert opened("out.png")[:2] == ("RGBA", (63, 126))


def test_preview_writes_the_sprite_and_says_what_it_did(capsys):
    save_png(FLAG.pixels, "large.png", 16)
    assert run("preview large.png -o out.png") == 0
    assert capsys.readouterr() == ("out.png: 5×3, 3 colors\n", "large.png: scaled down 16×\n")
    assert opened("out.png") == opened("flag.png")


def test_convert_draws_a_progress_bar_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run("convert flag.png -o a.json")
    assert re.search(r"\.\] 0/3 rows.*#\] 3/3 rows\r +\r$", capsys.readouterr().err)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("convert gone.png -o a.json", "gone.png: there is no such file"),
        ("convert empty.png -o a.json", "empty.png: the file is empty"),
        ("convert words.png -o a.json", "words.png: "),
        ("convert . -o a.json", ".: this is a folder"),
        ("convert flag.png -o a.mp4", "a.mp4: this is not the name of a plan"),
        ("convert flag.png -o gone/a.json", "gone/a.json: its folder does not exist"),
        ("convert flag.png -o a.txt --method beam", "a.txt: the classic format cannot"),
        ("convert rainbow.png -o a.txt", "rainbow.png: "),
        ("convert rainbow.png -o a.json --fixed-colors", "rainbow.png: the sprite has 7 colors"),
        ("render flag.png -o out.png", "flag.png: this is not a plan"),
        ("preview flag.png -o flag.png", "flag.png: this is the input file"),
        ("preview flag.png -o out.jpg", "out.jpg: only PNG is written"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(command, message, capsys):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert run(command) == 1
    out, err = capsys.readouterr()
    assert not out
    assert re.fullmatch(f"tetrisprinter: {re.escape(message)}.*; .+\n", err)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    "command",
    [
        "convert flag.png",
        "convert flag.png -o a.json --method guess",
        "preview flag.png -o out.png --size 129",
        "preview flag.png -o out.png --crop 1,2,3",
        "preview flag.png -o out.png --background nocolor",
        "render a.json -o out.png --scale 0",
        "flag.png --duration nan",
        "flag.png --video-size 641x480",
    ],
)
def test_wrong_usage_exits_with_2(command):
    with pytest.raises(SystemExit) as stop:
        run(command)
    assert stop.value.code == 2
