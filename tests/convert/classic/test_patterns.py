"""The `patterns` command, and the stored tables."""

import shutil

import pytest

from tetrisprinter.cli import main
from tetrisprinter.convert.classic.check import check_emitters, check_platforms
from tetrisprinter.convert.classic.generate import file_text, find_emitter
from tetrisprinter.convert.classic.letters import draw
from tetrisprinter.convert.classic.packing import pack
from tetrisprinter.convert.classic.parts import emitter_matrix, emitting, spacings
from tetrisprinter.convert.classic.tables import Tables, read_drawings
from tetrisprinter.system.errors import PrinterError
from tetrisprinter.system.files import bundled

STORED = bundled("patterns")
STARTS = range(0, 19, 2)


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(STORED, tmp_path / "patterns")


def replace_first(path, change):
    """Put the drawings that `change` makes of a file's first drawing in its place."""
    first, *rest = (drawing.lines for drawing in read_drawings(path))
    path.write_text(file_text([*change(first), *rest]))


def test_generate_repeats_the_stored_files(tmp_path, capsys):
    assert main(["patterns", "generate", "-o", str(tmp_path / "new"), "--jobs", "2"]) == 0
    assert "1872 emitters, 10 platforms" in capsys.readouterr().out
    written = {path.name: path.read_text() for path in (tmp_path / "new").iterdir()}
    assert written == {path.name: path.read_text() for path in STORED.iterdir()}


def test_a_pattern_depends_on_the_seed_and_not_on_its_process():
    stored = [drawing.lines for drawing in read_drawings(STORED / "emitters1.txt")]
    assert [find_emitter(spacing, 0) for spacing in spacings(1)] == stored
    assert [find_emitter(spacing, 1) for spacing in spacings(1)] != stored


def test_check_prints_the_table_and_the_proofs(capsys):
    assert main(["patterns", "check"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    table = lines.index("Squares Rows Tetriminos Patterns")
    assert lines[table + 1 : table + 8] == [
        "1 3 and 7 16 and 37 19 (15 and 4)",
        "2 2 and 6 11 and 32 136 (3 and 133)",
        "3 5 27 455",
        "4 4 22 715",
        "5 3 17 462",
        "6 2 and 6 12 and 33 84 (35 and 49)",
        "7 1 7 1",
    ]
    assert "1-square emitters: 15 fit 3 rows, 4 need 7 rows (from columns 3, 7, 11, 15)" in lines
    assert "6-square emitters: 35 fit 2 rows, 49 need 6 rows" in lines
    assert any("371 placements" in line for line in lines)
    assert any(line.startswith("0, 2, 4, 6, 8, 10, 12, 14, 16, 18.") for line in lines)


def test_check_lists_faults_and_prints_no_table(folder, capsys):
    for squares in (2, 3, 4, 5):
        (folder / f"emitters{squares}.txt").unlink()
    replace_first(folder / "emitters1.txt", lambda lines: [])
    assert main(["patterns", "check", str(folder)]) == 1
    out, err = capsys.readouterr()
    assert not out
    assert "emitters1.txt: the emitter for column 0 is missing" in err
    assert "emitters4.txt: there is no such file" in err
    assert "5 faults" in err


def swapped(lines, one, other):
    return [line.translate(str.maketrans(one + other, other + one)) for line in lines]


def too_tall(_):
    matrix = emitter_matrix((0,))._replace(rows=7)
    return [draw([emitting("T", 0), *pack(matrix, "")], 7)]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda lines: [[lines[0][:-1], *lines[1:]]], "line 1: the row is 20 wide"),
        (lambda lines: [["P" + lines[0][1:], *lines[1:]]], "is no tetrimino"),
        (lambda lines: [["." + lines[0][1:], *lines[1:]]], "line 1: the matrix has an empty cell"),
        (lambda lines: [swapped(lines, "B", "P")], "line 1: played with J, it leaves more"),
        (lambda lines: [lines, lines], "line 5: it is there twice"),
        (too_tall, "it has 7 rows where 3 are enough"),
    ],
)
def test_a_damaged_emitter_is_named(folder, change, fault):
    replace_first(folder / "emitters1.txt", change)
    _, (found,) = check_emitters(folder, 1)
    assert fault in found
    assert found.endswith("(the emitter for column 0)")


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda lines: [], "the platform for column 0 is missing"),
        (lambda lines: [swapped(lines, "B", "J")], "line 1: built on column 0"),
        (lambda lines: [["." * 21] * 4], "starts with a flat T"),
    ],
)
def test_a_damaged_platform_is_named(folder, change, fault):
    replace_first(folder / "platforms.txt", change)
    assert fault in check_platforms(folder, STARTS)[0]


def test_a_lookup_names_the_damaged_file(folder):
    replace_first(folder / "emitters1.txt", lambda lines: [lines[1:]])
    replace_first(folder / "platforms.txt", lambda lines: [])
    with pytest.raises(PrinterError, match=r"emitters1.txt: line \d.*patterns generate"):
        Tables(folder).emitter((0,))
    with pytest.raises(PrinterError, match="platform for column 0 is missing"):
        Tables(folder).platform({0})


def test_a_bad_folder_gets_one_line(tmp_path, capsys):
    (tmp_path / "file").write_text("x")
    assert main(["patterns", "check", str(tmp_path / "absent")]) == 1
    assert main(["patterns", "generate", "-o", str(tmp_path / "file")]) == 1
    no_folder, not_a_folder = capsys.readouterr().err.splitlines()
    assert "no such folder" in no_folder
    assert "cannot be made a folder" in not_a_folder
