"""A file that is saved again is printed again."""

from pathlib import Path

import pytest
from drawing import sprite_of

from tetrisprinter.formats.png import save_png
from tetrisprinter.printing.options import Options
from tetrisprinter.printing.sources import FileSource
from tetrisprinter.window.store import Store

HOOK, FLAG = Path("in/hook.png"), sprite_of("rrb rr. r..").pixels


@pytest.fixture
def artist(user):
    user.session.open([FileSource(HOOK)], Options(effort="fast").with_image(crop=(0, 0, 2, 2)))
    user.wait_for("hook")
    return user


def let_a_while_pass(user):
    for _ in range(4):
        user.window.frame(0.25)
        user.wait_until(lambda: not user.session.loader.requests)


def test_it_is_printed_with_the_same_choices_in_place_of_the_old_print(artist):
    save_png(FLAG, HOOK)
    let_a_while_pass(artist)
    assert artist.playback.stage.picture == sprite_of("rr rr").pixels
    assert (len(artist.session.shelf.prints), len(Store().prints())) == (2, 2)


@pytest.mark.parametrize("written", [None, 0, 3, 50])
@pytest.mark.parametrize("adjusting", [False, True])
def test_a_half_written_file_is_waited_for(artist, capsys, written, adjusting):
    if adjusting:
        artist.press("a")
        artist.preview()
    before, _ = artist.playback, capsys.readouterr()
    save_png(FLAG, "whole.png")
    HOOK.unlink() if written is None else HOOK.write_bytes(Path("whole.png").read_bytes()[:written])
    let_a_while_pass(artist)
    assert (artist.playback, artist.message, capsys.readouterr().err) == (before, None, "")
    assert not (adjusting and artist.preview().error)
    Path("whole.png").replace(HOOK)
    let_a_while_pass(artist)
    assert artist.playback.stage.picture == sprite_of("rr rr").pixels
    assert not adjusting or artist.preview().sprite.pixels == artist.playback.stage.picture


def test_a_whole_file_that_cannot_print_is_reported_once(artist, capsys):
    save_png(sprite_of("r").pixels, HOOK)
    let_a_while_pass(artist)
    assert "not within the 1×1 image" in artist.message.text
    assert capsys.readouterr().err.count("not within") == 1
