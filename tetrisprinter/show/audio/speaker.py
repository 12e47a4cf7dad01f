"""Playing cues aloud. With no audio device it stays silent."""

from collections.abc import Iterable
from contextlib import suppress

import pygame

from tetrisprinter.quiet import quiet_stderr
from tetrisprinter.show.audio.sounds import RATE, Thinner, synthesize, voice_of
from tetrisprinter.show.timeline import Timeline
from tetrisprinter.show.timeline.scene import Cue


class Speaker:
    def __init__(self, muted: bool, music: bool = True) -> None:
        self.muted, self.music = True, music
        self._thinner = Thinner()
        self._sounds: dict[tuple[str, int], pygame.mixer.Sound] = {}
        if not muted:
            self.toggle()

    def toggle(self) -> None:
        """Mute or unmute. The device is opened only when sound is first wanted."""
        self.muted = not self.muted
        if self.muted:
            self.hush()
        elif not pygame.mixer.get_init():
            with suppress(pygame.error), quiet_stderr():
                pygame.mixer.init(RATE, -16, channels=1, buffer=512, allowedchanges=0)

    def hush(self) -> None:
        if pygame.mixer.get_init():
            pygame.mixer.stop()

    def follow(self, timeline: Timeline | None, time: float, playing: bool) -> None:
        """Keep the music in step with `time` of the show. Call it every frame."""

    def play(self, cues: Iterable[Cue], now: float) -> None:
        """Play what is left of `cues` after thinning them by the listener's clock, `now`."""
        if self.muted or not pygame.mixer.get_init():
            return
        for cue in cues:
            if self._thinner.admits(cue.sound, now):
                voice = voice_of(cue)
                if voice not in self._sounds:
                    self._sounds[voice] = pygame.mixer.Sound(buffer=synthesize(*voice).tobytes())
                self._sounds[voice].play()
