"""What the keys and the buttons do."""

from collections.abc import Sequence
from pathlib import Path

from tetrisprinter.errors import PrinterError
from tetrisprinter.formats import save_plan
from tetrisprinter.formats.png import save_png
from tetrisprinter.inputs import sources_of
from tetrisprinter.options import Options
from tetrisprinter.outputs import PICTURE, PLAN, Destination
from tetrisprinter.show.window import clipboard
from tetrisprinter.show.window.demo import PLAYERS, DemoPlayback
from tetrisprinter.show.window.intake import Intake
from tetrisprinter.show.window.keys import ESCAPE, HELP, Control
from tetrisprinter.show.window.notices import Message
from tetrisprinter.show.window.panels import Panel
from tetrisprinter.show.window.panels.adjust import AdjustPanel
from tetrisprinter.show.window.panels.help import HelpPanel
from tetrisprinter.show.window.panels.leaving import LeavingPanel
from tetrisprinter.show.window.panels.video import VideoPanel
from tetrisprinter.show.window.panels.words import WordsPanel
from tetrisprinter.show.window.screen import Screen
from tetrisprinter.show.window.session import Session
from tetrisprinter.show.window.shelf import Kept
from tetrisprinter.show.window.video_choices import VideoChoices
from tetrisprinter.source import Source

_SAVED_SIDE = 512  # A saved picture is scaled up to about this, by a whole factor.


class Actions:
    """Any of these may raise a PrinterError, which the window shows."""

    def __init__(self, session: Session, screen: Screen) -> None:
        self.session: Session = session
        self.screen: Screen = screen
        self.intake = Intake()
        self.choices, self.xray = VideoChoices(session.settings.video), session.settings.video.xray
        self._demo: DemoPlayback | None = None
        self._panel: Panel | None = None
        self._help: Panel | None = None
        self._question: Panel | None = None

    @property
    def panel(self) -> Panel | None:
        """The question about quitting lies over any other panel, which it leaves as it was."""
        return next((p for p in (self._question, self._help, self._panel) if p and p.is_open), None)

    @property
    def in_demo(self) -> bool:
        return self._demo is self.session.playback

    @property
    def caption(self) -> str:
        return PLAYERS[self._demo.player].habit if self._demo and self.in_demo else ""

    def obey(self, control: Control) -> None:
        """Do what a control does. Any but its own two puts the help away first."""
        if self._help and control not in (HELP, ESCAPE):
            self._help.close()
        control.action(self)

    def close(self) -> None:
        self._put_up(None)
        self.intake.close()

    # Getting a picture in.

    def open(self, sources: Sequence[Source]) -> None:
        self._put_up(None)
        self.session.open(sources)

    def open_dialog(self) -> None:
        self.intake.choose("Choose pictures to print", self._open_paths)

    def paste(self) -> None:
        """Words go into a field that is being typed in. Anything else prints."""
        text = clipboard.copied_text()
        if not (text and self.panel and self.panel.form.write(text)):
            self.intake.paste(text, self.session.settings.font, self.open)

    def type_words(self) -> None:
        self._put_up(WordsPanel(self.session, self.intake))

    def adjust(self) -> None:
        source, options = self._subject()
        if source.is_plan():
            cause = "a saved plan cannot be adjusted"
            raise PrinterError(cause, "open the picture that it was made from", source.label)
        self._put_up(AdjustPanel(self.session, source, options))

    def animate(self) -> None:
        source, options = self._subject()
        self.session.reopen(source, options.with_image(animate=True, frame=None))

    def demo(self, player: str = "", seed: int | None = None, pieces: int | None = None) -> None:
        """Start the demo. During it, pass to the other player."""
        playing = self._demo.player if self._demo and self.in_demo else None
        player = player or next(name for name in PLAYERS if name != playing)
        self._demo = DemoPlayback(player, seed, pieces)
        self.session.play(self._demo)
        habits = " ".join(PLAYERS[name].habit for name in PLAYERS)
        self.session.notices.say(Message(f"{habits} D changes the player.", "Ordinary Tetris"))

    # Getting files out.

    def set_up_video(self) -> None:
        source, _ = self._subject()
        self._put_up(VideoPanel(self.session, self.choices, source, self.record))

    def record(self, suffix: str) -> None:
        """Record the print that is being planned, or else the one on the screen."""
        session, (source, _) = self.session, self._subject()
        order = self.choices.order(source, suffix)
        order.destination.check(source)
        if session.awaited:
            session.awaited.orders.append(order)
            session.notices.say(Message("It will be recorded as soon as it is planned."))
        else:
            session.recorder.add(source, self.printing().plan, order)
            session.notices.say(Message("Recording from the start. Esc cancels."))

    def save(self) -> None:
        kept = self.printing()
        pixels = kept.playback.stage.picture
        assert pixels
        scale = max(1, _SAVED_SIDE // max(len(pixels), len(pixels[0])))
        picture, plan = Destination(PICTURE.suffixes[0]), Destination(PLAN.suffixes[0])
        self.session.notices.tell_saved(
            picture.save(kept.source, lambda path, _: save_png(pixels, path, scale)),
            plan.save(kept.source, lambda path, _: save_plan(kept.plan, path)),
        )

    # Watching.

    def printing(self) -> Kept:
        if not self.session.on_screen:
            raise PrinterError("that works on a print", "drop an image, or press N")
        return self.session.on_screen

    def pause(self) -> None:
        self.session.playback.paused = not self.session.playback.paused

    def restart(self) -> None:
        self.session.speaker.hush()
        self.session.playback.restart()

    def toggle_camera(self) -> None:
        playback = self.printing().playback
        playback.whole_well = not playback.whole_well

    def toggle_xray(self) -> None:
        self.xray = not self.xray

    def toggle_help(self) -> None:
        self.session.notices.dismiss()
        self._help = None if self._help and self._help.is_open else HelpPanel(self.obey)

    # Stopping.

    def escape(self) -> None:
        """Undo the one thing that is uppermost."""
        session, message = self.session, self.session.notices.message
        if self.panel:
            self.panel.close()
        elif session.leaving:
            session.leaving = False
            session.notices.dismiss()
        elif message and message.is_error:
            session.notices.dismiss()
        elif request := session.awaited:
            session.notices.say(Message("Cancelled.", request.source.title))
            session.cancel_planning()
        elif session.recorder.recordings:
            session.recorder.cancel()
        elif session.loader.requests:
            session.notices.say(Message("Cancelled the files that were to come."))
            session.cancel_planning()
        elif message:
            session.notices.dismiss()
        elif self.screen.full:
            self.screen.toggle_full()

    def quit(self) -> None:
        """Ask first if a video would be lost. Asked twice, leave anyway."""
        asked = self.session.leaving or (self._question and self._question.is_open)
        if self.session.videos_to_come and not asked:
            self._question = LeavingPanel(self.session)
        else:
            self.session.running = False

    def _subject(self) -> tuple[Source, Options]:
        subject = self.session.awaited or self.printing()
        return subject.source, subject.options

    def _open_paths(self, paths: list[Path]) -> None:
        self.open(list(sources_of(paths)))

    def _put_up(self, panel: Panel | None) -> None:
        for earlier in (self._panel, self._help):
            if earlier:
                earlier.close()
        self._panel = panel
        self.session.notices.dismiss()
