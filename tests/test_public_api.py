"""What programs may rely on. A later release may add to this, but not change it."""

import subprocess
import sys
from pathlib import Path

import pytest
from drawing import sprite_of

import tetrisprinter
from tetrisprinter import ImageOptions, Move, PrinterError, Sprite
from tetrisprinter.cli import main
from tetrisprinter.formats.png import save_png

RED = (216, 40, 0)


def test_the_public_names_exist():
    released = "IllegalMove ImageOptions Move Plan PrinterError Sprite"
    released += " load_plan load_sprite make_plan play_out save_plan"
    assert set(released.split()) <= set(tetrisprinter.__all__) <= set(dir(tetrisprinter))


def test_from_an_image_to_a_saved_plan_and_back(tmp_path):
    save_png(sprite_of("rrrr gggg").pixels, tmp_path / "bars.png")
    sprite = tetrisprinter.load_sprite(tmp_path / "bars.png", ImageOptions(crop=(0, 0, 4, 1)))
    plan = tetrisprinter.make_plan(
        sprite, method="auto", effort="fast", fixed_colors=True, seed=1, progress=lambda *_: None
    )
    assert plan.moves == (Move(piece="I", turns=0, shift=0, paint=None),)
    tetrisprinter.save_plan(plan, tmp_path / "bar.json")
    outcome = tetrisprinter.play_out(tetrisprinter.load_plan(str(tmp_path / "bar.json")))
    assert (outcome.picture, outcome.lines) == (((RED,) * 4,), 0)


@pytest.mark.parametrize(
    ("pixels", "cause"),
    [
        ((), "transparent"),
        (((None,),), "transparent"),
        (((RED,) * 321,), "past the limit"),
        (((RED,), (RED, RED)), "differ in length"),
    ],
)
def test_a_sprite_that_cannot_print_is_refused(pixels, cause):
    with pytest.raises(PrinterError, match=cause):
        tetrisprinter.make_plan(Sprite(pixels))


@pytest.mark.parametrize("method", ["auto", "realtime", "table"])
def test_a_sprite_built_by_a_program_may_have_lists_and_margins(method):
    sprite = Sprite([[None, None, None], [None, RED, None], [None, None, None]])
    assert tetrisprinter.play_out(tetrisprinter.make_plan(sprite, method=method)).picture == (
        (RED,),
    )


def test_the_engine_runs_without_pygame():
    program = (
        "import sys, tetrisprinter as t; t.make_plan(t.load_sprite('assets/sprites/frog.png'),"
        " effort='fast'); print(sys.modules.keys() & {'pygame', 'av'})"
    )
    root = Path(__file__).parents[1]
    assert subprocess.check_output([sys.executable, "-c", program], cwd=root).strip() == b"set()"


DOT = Sprite(((RED,),))


def test_record_writes_what_capture_does_and_replaces_only_by_force(tmp_path):
    plan, reports = tetrisprinter.make_plan(DOT), []
    tetrisprinter.save_plan(plan, tmp_path / "dot.json")
    flags = "--headless --duration 1 --fps 5 --video-size 240x320 --title hi --xray --capture"
    assert main([str(tmp_path / "dot.json"), *flags.split(), str(tmp_path / "a.gif")]) == 0
    (ours := tmp_path / "b.gif").write_text("mine")
    keywords = {"duration": 1, "fps": 5, "video_size": [240, 320], "title": "hi", "xray": True}
    with pytest.raises(PrinterError, match="the file exists"):
        tetrisprinter.record(plan, ours, **keywords)
    seconds = tetrisprinter.record(
        plan, ours, force=True, progress=lambda *report: reports.append(report), **keywords
    )
    assert ours.read_bytes() == (tmp_path / "a.gif").read_bytes()
    assert reports[-1][1] == round(5 * seconds)


@pytest.mark.parametrize(
    "keywords",
    [
        *({"duration": value} for value in (0, "3", float("nan"))),
        *({"video_size": value} for value in ("640x480", (641, 480), (640,), 640, (8, 8))),
        *({"fps": 2.5}, {"fps": 0}, {"max_mb": -1}),
    ],
)
def test_record_refuses_what_the_command_line_refuses(keywords, tmp_path):
    with pytest.raises(PrinterError, match=f"{next(iter(keywords))} cannot be"):
        tetrisprinter.record(tetrisprinter.make_plan(DOT), tmp_path / "a.mp4", **keywords)
    assert not any(tmp_path.iterdir())
