"""The bundled sprites."""

import pytest

from tetrisprinter.formats import load_plan
from tetrisprinter.game import play_out
from tetrisprinter.printing import gallery
from tetrisprinter.printing.options import Options
from tetrisprinter.sprite import load_sprite


@pytest.mark.parametrize("sprite", gallery.sprites(), ids=lambda path: path.stem)
def test_each_ready_made_plan_prints_its_sprite(sprite):
    assert play_out(load_plan(gallery.plan_path(sprite))).picture == load_sprite(sprite).pixels


def test_a_ready_made_plan_serves_only_the_default_options():
    sprite = gallery.BundledSprite(gallery.sprites()[0])
    assert sprite.saved_plan(Options()) == load_plan(gallery.plan_path(sprite.path))
    assert sprite.saved_plan(Options(seed=1)) is None


def test_the_second_sample_is_printed_from_random_pieces():
    sample = gallery.BundledSprite(gallery.sprites()[1])
    assert sample.saved_plan(sample.options(Options())).deal == 0
    assert not sample.options(Options(effort="fast")).dealt
