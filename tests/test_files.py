"""Inputs that cannot be read, and outputs that are complete or absent."""

import errno
import os

import pytest

from tetrisprinter.errors import PrinterError
from tetrisprinter.files import check_output, complete_or_absent, open_input, unused_name


def test_an_error_is_one_line_whatever_the_name():
    error = PrinterError("cause", "remedy").about("a\nb\udcff.png").about("later.png")
    assert str(error) == "a?b?.png: cause; remedy"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
def test_a_pipe_is_refused_and_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(PrinterError, match="not an ordinary file"), open_input(tmp_path / "pipe"):
        pass


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        (".", {}, "is a folder"),
        ("missing/new", {}, "folder does not exist"),
        ("old/new", {}, "folder does not exist"),
        ("old", {"replace": False}, "--force"),
        ("./old", {"source": "old"}, "is the input"),
        ("n" * 300, {}, "cannot be written"),
    ],
)
def test_an_output_is_checked_before_the_work(tmp_path, monkeypatch, name, options, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old").write_text("old")
    with pytest.raises(PrinterError, match=cause):
        check_output(name, **options)
    assert [path.name for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "Full"), PrinterError)],
)
def test_a_failed_write_leaves_the_older_file_and_no_draft(tmp_path, failure, raised):
    (tmp_path / "old").write_text("old")
    with pytest.raises(raised), complete_or_absent(tmp_path / "old") as draft:
        draft.write_text("half")
        raise failure
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_taken_names_are_numbered(tmp_path):
    for expected in ("cat.png", "cat-2.png", "cat-3.png"):
        assert unused_name(tmp_path / "cat.png") == tmp_path / expected
        (tmp_path / expected).touch()
