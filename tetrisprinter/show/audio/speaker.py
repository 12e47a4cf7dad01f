"""Playing the music and the effects aloud. With no audio device it stays silent."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pygame
from pygame.mixer import Channel, Sound

from tetrisprinter.show.audio.effects import NO_MUSIC, UNDER_MUSIC, Notes, Thinner, notes_for
from tetrisprinter.show.audio.score import Score
from tetrisprinter.show.audio.voices import RATE, Wave, render, to_samples
from tetrisprinter.show.timeline import Timeline
from tetrisprinter.show.timeline.scene import Cue
from tetrisprinter.system.console import quiet_stderr

_BUFFER = 1024  # Samples.
_CHUNK = 8 * _BUFFER  # Of music: long enough to outlast a slow frame, and quick to make.
_SLACK = 0.08  # Seconds by which music and picture may part before the music jumps.
_FADE_IN = 240  # Samples, after a jump into the middle of a note.
_MUSIC_CHANNEL, _FANFARE_CHANNEL = 0, 1

# The last chunks of music. If the mixer held the only reference to one, it would free it inside its
# own callback, which crashes pygame-ce.
_recent_chunks: deque[Sound] = deque(maxlen=4)


class Speaker:
    def __init__(self, muted: bool, music: bool = True) -> None:
        self.muted, self.music = True, music
        self._thinner = Thinner()
        self._sounds: dict[Notes, Sound] = {}
        self._stream: _Stream | None = None
        self._followed: float | None = None
        if not muted:
            self.toggle()

    def toggle(self) -> None:
        """Mute or unmute. The device is opened only when sound is first wanted."""
        self.muted = not self.muted
        if self.muted:
            self.hush()
        else:
            with suppress(pygame.error), quiet_stderr():
                pygame.mixer.init(RATE, -16, channels=1, buffer=_BUFFER, allowedchanges=0)
                pygame.mixer.set_reserved(2)

    def hush(self) -> None:
        self._stop_music()
        if pygame.mixer.get_init():
            pygame.mixer.stop()

    def follow(self, timeline: Timeline | None, time: float, playing: bool) -> None:
        """Keep the music in step with `time` of the show. Call it every frame."""
        if not (timeline and playing and self.music and self._audible):
            self._stop_music()
        elif self._stream and self._stream.timeline is timeline and self._stream.is_near(time):
            self._stream.feed()
        elif time < timeline.length and time != self._followed:  # A still show has no music.
            Channel(_FANFARE_CHANNEL).stop()
            self._stream = _Stream(timeline, time)
        else:
            self._stop_music()
        self._followed = time

    def play(self, cues: Iterable[Cue], now: float) -> None:
        """Play what is left of `cues` after thinning them by the listener's clock, `now`."""
        if not self._audible:
            return
        for cue in cues:
            chord, late = self._stream.score.moment(cue.time) if self._stream else NO_MUSIC
            if not self._thinner.admits(cue.sound, now, late):
                continue
            if cue.sound != "finish":
                self._sound(notes_for(cue, chord)).play()
            elif not self._stream:  # The music has its own finale.
                Channel(_FANFARE_CHANNEL).play(self._sound(notes_for(cue, chord)))

    @property
    def _audible(self) -> bool:
        return not self.muted and bool(pygame.mixer.get_init())

    def _sound(self, notes: Notes) -> Sound:
        if notes not in self._sounds:
            count = round(max(note.end for note in notes) * RATE)
            self._sounds[notes] = _to_sound(render(notes, 0, count))
        self._sounds[notes].set_volume(UNDER_MUSIC if self._stream else 1)
        return self._sounds[notes]

    def _stop_music(self) -> None:
        if self._stream and pygame.mixer.get_init():
            # Stopping a channel starts the sound in its queue, so that is stopped in its turn.
            Channel(_MUSIC_CHANNEL).stop()
            Channel(_MUSIC_CHANNEL).stop()
        self._stream = None


class _Stream:
    """A timeline's music from some time on: one chunk plays, and the next waits in the queue."""

    def __init__(self, timeline: Timeline, time: float) -> None:
        self.timeline, self.score = timeline, Score(timeline)
        self._channel = Channel(_MUSIC_CHANNEL)
        self._next = round(time * RATE)  # The first sample that has not been made.
        wave = self._chunk()
        wave[:_FADE_IN] *= np.linspace(0, 1, _FADE_IN)
        self._channel.play(_kept(wave))

    def is_near(self, time: float) -> bool:
        """Whether `time` falls in the chunk that is playing."""
        end = self._next - (_CHUNK if self._channel.get_queue() else 0)
        near = (end - _CHUNK) / RATE - _SLACK <= time <= end / RATE + _SLACK
        return near and self._channel.get_busy()

    def feed(self) -> None:
        if not self._channel.get_queue():
            self._channel.queue(_kept(self._chunk()))

    def _chunk(self) -> Wave:
        self._next += _CHUNK
        return self.score.wave(self._next - _CHUNK, _CHUNK)


def _kept(wave: Wave) -> Sound:
    _recent_chunks.append(_to_sound(wave))
    return _recent_chunks[-1]


def _to_sound(wave: Wave) -> Sound:
    return Sound(buffer=to_samples(wave).tobytes())
