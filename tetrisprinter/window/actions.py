"""What the keys and the buttons do."""

from collections.abc import Callable, Sequence

from tetrisprinter.formats import save_plan
from tetrisprinter.formats.png import save_png
from tetrisprinter.printing.options import Options
from tetrisprinter.printing.outputs import PICTURE, PLAN, Destination, saved_file
from tetrisprinter.printing.sources import Source, sources_of
from tetrisprinter.sprite.reading.file_types import PICTURE_SUFFIXES
from tetrisprinter.system.errors import PrinterError
from tetrisprinter.window.demo import PLAYERS, DemoPlayback
from tetrisprinter.window.input import clipboard
from tetrisprinter.window.input.desktop import Desktop
from tetrisprinter.window.input.keys import Control
from tetrisprinter.window.panels import HelpPanel, Panel, PanelStack, Question
from tetrisprinter.window.panels.adjust import AdjustPanel
from tetrisprinter.window.panels.video import VideoPanel
from tetrisprinter.window.panels.words import WordsPanel
from tetrisprinter.window.screen import Screen
from tetrisprinter.window.session import Session
from tetrisprinter.window.ui.page import Action

_SAVED_SIDE = 512  # A saved picture is scaled up to about this, by a whole factor.


class Actions:
    """These change the state that they are given. Any may raise a PrinterError, which is shown."""

    def __init__(self, session: Session, screen: Screen, panels: PanelStack, desktop: Desktop):
        self.session, self.screen, self.panels, self.desktop = session, screen, panels, desktop

    def obey(self, control: Control) -> None:
        session, playback, top = self.session, self.session.playback, self.panels.top
        if isinstance(top, HelpPanel):  # Any key puts the help away. Its own keys do no more.
            top.close()
            if control in (Control.HELP, Control.ESCAPE):
                return
        actions: dict[Control, Callable[[], object]] = {
            Control.OPEN: self.open_dialog,
            Control.PASTE: self.paste,
            Control.TYPE: lambda: self._put_up(WordsPanel(session, self.desktop)),
            Control.SAMPLE: session.next_sprite,
            Control.ADJUST: self.adjust,
            Control.UNDO: top.undo if isinstance(top, AdjustPanel) else lambda: None,
            Control.ANIMATE: self.animate,
            Control.RECORD: lambda: self._put_up(VideoPanel(session, self._subject()[0])),
            Control.MP4: lambda: session.record(".mp4"),
            Control.GIF: lambda: session.record(".gif"),
            Control.SAVE: self.save,
            Control.EARLIER: lambda: session.turn(-1),
            Control.LATER: lambda: session.turn(1),
            Control.DEMO: self.demo,
            Control.LOOP: session.toggle_loop,
            Control.FORGET: self.forget,
            Control.HELP: lambda: self._put_up(HelpPanel(self.obey)),
            Control.PAUSE: lambda: _flip(playback, "paused"),
            Control.FASTER: lambda: playback.change_speed(1),
            Control.SLOWER: lambda: playback.change_speed(-1),
            Control.STEP_ON: lambda: session.playing().step(1),
            Control.STEP_BACK: lambda: session.playing().step(-1),
            Control.RESTART: session.restart,
            Control.SKIP: lambda: session.playing().skip_to_end(),
            Control.CAMERA: lambda: _flip(session.playing(), "whole_well"),
            Control.XRAY: lambda: _flip(session, "xray"),
            Control.MUTE: session.speaker.toggle,
            Control.FULL_SCREEN: self.screen.toggle_full,
            Control.ESCAPE: self.escape,
            Control.QUIT: self.quit,
        }
        actions[control]()

    def open(self, sources: Sequence[Source]) -> None:
        self.panels.close_all()
        self.session.open(sources)

    def open_dialog(self) -> None:
        suffixes = *PICTURE_SUFFIXES, ".json", ".txt"
        self.desktop.choose_files(
            "pictures and plans", suffixes, lambda paths: self.open(list(sources_of(paths)))
        )

    def paste(self) -> None:
        """Words go into a field that is being typed in. Anything else prints."""
        if (text := clipboard.copied_text()) and self.panels.field:
            self.panels.field.write(text)
        else:
            self.desktop.paste(text, self.open)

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
        playing = getattr(self.session.playback, "player", None)
        player = player or next(name for name in PLAYERS if name != playing)
        self.session.play(DemoPlayback(player, seed, pieces))
        habits = " ".join(PLAYERS[name].habit for name in PLAYERS)
        self.session.notices.say(f"{habits} D changes the player.", "Ordinary Tetris")

    def save(self) -> None:
        shelved = self.session.printing()
        pixels = shelved.playback.stage.picture
        assert pixels
        scale = max(1, _SAVED_SIDE // max(len(pixels), len(pixels[0])))
        picture, plan = Destination(PICTURE.suffixes[0]), Destination(PLAN.suffixes[0])
        self.session.notices.tell_saved(
            saved_file(picture.save(shelved.source, lambda path, _: save_png(pixels, path, scale))),
            saved_file(plan.save(shelved.source, lambda path, _: save_plan(shelved.plan, path))),
        )

    def forget(self) -> None:
        forget, shelved = self.session.forget, self.session.on_screen
        answers: dict[str, Action] = {"Keep": None}
        answers |= {"Forget this one": lambda: forget(shelved)} if shelved else {}
        answers |= {"Forget all": lambda: forget(None)}
        text = "The window remembers its prints. Your own files stay as they are."
        self._put_up(Question("FORGET PRINTS?", lambda: text, answers))

    def escape(self) -> None:
        """Undo the one thing that is uppermost."""
        session, notices = self.session, self.session.notices
        if self.panels.top:
            self.panels.top.close()
        elif session.leaving or notices.shows_error:
            session.leaving = False
            notices.dismiss()
        elif session.loop.on:
            session.toggle_loop()
        elif request := session.loader.awaited:
            notices.say("Cancelled.", request.source.title)
            session.cancel_planning()
        elif session.recorder.recordings:
            session.recorder.cancel()
        elif session.loader.requests:
            notices.say("Cancelled the files that were to come.")
            session.cancel_planning()
        elif notices.message:
            notices.dismiss()
        elif self.screen.full:
            self.screen.toggle_full()

    def quit(self) -> None:
        """Ask first if a video would be lost. Asked twice, leave anyway."""
        session, top = self.session, self.panels.top
        asking = isinstance(top, Question) and top.title == "QUIT?"
        if asking or session.leaving or not session.videos_to_come:
            session.stop()
            return

        def unsaved() -> str:
            count = session.videos_to_come
            videos = "A video is" if count == 1 else f"{count} videos are"
            return f"{videos} not saved yet." if count else "Every video is saved."

        def finish() -> None:
            session.leaving = True
            session.notices.say("Closing as soon as every video is saved. Esc stays.")

        answers = {"Finish, then quit": finish, "Quit now": session.stop, "Stay": None}
        self.panels.cover_with(Question("QUIT?", unsaved, answers))

    def _subject(self) -> tuple[Source, Options]:
        subject = self.session.loader.awaited or self.session.printing()
        return subject.source, subject.options

    def _put_up(self, panel: Panel) -> None:
        self.panels.close_all()
        self.panels.cover_with(panel)
        self.session.notices.dismiss()


def _flip(owner: object, switch: str) -> None:
    setattr(owner, switch, not getattr(owner, switch))
