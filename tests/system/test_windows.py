"""What Windows does differently. Where it is not at hand, the program is told that it is."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath

import pygame
import pytest
from drawing import sprite_of
from hypothesis import example, given
from hypothesis import strategies as st

from tetrisprinter.cli import main
from tetrisprinter.formats.png import save_png
from tetrisprinter.system.errors import PrinterError
from tetrisprinter.system.shell import command_to_paste, expand_wildcards
from tetrisprinter.window.input import clipboard
from tetrisprinter.window.input.drops import paths_in

ON_WINDOWS = sys.platform == "win32"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("art [1]").mkdir()
    for name in ("a.png", "B.png", "[a].png", "art [1]/c.png"):
        save_png(sprite_of("rr gg").pixels, name)


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")


@pytest.mark.parametrize(
    ("names", "expanded"),
    [
        (["?.png"], ["a.png", "B.png"]),
        (["[a].png"], ["[a].png"]),
        (["[a]*"], ["[a].png"]),
        (["art [1]/*.png", "*.gif", "gone.png"], ["art [1]/c.png", "*.gif", "gone.png"]),
    ],
)
def test_only_stars_and_question_marks_are_expanded(windows, names, expanded):
    assert list(map(Path, expand_wildcards(names))) == list(map(Path, expanded))


def test_other_shells_have_expanded_already(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    assert expand_wildcards(["*.png"]) == ["*.png"]


@pytest.mark.parametrize("output", [f"out{os.sep}", "out", "out.png"])
def test_a_pattern_that_matches_nothing_gets_one_line(windows, capsys, output):
    assert main(["preview", "*.gif", "-o", output]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("tetrisprinter: *.gif: no file matches")
    assert not list(Path().glob("out*"))


def test_the_other_patterns_go_on(windows, capsys):
    assert main(["preview", "*.gif", "*.png", "-o", f"out{os.sep}"]) == 1
    assert "*.gif: there is no such file" in capsys.readouterr().err
    assert {path.name for path in Path("out").iterdir()} == {"a.png", "B.png", "[a].png"}


@pytest.mark.parametrize(
    ("command", "suffix"),
    [
        ("preview a.png -o", ".png"),
        ("convert a.png --method table -o", ".json"),
        ("a.png --headless --force --method table --mute --duration 1 --fps 1 --capture", ".mp4"),
    ],
)
def test_a_result_is_kept_when_a_player_holds_the_old_one(hold_open, capsys, command, suffix):
    (old := Path(f"old{suffix}")).write_text("old")
    hold_open(old)
    assert main([*command.split(), str(old)]) == 1
    assert f"old-2{suffix}: {old} is open in another program" in capsys.readouterr().err
    assert old.read_text() == "old"
    assert Path(f"old-2{suffix}").stat().st_size > 50


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file://server/share/a%20b.png", r"\\server\share\a b.png"),
        ("file:////server/share/a.png", r"\\server\share\a.png"),
        ("file:///C:/%E7%8C%AB.png", r"C:\猫.png"),
        ("file://localhost/c%3A/a.png", r"C:\a.png"),
        ("file://C:/a.png", r"C:\a.png"),
        ("file:/C:/a.png", r"C:\a.png"),
    ],
)
def test_a_uri_keeps_its_server_and_its_drive(uri, path):
    assert [PureWindowsPath(str(found)) for found in paths_in(uri)] == [PureWindowsPath(path)]


def test_another_host_is_not_taken_for_this_one(monkeypatch):
    monkeypatch.setattr("platform.node", lambda: "me")
    uris = "file:///a/b\nfile://localhost/a/b\nfile://me/a/b\nfile://other/a/b"
    assert paths_in(uris) == [Path("/a/b")] * 3 + [Path("//other/a/b")]


def test_a_clipboard_that_cannot_start_holds_no_text_and_says_that_it_takes_none(monkeypatch):
    def fail():
        raise pygame.error("no clipboard")

    monkeypatch.setattr(pygame.display, "get_driver", lambda: "windows")
    monkeypatch.setattr(pygame.scrap, "init", fail)
    assert clipboard.copied_text() == ""
    with pytest.raises(PrinterError, match="clipboard cannot be used"):
        clipboard.copy_text("words")


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        (["art\\cat.png", "--size", "8"], r"art\cat.png --size 8"),
        (["A&B.png", "--crop", "1,2,3,4", "#fff"], '"A&B.png" --crop "1,2,3,4" "#fff"'),
        (["--text", 'say "$5"'], '--% --text "say ""$5"""'),
    ],
)
def test_a_command_is_quoted_for_cmd_and_powershell_alike(windows, arguments, line):
    assert command_to_paste(arguments) == f"tetrisprinter {line}"


def test_the_word_that_stops_powershell_is_dropped():
    assert main(["preview", "--%", "a.png", "-o", "out.png"]) == 0


@given(st.lists(st.text('a &|<>^()"\\$`,;#@', max_size=6), min_size=1, max_size=3))
@example(['"&', "\\"])
def test_cmd_meets_no_special_character_outside_quotes(windows, words):
    assert not re.search(r"[&|<>^()]", "".join(command_to_paste(words).split('"')[::2]))


@pytest.mark.parametrize("shell", ["cmd", "powershell"] if ON_WINDOWS else ["sh"])
@pytest.mark.parametrize(
    "words", [["A&B", "1,2", "#f", "(it's)"], ['"a&b" $5', "a b\\", "", "50%"]]
)
def test_a_real_shell_hands_the_words_back(monkeypatch, shell, words):
    if shell == "powershell" and not subprocess.getoutput("powershell -c 1+1").strip().endswith(
        "2"
    ):
        pytest.skip("Wine has no PowerShell")
    Path("main.py").write_text("import sys; print([a for a in sys.argv[1:] if a != '--%'])")
    monkeypatch.setattr(sys, "argv", ["main.py"])
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    line = command_to_paste(words)
    command = [shutil.which(shell), "-NoProfile", "-c", line] if shell == "powershell" else line
    assert subprocess.check_output(command, shell=command is line, text=True).strip() == str(words)
