from dataclasses import replace

import numpy as np
import pygame
import pytest
from drawing import sprite_of
from showing import HEART, animated_plan, finale_squares, frame_at, heart_plan, on_background

from tetrisprinter.convert import make_plan
from tetrisprinter.game import play_out
from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.show.draw.poster import Poster
from tetrisprinter.show.draw.renderer import Renderer
from tetrisprinter.show.timeline import Timeline
from tetrisprinter.show.timeline.cut import REVEAL

SIZE = (480, 360)


def in_place(frame, timeline):
    place = Renderer(frame.shape[1::-1], timeline.stage).finale.place
    return frame[place.top : place.bottom, place.left : place.right]


def words_written(monkeypatch, timeline, time, size=(960, 720)):
    lines, text = [], Pen.text
    with monkeypatch.context() as patch:
        patch.setattr(Pen, "text", lambda *a, **k: lines.append(a[2]) or text(*a, **k))
        frame_at(timeline, time, size)
    return " ".join(lines)


@pytest.mark.parametrize("size", [(960, 720), (1920, 1080), (1080, 1920), (240, 240)])
def test_the_finale_is_large_and_in_flat_true_colors(size):
    timeline = Timeline(heart_plan(), "heart", 5)
    box = in_place(frame_at(timeline, timeline.length, size), timeline)
    assert box.shape[1] > 0.45 * min(size)
    side = box.shape[1] // HEART.width
    squares = np.array(on_background(HEART.pixels, timeline.stage.background))
    filled = np.array([[bool(color) for color in row] for row in HEART.pixels])
    same = (box == squares.repeat(side, 0).repeat(side, 1)).all(axis=2)
    assert same[filled.repeat(side, 0).repeat(side, 1)].all()


@pytest.mark.parametrize(
    ("color", "background", "outlined"),
    [
        ((0, 0, 0), (0, 0, 0), True),
        ((20, 12, 28), (0, 0, 0), True),
        ((255, 255, 255), (250, 250, 250), True),
        ((128, 128, 128), (128, 128, 128), True),
        ((0, 0, 0), (250, 250, 250), False),
        ((216, 40, 0), (0, 0, 0), False),
    ],
)
def test_an_edge_that_would_not_show_gets_a_halo(color, background, outlined):
    surface = pygame.Surface((30, 30), depth=32)
    surface.fill(background)
    surface.blit(Poster(((color,),), background).image(10), (0, 0))
    assert surface.get_at((10, 15))[:3] == color
    assert (abs(np.subtract(surface.get_at((9, 15))[:3], background)).max() > 60) == outlined


def test_the_first_frame_is_the_finished_picture_in_tiles():
    timeline = Timeline(heart_plan(), "heart", 5)
    first, flat = frame_at(timeline, 0, SIZE), frame_at(timeline, 99, SIZE)
    assert (finale_squares(first, timeline.stage) == on_background(HEART.pixels, (0, 0, 0))).all()
    assert (first != flat).any()


@pytest.mark.parametrize("plan", [heart_plan, animated_plan])
@pytest.mark.parametrize("surprise", [False, True])
@pytest.mark.parametrize("fps", [12, 60])
def test_the_last_frame_is_the_first(plan, surprise, fps):
    timeline = Timeline(plan(), "heart", 5, surprise=surprise)
    assert (
        frame_at(timeline, timeline.length - 1 / fps, SIZE, looping=True)
        == frame_at(timeline, 0, SIZE)
    ).all()


def test_a_surprise_looks_the_same_whatever_the_picture_and_its_name():
    upside_down = make_plan(sprite_of("..k.. .rrk. rwrrr .r.r."), method="table")
    one = Timeline(heart_plan(), "heart", 5, surprise=True)
    other = Timeline(upside_down, "spade", 5, surprise=True)
    other.scene_at = one.scene_at
    other.stage = other.stage._replace(headroom=one.stage.headroom)
    for time in (0, 2, 4):
        assert (frame_at(one, time, SIZE) == frame_at(other, time, SIZE)).all()
    assert not any(map(any, one.scene_at(0).rows)) and one.scene_at(0).opening is None


@pytest.mark.parametrize("size", [(960, 720), (1080, 1920), (640, 480)])
def test_the_card_says_what_happened_under_the_whole_title(monkeypatch, size):
    timeline = Timeline(heart_plan(), "For @my_love, on our tenth year", 5, as_typed=True)
    words = words_written(monkeypatch, timeline, timeline.end_of_play + 3.5, size)
    assert "FOR @MY_LOVE, ON OUR TENTH YEAR DRAWN BY PLAYING T E T R I S" in words
    assert f"{len(heart_plan().moves)} PIECES {play_out(heart_plan()).lines} LINES" in words
    assert "FOR @MY_LOVE, ON OUR TENTH YEAR" in words_written(monkeypatch, timeline, 3, size)


@pytest.mark.parametrize("size", [(240, 240), (300, 240), (240, 426), (540, 540), (854, 480)])
def test_a_small_card_says_it_in_full_too(monkeypatch, size):
    words = words_written(monkeypatch, Timeline(animated_plan(), "hearts", 1), 0, size)
    assert "HEARTS DRAWN BY PLAYING T E T R I S" in words and "…" not in words


def test_an_animation_flips_through_printed_frames_at_their_own_delays():
    plan = replace(animated_plan(), background=(0, 90, 0))
    timeline, printed = Timeline(plan, "", 5), play_out(plan).picture
    for seconds, index in ((2.05, 0), (2.15, 1), (2.35, 1), (2.45, 0), (40.05, 0), (40.15, 1)):
        frame = frame_at(timeline, timeline.end_of_play + REVEAL + seconds, SIZE)
        left, top, width, height, _ = plan.frames[index]
        pixels = [row[left : left + width] for row in printed[top : top + height]]
        box = in_place(frame, timeline)
        side = box.shape[1] // width
        assert side > 30
        assert (
            box[side // 2 :: side, side // 2 :: side] == on_background(pixels, (0, 90, 0))
        ).all()
