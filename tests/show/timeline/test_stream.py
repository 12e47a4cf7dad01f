"""The pieces in the air, and whether the camera sees them."""

from dataclasses import replace

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from showing import photo_plan, pixels_of, plans, poses_in, tetrises, wide_plan

from tetrisprinter.game import Well, play_out, replay
from tetrisprinter.show.draw.renderer import Renderer
from tetrisprinter.show.timeline import Timeline


def locks_of(plan):
    return list(replay(plan, Well(plan.width, plan.height)))


@given(plans() | plans((11, 30)), st.floats(0, 1), st.sampled_from([0, 0.25, 1]))
def test_pieces_in_the_air_are_whole_and_clear_of_the_stack_and_each_other(plan, share, speed):
    timeline = Timeline(plan, "", 5)
    scene = timeline.scene_at(timeline.start_of_play + 5 * share, speed=speed)
    well = Well(plan.width, plan.height)
    well.rows = list(scene.rows)
    poses = poses_in(scene, plan)
    assert all(map(well.fits, poses))
    assert poses or all(flight.crowded for flight in scene.stream)
    poses += [scene.flight.pose] if scene.flight else []
    assert len({cell for pose in poses for cell in pose.cells()}) == 4 * len(poses)


def test_no_piece_stays_in_the_air_once_it_has_locked_or_been_cleared():
    timeline = Timeline(tetrises(200), "", 5)
    for move in range(600, 608):
        scene = timeline.scene_at(timeline.spawn_time(move), speed=1 / 64)
        assert 0 < len(scene.stream) <= scene.tally.pieces - move
        assert scene.stream[0].pose.x == move % 4


def test_a_crowd_too_large_for_the_sky_is_thinned():
    timeline = Timeline(photo_plan(), "", 1)
    scene = timeline.scene_at(timeline.spawn_time(400))
    assert scene.tally.pieces - 400 > 1.5 * len(scene.stream) > 0


def test_the_stream_thins_by_degrees_as_the_speed_falls():
    timeline = Timeline(photo_plan(), "", 30)
    crowds = [len(timeline.scene_at(9, speed=speed).stream) for speed in (16, 1, 1 / 2, 1 / 4, 0)]
    assert crowds[0] == crowds[1] > crowds[2] > crowds[3] > crowds[4] <= 1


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
        renderer.draw(
            surface, scene if time < old.end_of_play else scene._replace(stream=(), camera=None)
        )
        frames.append(pixels_of(surface.subsurface(renderer.layout.well)))
    assert (frames[0] == frames[1]).all()


def test_a_crowd_in_the_air_keeps_clear_sky_above_the_stack():
    plan = photo_plan()
    timeline, seen = Timeline(plan, "", 3), 0
    for tick in range(20, 35):
        scene = timeline.scene_at(tick / 10)
        crowd = scene._replace(stream=tuple(flight for flight in scene.stream if flight.crowded))
        for x, y in (cell for pose in poses_in(crowd, plan) for cell in pose.cells()):
            assert all(row[x] is None for row in scene.rows[: max(0, y + 3)])
            seen += 1
    assert seen > 100
