from itertools import combinations

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from showing import (
    HEART,
    finale_squares,
    frame_at,
    heart_plan,
    on_background,
    pixels_of,
    plan_of,
    plans,
    tetrises,
)

from tetrisprinter import font
from tetrisprinter.game import ORIENTATIONS, Move
from tetrisprinter.show.draw import wall
from tetrisprinter.show.draw.layout import lay_out
from tetrisprinter.show.draw.panels import counter
from tetrisprinter.show.draw.pen import BORDER
from tetrisprinter.show.draw.renderer import Renderer
from tetrisprinter.show.timeline import Timeline
from tetrisprinter.show.timeline.scene import Stage
from tetrisprinter.show.window.app import first_size

SIZES = [(960, 720), (960, 624), (640, 480), (1920, 1080), (1080, 1920), (1080, 1080), (720, 1280)]
WELLS = [(21, 42, 21), (21, 42, 0), (37, 44, 4), (69, 76, 2), (69, 42, 30), (21, 76, 2)]
PANELS = {"title", "statistics", "lines", "score", "next", "level", "target"}


def face_color(frame, square):
    return tuple(frame[square.centery, square.centerx])


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("well", WELLS)
def test_panels_and_well_are_all_on_screen_and_apart(size, well):
    layout = lay_out(size, Stage("", *well, (0, 0, 0), HEART.pixels))
    frame = layout.well.inflate(2 * BORDER * layout.unit, 2 * BORDER * layout.unit)
    boxes = [frame, *layout.panels.values()]
    assert set(layout.panels) == PANELS
    assert layout.cell >= 4
    assert layout.folded <= well[2]
    assert all(pygame.Rect((0, 0), size).contains(box) for box in boxes)
    assert not any(one.colliderect(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("size", [(960, 720), (1920, 1080), (1080, 1920), (240, 240)])
def test_the_finale_is_large_and_in_flat_true_colors(size):
    timeline = Timeline(heart_plan(), "heart", 5)
    frame = frame_at(timeline, timeline.length, size)
    place = Renderer(size, timeline.stage).finale.place
    assert place.width > 0.45 * min(size)
    squares = np.array(on_background(HEART.pixels, timeline.stage.background))
    side = place.width // HEART.width
    box = frame[place.top : place.bottom, place.left : place.right]
    assert (box == squares.repeat(side, 0).repeat(side, 1)).all()
    assert (finale_squares(frame, timeline.stage) == squares).all()


def test_the_well_shows_the_stack_and_the_spawn_at_top_center():
    timeline = Timeline(plan_of([Move("J", 0, -4), Move("S", 0, 5)], 21, 42), "", 5)
    renderer = Renderer((960, 720), timeline.stage)
    frame = frame_at(timeline, timeline.spawn_time(1), (960, 720))
    _, cell, well, sky, folded, _ = renderer.layout
    assert folded > 0
    first, second = map(timeline.plan.color_of, timeline.plan.moves)
    for x, y in ORIENTATIONS["J"][0]:
        assert face_color(frame, renderer.well.square(6 + x, 40 + y)) == first
    assert tuple(frame[well.top + sky * cell + cell // 2, well.centerx]) == second


def test_a_line_clears_from_the_center_outward():
    moves = [Move("I", 0, -4), Move("I", 0, 0), Move("I", 0, 4)]
    timeline = Timeline(plan_of(moves, 12, 8), "", 5)
    renderer, surface = Renderer((640, 480), timeline.stage), pygame.Surface((640, 480), depth=32)
    rows = {}
    for scene in (timeline.scene_at(tick / 30) for tick in range(165)):
        if scene.clearing:
            renderer.draw(surface, scene)
            colors = (surface.get_at(renderer.well.square(x, 7).topleft)[:3] for x in range(12))
            rows["".join(".#"[color != timeline.stage.background] for color in colors)] = None
    assert list(rows) == [f"{'#' * n:.<6}{'#' * n:.>6}" for n in (6, 4, 3, 2, 1, 0)]


def test_the_xray_dims_scaffolding_and_nothing_that_stays():
    timeline = Timeline(heart_plan(), "", 5)
    time = timeline.spawn_time(len(heart_plan().moves) - 1)
    scene, well = timeline.scene_at(time), Renderer((640, 480), timeline.stage).well
    plain, xray = (frame_at(timeline, time, (640, 480), on) for on in (False, True))
    changed = {
        (
            bool(scene.doomed >> y & 1),
            face_color(plain, well.square(x, y)) != face_color(xray, well.square(x, y)),
        )
        for y, row in enumerate(scene.rows)
        for x, tag in enumerate(row)
        if tag is not None
    }
    assert changed == {(True, True), (False, False)}


def test_a_frame_does_not_depend_on_the_frames_before_it():
    timeline = Timeline(tetrises(6), "", 5)
    renderer, surface = Renderer((640, 480), timeline.stage), pygame.Surface((640, 480), depth=32)
    for index, time in enumerate((9, 3.3, 6.5, 0, 5.6, 2.1, 7.5, 4.4)):
        renderer.draw(surface, timeline.scene_at(time), xray=index % 3 == 0)
        assert (pixels_of(surface) == frame_at(timeline, time, (640, 480), index % 3 == 0)).all()


@settings(max_examples=30)
@given(plans((4, 160), (4, 160)), st.tuples(st.integers(1, 700), st.integers(1, 700)), st.text())
def test_any_well_draws_at_any_size(plan, size, title):
    timeline = Timeline(plan, title, 1)
    renderer, surface = Renderer(size, timeline.stage), pygame.Surface(size, depth=32)
    for time in (0, 0.9, 1.6, 2.6, 3.5, 6):
        surface.fill((1, 2, 3))
        renderer.draw(surface, timeline.scene_at(time))
        assert surface.get_at((size[0] - 1, size[1] - 1))[:3] != (1, 2, 3)


def test_the_first_window_fits_a_small_laptop():
    assert first_size((1366, 768)) == (960, 672)


def test_the_wall_is_made_of_tetriminos():
    columns, rows = len(wall.PATTERN[0]), len(wall.PATTERN)
    for start in np.ndindex(columns, rows):
        piece, letter = [start], wall.PATTERN[start[1]][start[0]]
        for x, y in piece:
            for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if near not in piece and wall.PATTERN[near[1] % rows][near[0] % columns] == letter:
                    piece.append(near)
            assert len(piece) <= 4
        assert len(piece) == 4


def test_the_font_has_all_of_ascii_and_spells_the_rest():
    assert set(map(chr, range(32, 127))) <= set(font.glyphs())
    assert font.spell("naïve Straße 8× 猫\udce9\n") == "naive Strasse 8× □□□"


@given(st.text(st.characters(), max_size=200), st.integers(8, 300))
def test_any_text_fits_its_room(text, room):
    assert font.width(font.shorten(text, room)) <= room
    lines = font.wrap(text, room)
    assert all(font.width(line) <= room for line in lines)
    assert "".join(lines).replace(" ", "") == font.spell(text).replace(" ", "")


def test_text_breaks_between_words_and_after_a_hyphen():
    assert font.wrap("my knight-screenshot", 75) == ["my knight-", "screenshot"]


def test_a_count_never_outgrows_its_panel():
    values = (7, 999_999, 1_234_567, 80_000_000_000)
    assert [counter(value, 6, 6) for value in values] == ["000007", "999999", "1234K", "80000M"]
