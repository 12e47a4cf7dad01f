"""What the window is doing: prints come from the loader to the shelf, and go to the recorder."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tetrisprinter.printing.options import Options
from tetrisprinter.printing.outputs import Destination
from tetrisprinter.printing.sources import Source
from tetrisprinter.show.audio.speaker import Speaker
from tetrisprinter.show.video import VideoOptions
from tetrisprinter.system import console
from tetrisprinter.system.errors import PrinterError, Unreadable
from tetrisprinter.window.input.watch import Watch
from tetrisprinter.window.jobs.loader import Loader, PrintRequest
from tetrisprinter.window.jobs.recorder import Recorder, VideoChoices, VideoRequest
from tetrisprinter.window.jobs.tasks import Task
from tetrisprinter.window.loop import Loop
from tetrisprinter.window.notices import Notices
from tetrisprinter.window.playback import Opening, Playback, PrintPlayback
from tetrisprinter.window.shelf import Entry, Shelf, ShelvedPrint
from tetrisprinter.window.store import Store


@dataclass(frozen=True)
class Settings:
    """With a `capture`, each print is recorded there."""

    options: Options = field(default_factory=Options)
    video: VideoOptions = field(default_factory=VideoOptions)
    capture: Destination | None = None


class ExitStatus:
    """Each source on the command line must be printed, and with a `capture` recorded too."""

    def __init__(self, sources: Sequence[Source] = (), capture: Destination | None = None) -> None:
        self._asked, self._owed = len(sources), set(sources)
        self._capture, self.failures = capture, 0

    @property
    def all_failed(self) -> bool:
        return 0 < self._asked == self.failures

    @property
    def capture_is_over(self) -> bool:
        return bool(self._capture and self._asked and not self._owed)

    def count(self, source: Source, video: Destination | None, failed: bool = False) -> None:
        """Take note of a print, or of a video that went to some destination."""
        if source in self._owed and video is self._capture:
            self._owed.remove(source)
            self.failures += failed


class Session:
    """It owns what is on the screen, and passes prints between its parts. It knows no keys."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.store = settings, Store()
        self.choices = VideoChoices(settings.video, self.store)
        self.playback, self.xray = Playback(), settings.video.xray
        self.loader, self.recorder = Loader(settings.video, self.store), Recorder()
        self.shelf, self.loop = Shelf(self.store, self.loader.recall), Loop(settings.options)
        self.notices, self.status = Notices(), ExitStatus()
        self.speaker = Speaker(settings.video.mute, settings.video.music)
        self.running, self.leaving = True, False  # While leaving, it waits only for videos.
        self.seconds_open = 0.0

    @property
    def on_screen(self) -> ShelvedPrint | None:
        """The print that is playing. The demo and the empty well are none."""
        shelved = self.shelf.at(0)
        if isinstance(shelved, ShelvedPrint) and shelved.playback is self.playback:
            return shelved
        return None

    @property
    def videos_to_come(self) -> int:
        return len(self.recorder.recordings) + sum(len(r.videos) for r in self.loader.requests)

    def printing(self) -> ShelvedPrint:
        if self.on_screen:
            return self.on_screen
        if isinstance(self.playback, Opening):
            raise PrinterError("that needs the whole plan", "wait for it, as it is being made")
        raise PrinterError("that works on a print", "drop an image, or press N")

    def playing(self) -> PrintPlayback:
        """That of a print, or of its opening."""
        return (
            self.playback if isinstance(self.playback, PrintPlayback) else self.printing().playback
        )

    def open_arguments(self, sources: Sequence[Source]) -> None:
        self.status = ExitStatus(sources, self.settings.capture)
        self.open(sources)

    def open(self, sources: Sequence[Source], options: Options | None = None) -> None:
        """Give up on any earlier sources. The first of these prints at once, the rest in turn."""
        options = options or self.settings.options
        self.notices.dismiss()
        self.cancel_planning()
        self.loop.add(sources, options)
        self.loader.requests += (self._request(source, options) for source in sources)
        self._await_next()

    def reopen(self, source: Source, options: Options) -> None:
        """Print this from its start, ahead of any others, and from the shelf if it is there."""
        self.notices.dismiss()
        self.loop.adjust(source, options)
        if shelved := self.shelf.find(source, options):
            self.show(shelved)
            self.restart()
        else:
            self.loader.put_first(self._request(source, options))
            self._await_next()

    def next_sprite(self) -> None:
        self.reopen(*self.loop.next_sample())

    def cancel_planning(self) -> None:
        for request in self.loader.cancel():
            if request.videos:
                cause = "planning was stopped, so no video was written"
                self._fail(request.source, PrinterError(cause, "start it again"))

    def record(self, suffix: str) -> None:
        """Record the print that is being planned, or else the one on the screen."""
        source = (self.loader.awaited or self.printing()).source
        video = self.choices.request(source, suffix)
        video.destination.check(source)
        if self.loader.awaited:
            self.loader.awaited.videos.append(video)
            news = "It will be recorded as soon as it is planned."
        else:
            self.recorder.add(source, self.printing().plan, video)
            news = "Recording from the start. Esc cancels."
        warning = video.options.warning(suffix)
        self.notices.say(f"{news} Mind that {warning}." if warning else news)

    def neighbor(self, steps: int) -> Entry | None:
        """Along the shelf. Either way leads from the demo to the last print."""
        if self.on_screen or self.shelf.recalling:
            return self.shelf.at(steps)
        return None if steps > 0 and isinstance(self.playback, Opening) else self.shelf.at(0)

    def turn(self, steps: int) -> None:
        entry = self.neighbor(steps)
        if isinstance(entry, Path):
            self.shelf.turn_to(entry)
            self.loader.waited = None
        elif entry:
            self.show(entry)
        elif steps > 0 and self.loader.task:
            self._await_next()

    def show(self, shelved: ShelvedPrint) -> None:
        if shelved.seen:  # Going back shows a print as it was, whatever became of its file.
            shelved.watch.catch_up()
        elif shelved.in_loop:
            shelved.playback.explains = not self.loop.has_explained
            self.loop.has_explained |= bool(shelved.playback.timeline.slow_motion)
        else:
            self.notices.introduce(shelved.source.title, shelved.notes, shelved.frames)
        shelved.seen = True
        self.shelf.turn_to(shelved)
        self.play(shelved.playback)

    def forget(self, shelved: ShelvedPrint | None) -> None:
        """Forget a print, or with None all of them."""
        self.play(Playback())
        self.shelf.forget(shelved) if shelved else self.shelf.forget_all()
        self.turn(0)

    def toggle_loop(self) -> None:
        self.loop.on = not self.loop.on
        if self.loop.on:
            self.notices.say("Looping. The mouse brings the controls back, and Esc stops it.")
            return
        self.notices.say("The loop has stopped.")
        self.cancel_planning()
        for shelved in self.shelf.unseen:
            if shelved.in_loop:
                self.shelf.remove(shelved)

    def play(self, playback: Playback) -> None:
        """Planning goes on behind it, and that print then waits on the shelf."""
        self.shelf.stop_recalling()
        self.playback.close()
        self.speaker.hush()
        self.playback, self.loader.waited = playback, None

    def restart(self) -> None:
        self.speaker.hush()
        self.playback.restart()

    def update(self, seconds: float, held: bool = False) -> None:
        """Let time pass. While a panel is open or the bar is `held`, the print stands still."""
        self.seconds_open += seconds
        self.notices.update(seconds)
        try:
            self.speaker.play(self.playback.advance(0 if held else seconds), self.seconds_open)
        except PrinterError as error:  # The demo's player has failed.
            self.notices.complain(error)
            self.play(Playback())
        self.playback.lead_music(self.speaker, held)
        if finished := self.loader.take_finished(seconds):
            self._take_print(*finished)
        self._follow_opening()
        with self.notices.complaining():
            if recalled := self.shelf.take_recalled():
                self.show(recalled)
        self._take_videos()
        self._follow_file(seconds)
        wants_more = self.loop.on and not (
            self.loader.requests or self.shelf.unseen or self.leaving
        )
        if wants_more and (turn := self.loop.next()):
            self.loader.requests.append(self._request(*turn))
        if self.playback.over and not held and not self.shelf.recalling:
            self._go_on()
        one_is_ready = any(self.shelf.prints[-1] is shelved for shelved in self.shelf.unseen)
        if self.leaving or self.loader.waited is not None or not one_is_ready:
            self.loader.start_next()  # Of several files, one is planned ahead.
        if self.leaving and not self.videos_to_come:
            self.stop()

    def stop(self) -> None:
        self.running = False

    def close(self) -> None:
        """Stop all work, and say which videos that leaves unwritten."""
        self.play(Playback())
        self.cancel_planning()
        self.recorder.close()
        self._take_videos()
        self.loader.close()

    def _await_next(self) -> None:
        self.shelf.stop_recalling()
        self.loader.await_next()

    def _request(self, source: Source, options: Options) -> PrintRequest:
        capture = self.settings.capture
        videos = (
            [VideoRequest(capture, self.settings.video)] if capture and not self.loop.on else []
        )
        return PrintRequest(source, options, videos, Watch(source), self.loop.on)

    def _take_print(self, request: PrintRequest, task: Task[ShelvedPrint]) -> None:
        try:
            shelved = task.result()
        except PrinterError as error:
            half_written = request.replaces and isinstance(error, Unreadable)
            if request.in_loop:
                console.complain(error)
                self.loop.pass_over(request.source, request.watch.stamp)
            elif not half_written or any(
                v.destination is not self.settings.capture for v in request.videos
            ):
                self._fail(request.source, error)
            self.running &= not (self.status.all_failed and not self.shelf.loaded)
            return
        self.shelf.prints.append(shelved)
        self.status.count(request.source, None)
        console.tell_notes(request.source.label, shelved.notes)
        for video in request.videos:
            self.recorder.add(request.source, shelved.plan, video)
        if request.opening and request.opening is self.playback:
            shelved.playback.carry_on_from(request.opening)
        if self.loader.waited is not None:
            self.show(shelved)
        if request.replaces and request.replaces.playback is not self.playback:
            with self.notices.complaining():
                self.shelf.forget(request.replaces)

    def _follow_opening(self) -> None:
        """Play the settled moves of the awaited print. If it is given up, go back to the last."""
        request, waited = self.loader.awaited, self.loader.waited
        if request and request.opening and request.opening is not self.playback:
            self.play(request.opening)
            self.loader.waited = waited
        elif isinstance(self.playback, Opening) and not self.loader.requests:
            last = self.shelf.at(0)
            self.play(last.playback if isinstance(last, ShelvedPrint) else Playback())

    def _follow_file(self, seconds: float) -> None:
        """Print a file again, with the same choices, when it is saved again."""
        subject = self.loader.awaited or self.on_screen
        if subject and subject.watch.changed(seconds):
            request = self._request(subject.source, subject.options)
            request.replaces = subject if isinstance(subject, ShelvedPrint) else subject.replaces
            self.loader.put_first(request)
            self._await_next()

    def _take_videos(self) -> None:
        for source, (destination, _), task in self.recorder.take_finished():
            try:
                self.notices.tell_saved(task.result())
                self.status.count(source, destination)
            except PrinterError as error:
                self.notices.complain(error.about(destination.wanted(source)))
                self.status.count(source, destination, failed=True)

    def _go_on(self) -> None:
        """The print has ended, so the next of several files has its turn."""
        following = self.shelf.at(1)
        waiting = [shelved for shelved in self.shelf.unseen if self.loop.on or shelved is following]
        if waiting:
            self.show(waiting[0])
        elif (
            (self.loop.on or not following) and self.loader.requests and self.loader.waited is None
        ):
            self._await_next()
        elif self.status.capture_is_over and not self.loader.requests and not self.videos_to_come:
            self.stop()

    def _fail(self, source: Source, error: PrinterError) -> None:
        self.notices.complain(error.about(source.label))
        self.status.count(source, self.settings.capture, failed=True)
