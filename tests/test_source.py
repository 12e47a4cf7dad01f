"""Sources' names, and the flags that spell options."""

import re
from pathlib import Path

from hypothesis import example, given
from hypothesis import strategies as st

from tetrisprinter.cli import common
from tetrisprinter.cli.parser import parse
from tetrisprinter.files import is_reserved
from tetrisprinter.options import Options
from tetrisprinter.source import FileSource, Words
from tetrisprinter.sprite import ImageOptions


def maybe(values):
    return st.none() | values


POINTS = st.lists(st.tuples(st.integers(0, 99), st.integers(0, 99)), max_size=2).map(tuple)
OPTIONS = st.builds(
    Options,
    st.builds(
        ImageOptions,
        crop=maybe(st.tuples(*[st.integers(0, 99)] * 4)),
        frame=maybe(st.integers(1, 9)),
        size=maybe(st.integers(1, 128)),
        colors=maybe(st.integers(1, 256)),
        background=maybe(st.tuples(*[st.integers(0, 255)] * 3)),
        exact=st.booleans(),
        backdrop=st.sampled_from(["auto", "keep", "all"]),
        animate=st.booleans(),
        keep=POINTS,
        remove=POINTS,
    ),
    method=st.sampled_from(["auto", "beam", "table"]),
    effort=st.sampled_from(["fast", "normal"]),
    fixed_colors=st.booleans(),
    dealt=st.booleans(),
    seed=st.integers(0, 2),
    well=maybe(st.just("10x20")),
)


@given(OPTIONS, st.sampled_from(["-x\nI", "a b"]))
def test_the_flags_of_any_options_ask_for_those_options(options, text):
    for source in (Words(text, Path("a.ttf")), FileSource(Path(text))):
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
