"""Any options that a user may choose."""

from pathlib import Path

from hypothesis import strategies as st

from tetrisprinter.printing.options import Options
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
    method=st.sampled_from(["auto", "table"]),
    effort=st.sampled_from(["fast", "normal"]),
    fixed_colors=st.booleans(),
    caption=st.sampled_from(["", "-a", r"b c\nd"]),
    word_color=maybe(st.just("ice")),
    font=maybe(st.just(Path("a.ttf"))),
    dealt=st.booleans(),
    seed=st.integers(0, 2),
    well=maybe(st.just("10x20")),
)
