import weakref
from typing import ClassVar

import numpy as np
import pygame
import pytest
from showing import heart_plan

from tetrisprinter.show.audio import speaker as module
from tetrisprinter.show.audio.score import Score
from tetrisprinter.show.audio.speaker import Speaker
from tetrisprinter.show.audio.voices import RATE, to_samples
from tetrisprinter.show.timeline import Timeline
from tetrisprinter.show.timeline.scene import Cue

FRAME = RATE // 60


class SteppedChannel:
    """A mixer's channel that plays only when it is told to, so that no test waits on a clock."""

    sounds: ClassVar = {}

    def __init__(self, number):
        self._sounds = self.sounds.setdefault(number, [])

    def play(self, sound):
        self._sounds.clear()
        self.queue(sound)

    def queue(self, sound):
        self._sounds[1:] = [list(np.frombuffer(sound.get_raw(), np.int16))]

    def stop(self):
        del self._sounds[:1]

    def get_busy(self):
        return bool(self._sounds)

    def get_queue(self):
        return self._sounds[1:]

    def take(self, count):
        if not self._sounds:
            return [0] * count
        heard = self._sounds[0][:count]
        del self._sounds[0][:count]
        if not self._sounds[0]:
            self.stop()
        return heard if len(heard) == count else heard + self.take(count - len(heard))


@pytest.fixture
def timeline():
    return Timeline(heart_plan(), "", 30)


@pytest.fixture
def speaker():
    yield Speaker(muted=False)
    pygame.mixer.quit()


@pytest.fixture
def listen(speaker, monkeypatch):
    monkeypatch.setattr(module, "Channel", SteppedChannel)
    SteppedChannel.sounds.clear()

    def listen(timeline, time, frames=40):
        heard = []
        for frame in range(frames):
            speaker.follow(timeline, time + frame / 60, playing=True)
            heard += SteppedChannel(0).take(FRAME)
        return np.array(heard)

    return listen


def is_music(heard, timeline, time):
    """Whether this is the music from `time`, with no gap, once it has faded in."""
    meant = to_samples(Score(timeline).wave(round(time * RATE), len(heard)))
    return abs(heard - meant.astype(int))[FRAME:].max() <= 1


def test_the_music_follows_the_show_through_seeks_and_new_prints(listen, timeline):
    for time in (0, 20, 3):
        assert is_music(listen(timeline, time), timeline, time)
    other = Timeline(heart_plan(), "", 5)
    assert is_music(listen(other, 3 + 40 / 60), other, 3 + 40 / 60)
    assert not listen(other, other.length).any()


@pytest.mark.parametrize("slip", [-0.15, 0.15])
def test_the_music_catches_up_with_a_small_seek(listen, timeline, slip):
    listen(timeline, 1, frames=30)
    heard = listen(timeline, 1.5 + slip)
    assert is_music(heard[20 * FRAME :], timeline, 1.5 + slip + 20 / 60)


def test_the_music_does_not_stutter_while_the_show_stands_still(listen, timeline):
    heard = np.concatenate([listen(timeline, 7, frames=1) for _ in range(40)])
    assert not heard[20 * FRAME :].any()


def test_the_fanfare_gives_way_to_the_musics_own_finale(listen, speaker, timeline):
    finish = Cue(timeline.end_of_play, "finish")
    speaker.play([finish], now=0)
    assert SteppedChannel(1).get_busy()
    listen(timeline, timeline.end_of_play, frames=1)
    speaker.play([finish], now=5)
    assert not SteppedChannel(1).get_busy()


@pytest.mark.parametrize(
    "stop",
    [
        lambda speaker, timeline: speaker.follow(timeline, 1, playing=False),
        lambda speaker, timeline: speaker.follow(None, 1, playing=True),
        lambda speaker, timeline: (
            setattr(speaker, "music", False),
            speaker.follow(timeline, 1, 1),
        ),
        lambda speaker, timeline: (speaker.toggle(), speaker.follow(timeline, 1, playing=True)),
        lambda speaker, timeline: speaker.hush(),
    ],
    ids=["paused", "no print", "no music", "muted", "hushed"],
)
def test_the_real_mixer_stops_with_its_queue(speaker, timeline, stop):
    speaker.follow(timeline, 1, playing=True)
    speaker.follow(timeline, 1, playing=True)
    assert pygame.mixer.get_busy()
    stop(speaker, timeline)
    assert not pygame.mixer.get_busy()


def test_effects_play_without_music(speaker):
    speaker.play([Cue(0, "tetris")], now=0)
    assert pygame.mixer.get_busy()


@pytest.mark.parametrize(("muted", "driver"), [(True, "dummy"), (False, "none-such")])
def test_a_muted_speaker_or_a_missing_device_opens_nothing(muted, driver, timeline, monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    speaker = Speaker(muted)
    speaker.follow(timeline, 1, playing=True)
    speaker.play([Cue(1, "lock")], now=1)
    speaker.hush()
    assert not pygame.mixer.get_init()


def test_the_mixer_never_holds_the_only_reference_to_a_chunk(speaker, timeline, monkeypatch):
    handed = []

    class Forgetful(SteppedChannel):
        def queue(self, sound):
            handed.append(weakref.ref(sound))
            super().queue(sound)

    monkeypatch.setattr(module, "Channel", Forgetful)
    for time in (1, 1.01, 9, 9.01, 20):
        speaker.follow(timeline, time, playing=True)
        assert all(reference() for reference in handed[-2:])
    assert len(handed) == 5
