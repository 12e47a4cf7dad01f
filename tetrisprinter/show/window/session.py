"""What the window is doing, and what each control does to that. It draws nothing."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tetrisprinter import gallery
from tetrisprinter.errors import PrinterError, printable
from tetrisprinter.files import unused_name
from tetrisprinter.formats import save_plan
from tetrisprinter.formats.png import save_png
from tetrisprinter.show.audio.speaker import Speaker
from tetrisprinter.show.video import VideoOptions
from tetrisprinter.show.window.loader import Loaded, Loader
from tetrisprinter.show.window.overlay import Message, Planning, Status
from tetrisprinter.show.window.playback import Playback, PrintPlayback
from tetrisprinter.show.window.recorder import Capture, Recorder, name_after
from tetrisprinter.source import Options

_SAVED_SIDE = 512  # A saved picture is scaled up to about this, by a whole factor.
_PATIENCE = 0.25  # A file that is ready sooner shows no planning panel.
_WORTH_WAITING = 5.0  # Seconds.
_ERROR_COLOR = (252, 160, 140)


@dataclass(frozen=True)
class Settings:
    options: Options = field(default_factory=Options)
    duration: float = 30.0
    video: VideoOptions = field(default_factory=VideoOptions)
    capture: Capture | None = None


class Session:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.playback = Playback()
        self.loader = Loader(settings.options, settings.duration)
        self.recorder = Recorder(settings.video)
        self.speaker = Speaker(settings.video.mute)
        self.running, self.xray, self.help = True, False, False
        self.message: Message | None = None
        self._now = self._message_ends = self._waited = 0.0
        self._bundled_index = -1
        self._argument: Path | None = None  # The command line's file, until it prints.
        self._exit_after_video = self._quitting = False

    def open_argument(self, path: Path) -> None:
        """Print the command line's file. Its failure ends the program, as its video does."""
        self.open([path])
        self._argument, self._exit_after_video = path, bool(self.settings.capture)

    def open(self, paths: Sequence[Path]) -> None:
        self._argument, self.message, self.help, self._waited = None, None, False, 0.0
        self.loader.load(paths)

    def update(self, seconds: float, held: bool = False) -> None:
        """Let time pass. While the viewer holds the bar, the print stands still."""
        self._now += seconds
        if self._now >= self._message_ends:
            self.message = None
        self.speaker.play(self.playback.advance(0 if held else seconds), self._now)
        self._waited = self._waited + seconds if self.loader.loading and self.loader.urgent else 0
        self._poll_loader()
        self._poll_recorder()
        idle = self.playback.over and not self.loader.loading and not self.recorder.busy
        if (self._exit_after_video and idle) or (self._quitting and not self.recorder.task):
            self.running = False

    def status(self) -> Status:
        playback, loading, recording = self.playback, self.loader.loading, self.recorder.task
        flags = {
            "Paused": playback.paused,
            playback.speed_name: playback.speed != 1,
            "X-ray": self.xray,
            "Muted": self.speaker.muted,
            f"{self.loader.files_left} to come": loading and not self.loader.urgent,
        }
        if recording:
            flags[f"● Recording {100 * recording.done // max(1, recording.total)}%"] = True
        planning = None
        if loading and self._waited > _PATIENCE:
            task = loading.task
            planning = Planning(loading.path.name, loading.sprite, task.done, task.total)
        share = playback.share_played if isinstance(playback, PrintPlayback) else None
        shown = tuple(flag for flag, on in flags.items() if on)
        return Status(share, shown, self.message, planning, self.help)

    def close(self) -> None:
        self._exit_after_video = False  # Leaving early is a choice, and no failure.
        self.playback.close()
        self.recorder.stop()
        self.loader.close()
        self._poll_recorder()

    def say(self, message: Message) -> None:
        """Show a message for as long as it takes to read."""
        self.message = message
        self._message_ends = self._now + min(12, 2 + len(message.text + message.subject) / 14)

    def complain(self, error: PrinterError) -> None:
        print(f"tetrisprinter: {error}", file=sys.stderr, flush=True)
        name = "" if error.file is None else Path(str(error.file)).name or str(error.file)
        text = f"{error.cause}; {error.remedy}."
        self.say(Message(text[0].upper() + text[1:], name, _ERROR_COLOR))

    def play(self, playback: Playback) -> None:
        self.playback.close()
        self.speaker.hush()
        self.playback = playback

    # The controls. keys.py names them.

    def pause(self) -> None:
        self.playback.paused = not self.playback.paused

    def faster(self) -> None:
        self.playback.change_speed(1)

    def slower(self) -> None:
        self.playback.change_speed(-1)

    def step_on(self) -> None:
        self._print().step(1)

    def step_back(self) -> None:
        self._print().step(-1)

    def restart(self) -> None:
        self.speaker.hush()
        self.playback.restart()

    def skip_to_end(self) -> None:
        self._print().skip_to_end()

    def next_sprite(self) -> None:
        self._bundled_index += 1
        self.open([gallery.source_of(self._bundled_index, self.settings.options)])

    def demo(self, player: str = "", seed: int | None = None, pieces: int | None = None) -> None:
        """Start the demo. During it, pass to the other player."""
        from tetrisprinter.demo import PLAYERS  # Its tables would slow the start of a print.
        from tetrisprinter.show.window.demo import DemoPlayback

        players = list(PLAYERS)
        if isinstance(self.playback, DemoPlayback):
            players.remove(self.playback.player)
        self.loader.cancel()
        self.play(DemoPlayback(player or players[0], seed, pieces))

    def toggle_xray(self) -> None:
        self.xray = not self.xray

    def toggle_mute(self) -> None:
        self.speaker.toggle()

    def toggle_help(self) -> None:
        self.help = not self.help

    def save(self) -> None:
        playback = self._print()
        plan, pixels = playback.timeline.plan, playback.stage.picture
        assert pixels
        picture = unused_name(name_after(self.loaded.path, ".png"))
        save_png(pixels, picture, max(1, _SAVED_SIDE // max(len(pixels), len(pixels[0]))))
        plan_file = unused_name(name_after(self.loaded.path, ".json"))
        save_plan(plan, plan_file)
        self._tell_saved(picture, plan_file)

    def record_mp4(self) -> None:
        self._record(".mp4")

    def record_gif(self) -> None:
        self._record(".gif")

    def dismiss(self) -> bool:
        """Put away the help, or else the planning, or else the message. False if there is none."""
        if self.help:
            self.help = False
        elif self.loader.loading:
            self.say(Message("Cancelled.", self.loader.loading.path.name))
            self.loader.cancel()
        elif self.message:
            self.message = None
        else:
            return False
        return True

    def quit(self) -> None:
        """Leave now, unless a moment's wait saves a video. Asked twice, leave anyway."""
        task = self.recorder.task
        if task and task.seconds_left < _WORTH_WAITING and not self._quitting:
            self._quitting = True
            self.say(Message("Closing as soon as the video is saved."))
        else:
            self.running = False

    def _print(self) -> PrintPlayback:
        if not isinstance(self.playback, PrintPlayback):
            raise PrinterError("that key works on a print", "drop an image, or press N")
        return self.playback

    def _record(self, suffix: str) -> None:
        self._print()
        loaded = self.loaded
        self.recorder.add(loaded, Capture(name_after(loaded.path, suffix)))
        self.say(Message("Recording from the start, in the background."))

    def _poll_loader(self) -> None:
        try:
            loaded = self.loader.poll(self.playback.over)
        except PrinterError as error:
            if self._argument:
                raise
            self.complain(error)
            return
        if loaded:
            self._argument = None
            self._start(loaded)

    def _start(self, loaded: Loaded) -> None:
        self.loaded: Loaded = loaded
        self.play(PrintPlayback(loaded.timeline))
        if loaded.notes:
            notes = ", ".join(loaded.notes)
            print(printable(f"{loaded.path}: {notes}"), file=sys.stderr, flush=True)
            self.say(Message(notes, loaded.path.name))
        if self.settings.capture:
            self.recorder.add(loaded, self.settings.capture)

    def _poll_recorder(self) -> None:
        try:
            if video := self.recorder.poll():
                self._tell_saved(video)
        except PrinterError as error:
            if self._exit_after_video:
                raise
            self.complain(error)

    def _tell_saved(self, *paths: Path) -> None:
        for path in paths:
            print(printable(str(path)), flush=True)
        names = " and ".join(path.name for path in paths)
        self.say(Message(f"Saved in {paths[0].absolute().parent}", names))
