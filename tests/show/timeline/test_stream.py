"""The pieces in the air, and whether the camera sees them."""

from dataclasses import replace
from itertools import pairwise

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from showing import heart_plan, photo_plan, pixels_of, plans, poses_in, tetrises, wide_plan

from tetrisprinter.game import Well, play_out, replay
from tetrisprinter.show.draw.renderer import Renderer
from tetrisprinter.show.timeline import Timeline


def locks_of(plan):
    return list(replay(plan, Well(plan.width, plan.height)))


def is_slowed(timeline, time):
    """From when the camera sets off for the slowed clear, until it is back."""
    return time > timeline.duration / 4 + 1 and timeline.scene_at(time).camera.closeness > 0


@given(plans() | plans((11, 30)), st.floats(0, 1), st.sampled_from([0, 0.25, 1]))
def test_pieces_in_the_air_are_whole_and_clear_of_the_stack_and_each_other(plan, share, speed):
    timeline = Timeline(plan, "", 5)
    scene = timeline.scene_at(timeline.start_of_play + 5 * share, speed=speed)
    well = Well(plan.width, plan.height)
    well.rows = list(scene.rows)
    poses = poses_in(scene, plan)
    assert all(map(well.fits, poses)) and bool(poses) == bool(scene.stream)
    poses += [scene.flight.pose] if scene.flight else []
    assert len({cell for pose in poses for cell in pose.cells()}) == 4 * len(poses)


def test_every_piece_of_the_time_lapse_flies_half_a_second_and_no_longer_than_to_its_lock():
    plan, timeline = photo_plan(), Timeline(photo_plan(), "", 30)
    for move, lock in list(enumerate(locks_of(plan)))[::5]:
        if (locked := timeline.spawn_time(move + 1)) > 5 and not lock.cleared:
            assert timeline.scene_at(locked - 0.5).tally.pieces > move
            last = timeline.scene_at(locked - 1e-7)
            assert poses_in(last, plan)[0] == lock.pose


def test_no_piece_stays_in_the_air_once_it_has_locked_or_been_cleared():
    timeline = Timeline(tetrises(200), "", 5)
    for move in range(600, 608):
        scene = timeline.scene_at(timeline.spawn_time(move), speed=1 / 64)
        assert len(scene.stream) == scene.tally.pieces - move > 2
        assert scene.stream[0].pose.x == move % 4


def test_a_crowd_too_large_for_the_sky_is_thinned():
    timeline = Timeline(photo_plan(), "", 1)
    scene = timeline.scene_at(timeline.spawn_time(400))
    assert scene.tally.pieces - 400 > 1.5 * len(scene.stream) > 0


def test_the_stream_thins_by_degrees_as_the_speed_falls():
    timeline = Timeline(photo_plan(), "", 30)
    crowds = [len(timeline.scene_at(9, speed=speed).stream) for speed in (16, 1, 1 / 2, 1 / 4, 0)]
    assert crowds[0] == crowds[1] > crowds[2] > crowds[3] > crowds[4] <= 1


@pytest.mark.parametrize("plan", [heart_plan, wide_plan, photo_plan])
@pytest.mark.parametrize(
    ("size", "duration"), [((960, 720), 30), ((640, 480), 8), ((720, 1280), 30)]
)
def test_outside_the_slowed_moment_95_in_100_pieces_land_in_view(plan, size, duration):
    timeline, seen = Timeline(plan(), "", duration), []
    renderer = Renderer(size, timeline.stage)
    for move, (pose, _) in list(enumerate(locks_of(plan())))[:: 1 + len(plan().moves) // 300]:
        if not is_slowed(timeline, time := timeline.spawn_time(move + 1) - 1e-6):
            square = renderer.shot(timeline.scene_at(time, speed=0)).box(pose.x, pose.y)
            seen.append(renderer.layout.well.contains(square))
    assert sum(seen) >= 0.95 * len(seen) > 30


@pytest.mark.parametrize("plan", [heart_plan, photo_plan])
def test_a_piece_is_in_view_in_every_frame_of_the_time_lapse(plan):
    timeline, surface = Timeline(plan(), "", 12), pygame.Surface((320, 240), depth=32)
    renderer, seen = Renderer(surface.get_size(), timeline.stage), []
    for time in (timeline.start_of_play + tick / 10 for tick in range(30, 105)):
        scene = timeline.scene_at(time)
        if not is_slowed(timeline, time):
            renderer.draw(surface, scene)
            drawn = pixels_of(surface)
            renderer.draw(surface, scene._replace(stream=()))
            seen.append((drawn != pixels_of(surface)).any())
    assert all(seen) and len(seen) > 25


def test_the_camera_keeps_a_sky_above_a_tall_stack_and_comes_down_for_the_finale():
    timeline = Timeline(photo_plan(), "", 30)
    renderer = Renderer((960, 720), timeline.stage)
    window, top = renderer.layout.well, photo_plan().height - photo_plan().picture.height
    late, finished = (timeline.scene_at(timeline.end_of_play + seconds) for seconds in (-0.6, 0.75))
    assert renderer.shot(late).box(0, top).top >= window.top + window.height / 3
    assert renderer.shot(finished).box(0, photo_plan().height).top == window.bottom


def first_moves(count):
    plan = wide_plan()
    return Timeline(replace(plan, moves=plan.moves[:count]), "", 30, target=play_out(plan).picture)


def test_first_moves_play_at_the_pace_of_the_nes_the_same_as_they_grow_and_then_wait():
    few, more = first_moves(4), first_moves(9)
    assert few.at_nes_pace(2, 1) == pytest.approx(3)
    for time in (1.2, 2.5, few.spawn_time(3) - 0.01):
        one, other = few.scene_at(time), more.scene_at(time)
        assert (one.rows, one.stream, one.camera[:3]) == (
            other.rows,
            other.stream,
            other.camera[:3],
        )
    assert few.scene_at(99).finale is None and few.scene_at(99).tally.pieces == 4
    assert "finish" not in {cue.sound for cue in few.cues(0, 99)}


@pytest.mark.parametrize("time", [1.304, 4.104, 9.704, 19.904, 99])
def test_the_whole_plan_takes_over_with_no_jump(time):
    old, new = first_moves(14), Timeline(wide_plan(), "", 30)
    handover, frames = new.take_over(old, time), []
    scenes = old.scene_at(time), new.scene_at(handover.time, since=handover)
    for timeline, scene in zip((old, new), scenes, strict=True):
        renderer, surface = (
            Renderer((640, 480), timeline.stage),
            pygame.Surface((640, 480), depth=32),
        )
        renderer.draw(surface, scene if time < old.end_of_play else scene._replace(stream=()))
        frames.append(pixels_of(surface.subsurface(renderer.layout.well)))
    assert (frames[0] == frames[1]).all()
    after = [new.scene_at(handover.time + tick / 60, since=handover) for tick in range(70)]
    assert max(abs(b.camera.closeness - a.camera.closeness) for a, b in pairwise(after)) < 0.05
    assert after[-1].camera == pytest.approx(new.scene_at(handover.time + 69 / 60).camera)
