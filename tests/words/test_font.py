import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tetrisprinter.words import font


def test_the_font_has_ascii_and_the_windows_signs_in_eight_rows():
    assert all(map(font.glyph, [*map(chr, range(32, 127)), *"◀▶✓♥×…"]))
    for glyph in filter(None, map(font.glyph, map(chr, range(0x2800)))):
        assert len(glyph) == font.HEIGHT
        assert len(set(map(len, glyph))) == 1
        assert 0 < len(glyph[0]) <= 8


@pytest.mark.parametrize(
    ("text", "spelled"),
    [
        ("naïve Straße, garçon", "naïve Straße, garçon"),
        (unicodedata.normalize("NFD", "café"), "café"),
        ("ÉCOLE Việt", "ECOLE Viet"),
        ("9.41\u202fAM\xa0\u1680\u3000.", "9.41 AM   ."),
        ("“it\u2019s” – ❤️ ﬁne", '"it\'s" - ♥ fine'),
        ("猫\udce9\n", "□□□"),
    ],
)
def test_spelling(text, spelled):
    assert font.spell(text) == spelled


def test_an_accent_stands_over_the_whole_letter():
    assert font.glyph("ü") == ("##..##", "......", *font.glyph("u")[2:])


@given(st.text(st.characters(), max_size=40))
def test_what_is_spelled_can_be_drawn_and_stays_as_it_is(text):
    spelled = font.spell(text)
    assert all(map(font.glyph, spelled))
    assert font.spell(spelled) == spelled
