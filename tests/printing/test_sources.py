"""Sources' names, and the flags that spell options."""

import re
from pathlib import Path

from choosing import OPTIONS
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from tetrisprinter.cli import common
from tetrisprinter.cli.parser import parse
from tetrisprinter.printing import sprite_to_print
from tetrisprinter.printing.options import Options
from tetrisprinter.printing.sources import FileSource, Words
from tetrisprinter.system.files import is_reserved


@given(OPTIONS, st.sampled_from(["-x\nI", "a b"]))
def test_the_flags_of_any_options_ask_for_those_options(options, text):
    for source in (Words(text), FileSource(Path(text))):
        args = parse([*source.arguments, *options.flags()])
        assert common.options(args) == options
        assert common.sources(args)[0].label == source.label


@given(st.text())
@example("../../etc/passwd")
@example("CON")
@example("-rf %s {0}")
@example("𝔘" * 99)  # noqa: RUF001
def test_any_words_give_a_safe_file_name(text):
    stem = Words(text).stem
    assert re.fullmatch(r"\w[\w-]*", stem)
    assert len(stem.encode()) <= 200
    assert not is_reserved(f"{stem}.mp4")


def test_a_video_is_named_after_its_words():
    assert Words(r"HAPPY BIRTHDAY\nZoë ♥").stem == "happy-birthday-zoë"


def test_words_and_photos_keep_their_size_with_dealt_pieces(tmp_path):
    Image.effect_mandelbrot((300, 200), (-2, -1, 1, 1), 99).save(photo := tmp_path / "a.jpg")
    for source, caption in ((Words("BIRTHDAY"), ""), (FileSource(photo), "HI")):
        chosen, dealt = (
            sprite_to_print(source, Options(dealt=each, caption=caption)) for each in (False, True)
        )
        assert (dealt.width, dealt.height) == (chosen.width, chosen.height)
