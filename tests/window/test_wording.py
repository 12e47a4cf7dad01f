"""What the window says: in the names of its controls, and whole."""

import ast
from pathlib import Path

import pygame
import pytest

import tetrisprinter
from tetrisprinter.system.errors import PrinterError
from tetrisprinter.window.notices import FLAG, label_of, sentence
from tetrisprinter.words import font

PACKAGE = Path(tetrisprinter.__file__).parent
# These are named only where there is no window, or are left out of what it says.
NOT_SHOWN = {"headless", "text", "force", "fps"}


def flags_in_messages():
    for folder in ("sprite", "words", "convert", "printing", "show"):
        for file in (PACKAGE / folder).rglob("*.py"):
            nodes = list(ast.walk(ast.parse(file.read_text("utf-8"))))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            for node in nodes:
                if isinstance(node, ast.Constant) and node not in docstrings:
                    yield from FLAG.findall(str(node.value))


def visit_every_panel(user):
    user.drop("in/sheet.png")
    user.wait_for("sheet")
    user.click("Adjust")
    user.preview()
    user.click("Random pieces", "Caption")
    user.type("I")
    for step in (["More"], ["Less"], ["Cancel", "Type"], ["Cancel", "Record"], ["Close", "Help"]):
        user.click(*step)
        yield user.window.view.form.widgets


def test_every_flag_that_a_message_names_has_a_control(user, sheet):
    controls = {widget.name for widgets in visit_every_panel(user) for widget in widgets}
    flags = set(flags_in_messages()) - NOT_SHOWN - {"keep", "remove"}
    assert len(flags) > 10
    assert set(map(label_of, flags)) <= controls


@pytest.mark.parametrize(
    ("remedy", "shown"),
    [
        ("shorten it, or leave out --dealt", "shorten it, or turn off Random pieces"),
        ("add --size or --crop, or leave out --exact", "set Size or Crop, or turn off Exact"),
        ("leave out --backdrop all", "change Backdrop all"),
        ("leave out a --remove", "undo a click on the preview"),
        ("choose another name or add --force", "choose another name"),
        ("lower --duration or --fps, or raise --max-mb", "lower Length, or raise Limit"),
        ("look in a--b", "look in a--b"),
    ],
)
def test_a_remedy_names_controls(remedy, shown):
    assert sentence(PrinterError("no", remedy)) == f"No; {shown}."


@pytest.mark.parametrize("size", [(640, 480), (960, 672), (1280, 896)])
def test_no_word_of_the_windows_own_is_cut(user, sheet, monkeypatch, size):
    def shorten(text, room, real=font.shorten):
        cut.update([text] * (real(text, room) != font.spell(text)))
        return real(text, room)

    cut = set()
    user.resize(size)
    monkeypatch.setattr(font, "shorten", shorten)
    user.session.complain(PrinterError("a long cause " * 20, "leave out --dealt"))
    user.window.frame(0)
    for widgets in visit_every_panel(user):
        for widget in [widget for widget in widgets if widget.hint][::4]:
            user.send(pygame.MOUSEMOTION, pos=widget.box.center)
            user.window.frame(0)
    assert cut <= {str(Path.cwd())}


def test_a_picture_that_fails_can_be_adjusted_from_its_message(user, planner, monkeypatch):
    def fail(*_):
        raise PrinterError("it is stuck", "try another --seed")

    monkeypatch.setattr(planner, "plan", fail)
    user.drop("in/hook.png")
    user.wait_until(lambda: user.message)
    assert "It is stuck; try another Deal. Click here to adjust it." in user.texts
    user.click("Message")
    assert user.panel.source.title == "hook"
