"""Imports run one way."""

import ast
from pathlib import Path

import pytest

from tetrisprinter import outputs
from tetrisprinter.formats import PLAN_WRITERS
from tetrisprinter.show.video import FORMATS

PACKAGE = Path(__file__).parents[1] / "tetrisprinter"
ROOMS = ("timeline", "draw", "audio", "video", "window")
SHOW = {f"tetrisprinter.show.{room}" for room in ROOMS}
ABOVE_THE_ENGINE = {"tetrisprinter.show", "tetrisprinter.cli", "pygame", "av"}


def rooms_but(*allowed):
    return SHOW - {f"tetrisprinter.show.{room}" for room in allowed} | {"tetrisprinter.cli"}


FORBIDDEN = {
    "show/timeline": rooms_but("timeline") | {"pygame", "av", "time", "datetime"},
    "show/draw": rooms_but("timeline", "draw") | {"av"},
    "show/audio": rooms_but("timeline", "audio") | {"av"},
    "show/video": rooms_but("timeline", "draw", "audio", "video"),
    "show/window": {"tetrisprinter.cli", "av"},
    "sprite": ABOVE_THE_ENGINE | {"tetrisprinter.convert"},
    **dict.fromkeys(["convert", "demo", "formats", "search", "words", "game"], ABOVE_THE_ENGINE),
}


def imports_of(files):
    for file in files:
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{file} has a relative import"
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def among(names, packages):
    return {name for name in names if any(f"{name}.".startswith(f"{p}.") for p in packages)}


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_a_folder_imports_nothing_above_it(folder):
    names = set(imports_of((PACKAGE / folder).rglob("*.py")))
    assert names
    assert not among(names, FORBIDDEN[folder])


def test_the_top_level_needs_no_show_and_the_rules_need_nothing_of_ours():
    assert not among(imports_of(PACKAGE.glob("*.py")), ABOVE_THE_ENGINE)
    ours = among(imports_of((PACKAGE / "game").glob("*.py")), {"tetrisprinter"})
    assert ours == among(ours, {"tetrisprinter.game"})


def test_every_output_suffix_has_its_writer():
    assert (outputs.PLAN.suffixes, outputs.VIDEO.suffixes) == (tuple(PLAN_WRITERS), tuple(FORMATS))
