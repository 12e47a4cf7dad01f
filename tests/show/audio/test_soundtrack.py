import tracemalloc
from itertools import islice

import numpy as np
import pytest
from showing import heart_plan, tetrises

from benchmarks.sound import longest_silence, measure
from tetrisprinter.show.audio import effects
from tetrisprinter.show.audio.sounds import BLOCK, RATE, soundtrack
from tetrisprinter.show.audio.tune import chord_of
from tetrisprinter.show.timeline import Timeline
from tetrisprinter.show.timeline.scene import Cue
from tetrisprinter.show.video import VideoOptions, record


def track_of(timeline, music):
    return np.concatenate(list(soundtrack(timeline, timeline.length, music))) / 32768


@pytest.mark.parametrize(("duration", "music"), [(1, True), (12, True), (1, False)])
def test_an_mp4_is_loud_enough_and_clean_and_never_silent(duration, music, tmp_path):
    options = VideoOptions((240, 240), fps=1, duration=duration, music=music)
    record(heart_plan(), "heart", tmp_path / "heart.mp4", options)
    lufs, true_peak, silence, bass = measure(tmp_path / "heart.mp4")
    assert -18 <= lufs <= -14
    assert true_peak < -1
    assert silence < 0.5
    assert bass < 0.2


@pytest.mark.parametrize("music", [True, False])
def test_a_track_is_as_long_as_its_show_and_loops_without_a_click(music):
    timeline = Timeline(tetrises(300), "", 2)
    track, end = track_of(timeline, music), round(timeline.length * RATE)
    assert 0 <= len(track) - end < BLOCK
    assert abs(track[:2]).max() < 0.005
    assert abs(track[end - 2 :]).max() < 0.005
    assert abs(track[: RATE // 20]).max() > 0.1


def test_without_music_a_slow_print_is_mostly_quiet_but_never_for_long():
    timeline = Timeline(tetrises(1), "", 30)
    track = track_of(timeline, music=False)
    assert longest_silence(track) < 0.5
    assert (track == 0).mean() > 0.4


def test_the_effects_are_heard_over_the_music():
    timeline = Timeline(heart_plan(), "", 2)
    with_effects = track_of(timeline, music=True)
    timeline.cues = lambda start, end: ()
    assert 0.05 < abs(with_effects - track_of(timeline, music=True)).max() < 0.3


def test_a_day_streams_in_little_memory():
    timeline = Timeline(heart_plan(), "", 86_400)
    tracemalloc.start()
    blocks = sum(1 for _ in islice(soundtrack(timeline, timeline.length), 300))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert blocks == 300
    assert peak < 3_000_000


@pytest.mark.parametrize("sound", ["rotate", "shift", "lock", "clear", "tetris", "twinkle"])
@pytest.mark.parametrize("chord", [chord_of(name) for name in ("Dm", "A7", "Bb")])
def test_an_effect_keeps_to_the_chord(sound, chord):
    notes = [note for place in (0, 0.99) for note in effects.notes_for(Cue(0, sound, place), chord)]
    names = {note.pitch % 12 for note in notes if note.voice.sustain}
    assert names
    assert names <= set(chord)


def test_a_flood_of_cues_is_thinned_to_those_in_time_with_the_music():
    thinner, step = effects.Thinner(), 0.125
    flood = [tick / 200 for tick in range(400)]
    heard = [now for now in flood if thinner.admits("lock", now, now % step)]
    assert heard == [step * count for count in range(16)]
    assert thinner.admits("lock", 3, late=0.1)  # A cue on its own always sounds.
