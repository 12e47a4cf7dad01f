from itertools import groupby, pairwise
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from showing import animated_plan, heart_plan, photo_plan, plan_of, plans, wide_plan

from tetrisprinter.game import Move
from tetrisprinter.show.timeline import Timeline
from tetrisprinter.show.timeline.scene import CLOSE_SQUARES
from tetrisprinter.window.playback import PrintPlayback


def cameras(timeline, fps=60):
    return [timeline.scene_at(tick / fps).camera for tick in range(int(timeline.end_of_play * fps))]


def full_rows(width, count):
    row = [Move("O", 0, x - width // 2) for x in range(1, width, 2)]
    return plan_of(row * count, width, 12)


@pytest.mark.parametrize("duration", [8, 30, 60])
@pytest.mark.parametrize(("width", "count"), [(10, 3), (22, 20), (132, 30)])
def test_the_first_line_clears_within_five_seconds(width, count, duration):
    assert Timeline(full_rows(width, count), "", duration).scene_at(5).tally.lines > 0


def test_the_camera_starts_close_pulls_back_and_goes_close_once_more():
    timeline = Timeline(wide_plan(), "", 30)
    closeness = [camera.closeness for camera in cameras(timeline)]
    assert [far for far, _ in groupby(part == 0 for part in closeness)] == [False, True] * 2
    assert closeness[0] == 1
    assert max(abs(after - before) for before, after in pairwise(closeness)) < 0.03


def test_a_small_well_starts_whole():
    assert Timeline(heart_plan(), "", 30).scene_at(2).camera.closeness == 0


@pytest.mark.parametrize("plan", [heart_plan, wide_plan])
def test_the_slowed_clear_drops_pixels_in_view(plan):
    timeline = Timeline(plan(), "", 30)
    start, end = timeline.slow_motion
    assert 10 < start < end - 2 < 27
    scene = timeline.scene_at((start + end) / 2)
    assert scene.camera.closeness == 1 and scene.caption
    assert any(
        tag is not None and abs(x - scene.camera.x) < CLOSE_SQUARES / 2
        for y, row in enumerate(scene.rows[: scene.clearing[-1]])
        for x, tag in enumerate(row)
        if not scene.doomed >> y & 1
    )


def test_the_slowed_clear_is_on_the_detail_and_plain_rows_are_rushed():
    timeline = Timeline(photo_plan(), "", 30)
    camera, (left, _, height) = (
        timeline.scene_at(timeline.slow_motion[0]).camera,
        photo_plan().picture,
    )
    assert 4 <= camera.x - left < 14 and 3 <= camera.y - (photo_plan().height - height) < 13
    assert timeline.stage.spot[0] in range(4, 14) and timeline.stage.spot[1] in range(7, 15)
    spawns = [timeline.spawn_time(move) for move in range(len(photo_plan().moves))]
    paces = {"plain": [], "detailed": []}
    for spawn, following in list(pairwise(spawns))[::5]:
        done = timeline.scene_at(spawn, speed=0).rows_done
        if done in range(7, 12) or done in range(19, 24):
            paces["plain" if done < 12 else "detailed"].append(following - spawn)
    assert median(paces["detailed"]) > 1.5 * median(paces["plain"])


@settings(max_examples=25)
@given(plans((4, 6), (51, 60)) | plans((22, 40)), st.sampled_from([1, 5, 8, 30]))
def test_the_camera_never_jumps_and_is_back_for_the_finale(plan, duration):
    timeline = Timeline(plan, "", duration)
    assert timeline.end_of_play - timeline.start_of_play == pytest.approx(
        duration * bool(plan.moves)
    )
    assert timeline.scene_at(timeline.end_of_play - 1e-9).camera.closeness < 0.01 or not plan.moves
    times = [timeline.start_of_play + duration * tick / 200 for tick in range(200)]
    closeness = [timeline.scene_at(time).camera.closeness for time in times]
    assert max(abs(after - before) for before, after in pairwise(closeness)) < 0.5


def test_the_window_rests_on_the_picture_and_goes_on_flipping():
    playback = PrintPlayback(Timeline(animated_plan(), "", 5))
    playback.skip_to_end()
    playback.advance(9)
    scenes = [playback.advance(0.05) or playback.scene() for _ in range(8)]
    assert playback.over and playback.time == playback.timeline.length
    assert all(scene.finale and not scene.rewind for scene in scenes)
    assert sorted(scene.frame for scene in scenes) == [0] * 2 + [1] * 6


def test_the_window_can_show_the_whole_well():
    playback = PrintPlayback(Timeline(wide_plan(), "", 5))
    playback.seek(1.2)
    assert playback.scene().camera.closeness == 1
    playback.whole_well = True
    assert playback.scene().camera is None
