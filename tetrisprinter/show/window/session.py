"""What the window is doing: prints come from the loader to the shelf, and go to the recorder."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle

from tetrisprinter import console, gallery
from tetrisprinter.errors import PrinterError
from tetrisprinter.options import Options
from tetrisprinter.show.audio.speaker import Speaker
from tetrisprinter.show.window.errand import Errand
from tetrisprinter.show.window.loader import Loader, Request
from tetrisprinter.show.window.notices import Message, Notices, without_flags
from tetrisprinter.show.window.playback import Playback
from tetrisprinter.show.window.recorder import Order, Recorder
from tetrisprinter.show.window.settings import Settings
from tetrisprinter.show.window.shelf import Kept, Shelf
from tetrisprinter.source import Source

_PATIENCE = 0.25  # A print that is ready sooner shows no planning box.


class Session:
    """It draws nothing, and knows no keys."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.playback = Playback()
        self.shelf, self.notices, self.errand = Shelf(), Notices(), Errand()
        self.loader, self.recorder = Loader(settings.video), Recorder()
        self.speaker = Speaker(settings.video.mute, settings.video.music)
        self.running, self.leaving = True, False  # One who is leaving waits only for videos.
        self.seconds_open = 0.0
        self._awaited_since: float | None = None  # If the next print is to be shown at once.
        self._bundled = cycle([gallery.BundledSprite(path) for path in gallery.sprites()])

    @property
    def on_screen(self) -> Kept | None:
        """The print that is playing. The demo and the empty well are none."""
        kept = self.shelf.at(0)
        return kept if kept and kept.playback is self.playback else None

    @property
    def awaited(self) -> Request | None:
        """The request that will take the screen as soon as it is planned."""
        return self.loader.current if self._awaited_since is not None else None

    @property
    def kept_waiting(self) -> bool:
        since = self._awaited_since
        return bool(self.awaited) and since is not None and self.seconds_open - since > _PATIENCE

    @property
    def videos_to_come(self) -> int:
        return len(self.recorder.recordings) + self.loader.orders

    def run_errand(self, sources: Sequence[Source]) -> None:
        self.errand = Errand(sources, capture=bool(self.settings.capture))
        self.open(sources)

    def open(self, sources: Sequence[Source], options: Options | None = None) -> None:
        """Give up on any earlier sources. The first of these prints at once, the rest in turn."""
        self.notices.dismiss()
        self.cancel_planning()
        self.loader.add(self._request(s, options or self.settings.options) for s in sources)
        self._await_next()

    def reopen(self, source: Source, options: Options) -> None:
        """Print this from its start, ahead of any others, and from the shelf if it is there."""
        self.notices.dismiss()
        if kept := self.shelf.find(source, options):
            self.show(kept)
            kept.playback.restart()
        else:
            self.loader.put_first(self._request(source, options))
            self._await_next()

    def next_sprite(self) -> None:
        self.reopen(next(self._bundled), self.settings.options)

    def cancel_planning(self) -> None:
        for request in self.loader.cancel():
            self._give_up(request)

    def turn(self, steps: int) -> None:
        """Go back or on along the shelf. Either way leads from the demo to the last print."""
        if kept := self.shelf.at(steps if self.on_screen else 0):
            self.show(kept)
        elif steps > 0 and self.loader.current:
            self._await_next()

    def show(self, kept: Kept) -> None:
        if not kept.seen:
            self._introduce(kept)
        self.shelf.turn_to(kept)
        self.play(kept.playback)

    def play(self, playback: Playback) -> None:
        """Planning goes on behind it, and that print then waits on the shelf."""
        self.playback.close()
        self.speaker.hush()
        self.playback, self._awaited_since = playback, None

    def update(self, seconds: float, held: bool = False) -> None:
        """Let time pass. While a panel is open or the bar is `held`, the print stands still."""
        self.seconds_open += seconds
        self.notices.update(seconds)
        self._advance(0 if held else seconds, held)
        self._take_print()
        self._take_videos()
        if self.playback.over and not held:
            self._go_on()
        one_is_ready = any(not kept.seen for kept in self.shelf.prints[-1:])
        if self.leaving or self._awaited_since is not None or not one_is_ready:
            self.loader.start_next()  # Of several files, one is planned ahead.
        if self.leaving and not self.videos_to_come:
            self.running = False

    def close(self) -> None:
        """Stop all work, and say which videos that leaves unwritten."""
        self.playback.close()
        self.cancel_planning()
        self.recorder.close()
        self._take_videos()
        self.loader.close()

    @contextmanager
    def complaining(self) -> Iterator[None]:
        try:
            yield
        except PrinterError as error:
            self.notices.complain(error)

    def _request(self, source: Source, options: Options) -> Request:
        capture = self.settings.capture
        return Request(source, options, [Order(capture, self.settings.video)] if capture else [])

    def _await_next(self) -> None:
        self.loader.start_next()
        self._awaited_since = self.seconds_open

    def _advance(self, seconds: float, held: bool) -> None:
        try:
            self.speaker.play(self.playback.advance(seconds), self.seconds_open)
        except PrinterError as error:  # The demo's player has failed.
            self.notices.complain(error)
            self.play(Playback())
        if kept := self.on_screen:
            playback = kept.playback
            in_step = playback.speed == 1 and not (held or playback.paused or playback.over)
            self.speaker.follow(playback.timeline, playback.time, in_step)
        else:
            self.speaker.follow(None, 0, False)

    def _take_print(self) -> None:
        if not (finished := self.loader.take_finished()):
            return
        (source, _, orders), task = finished
        try:
            kept = task.result()
        except PrinterError as error:
            self._fail(source, error)
            self.running &= not (self.errand.hopeless and not self.shelf.prints)
            return
        self.shelf.prints.append(kept)
        self.errand.printed(source)
        console.tell_notes(source.label, kept.notes)
        for order in orders:
            self.recorder.add(source, kept.plan, order)
        if self._awaited_since is not None:
            self.show(kept)

    def _take_videos(self) -> None:
        for source, order, task in self.recorder.take_finished():
            asked_for = order.destination is self.settings.capture
            try:
                self.notices.tell_saved(task.result())
            except PrinterError as error:
                self.notices.complain(error.about(order.destination.wanted(source)))
                if asked_for:
                    self.errand.failed(source)
            else:
                if asked_for:
                    self.errand.recorded(source)

    def _go_on(self) -> None:
        """The print has ended, so the next of several files has its turn."""
        following = self.shelf.at(1)
        if following and not following.seen:
            self.show(following)
        elif not following and self.loader.requests and self._awaited_since is None:
            self._await_next()
        elif self.errand.ends_program and not self.loader.requests and not self.videos_to_come:
            self.running = False

    def _introduce(self, kept: Kept) -> None:
        sentences = [f"{without_flags(kept.notes)}. Press A to adjust."] if kept.notes else []
        if kept.frames_left_out:
            sentences.append(f"Press L to print all {kept.frames_left_out + 1}, animated.")
        message = self.notices.message
        if sentences and not (message and message.is_error):
            self.notices.say(Message(" ".join(sentences), kept.source.title))

    def _give_up(self, request: Request) -> None:
        if request.orders:
            cause = "planning was stopped, so no video was written"
            self._fail(request.source, PrinterError(cause, "start it again"))

    def _fail(self, source: Source, error: PrinterError) -> None:
        self.notices.complain(error.about(source.label))
        self.errand.failed(source)
