"""The bar under the game: the seek bar, the prompt and the buttons."""

from collections.abc import Iterator
from functools import partial

from pygame import Rect

from tetrisprinter.show.draw.layout import Size
from tetrisprinter.show.draw.pen import Pen
from tetrisprinter.show.draw.tiles import CYAN, GOLD, GRAY, GREEN
from tetrisprinter.window.actions import Actions
from tetrisprinter.window.demo import PLAYERS, DemoPlayback
from tetrisprinter.window.input.keys import Control
from tetrisprinter.window.playback import Opening, PrintPlayback
from tetrisprinter.window.ui.widgets import Button, Fill, Gauge, Label, Widget
from tetrisprinter.words import font

# The longest that fits is shown.
_PROMPTS = (
    "Drop an image here, or click to open one",
    "Drop an image, or click here",
    "Drop or click here",
)
# In a narrow window the last of these go first. The help has them all.
_BUTTONS = [
    Control[name] for name in ("OPEN", "TYPE", "ADJUST", "RECORD", "HELP", "SAMPLE", "DEMO")
]
_ROW, _GAP, _PADDING, _ARROW = 13, 2, 8, 12  # In the font's pixels.
_ONE_ROW = 400  # A narrower footer gives the prompt a row of its own.
_LEAST_GAME = 96  # In screen pixels. A lower window is all game.


class Footer:
    """`game` is the part of the window that is left above it."""

    def __init__(self, size: Size, pen: Pen) -> None:
        self._pen, self._scale = pen, max(pen.small, min(pen.unit, 2))
        self._two_rows = size[0] < _ONE_ROW * self._scale
        height = 7 * pen.unit + (_ROW + 1) * self._scale + self._two_rows * 11 * pen.small
        height *= size[1] - height >= _LEAST_GAME
        self.game = Rect(0, 0, size[0], size[1] - height)
        self.box = Rect(0, self.game.bottom, size[0], height)

    def widgets(self, actions: Actions) -> Iterator[Widget]:
        if not self.box.height:
            return
        unit, scale = self._pen.unit, self._scale
        inside = self.box.inflate(-8 * unit, 0)
        yield Fill(self.box)
        bar, playback = Rect(inside.topleft, (inside.width, 7 * unit)), actions.session.playback
        if isinstance(playback, DemoPlayback):
            yield Label(bar, PLAYERS[playback.player].habit, self._pen.small)
        elif isinstance(playback, Opening) and (task := actions.session.loader.task):
            yield Gauge(bar, round(task.share_done, 2), GREEN)
        elif isinstance(playback, PrintPlayback):
            share = round(playback.share_played * bar.width) / max(1, bar.width)
            yield Gauge(bar, share, CYAN, playback.seek_share, name="Seek", hint="Drag to seek")
        row = Rect(inside.left, inside.bottom - (_ROW + 1) * scale, inside.width, _ROW * scale)
        buttons = list(self._buttons(actions, row))
        yield from buttons
        prompt, prompt_scale = (
            Rect(row.topleft, (buttons[0].box.left - row.left, row.height)),
            scale,
        )
        if self._two_rows:
            prompt_scale = self._pen.small
            prompt = Rect(row.left, row.top - 11 * prompt_scale, row.width, 10 * prompt_scale)
        fitting = (p for p in _PROMPTS if (font.width(p) + 4) * prompt_scale <= prompt.width)
        if words := next(fitting, ""):
            prompt.width = (font.width(words) + 4) * prompt_scale
            action = actions.open_dialog
            yield Button(prompt, words, prompt_scale, action, GOLD, None, "topleft", name="Prompt")

    def _buttons(self, actions: Actions, row: Rect) -> Iterator[Widget]:
        """The arrows that go along the shelf, and then the buttons, up to the right edge."""
        session, scale = actions.session, self._scale
        shelf = session.shelf
        count = f"{shelf.index + 1}/{len(shelf.prints)}" if shelf.prints else "-"
        counter = font.width("/".join(["0" * len(str(len(shelf.prints)))] * 2)) + _PADDING
        widths = {c: font.width(c.name.title()) + _PADDING for c in _BUTTONS}
        room = row.width // scale - (0 if self._two_rows else font.width(_PROMPTS[-1]) + 8)
        arrows = 2 * _ARROW + counter + 3 * _GAP
        while len(widths) > 1 and arrows + sum(widths.values()) + _GAP * len(widths) > room:
            widths.popitem()
        left = row.right - (arrows + sum(widths.values()) + _GAP * (len(widths) - 1)) * scale

        def take(width: int, gap: int = 0) -> Rect:
            nonlocal left
            left += (width + gap) * scale
            return Rect(left - (width + gap) * scale, row.top, width * scale, row.height)

        def button(box: Rect, text: str, control: Control, usable: object = True) -> Button:
            action = partial(actions.obey, control) if usable else None
            hint = f"{control.keys[0]}: {control.meaning}" if usable else ""
            return Button(box, text, scale, action, name=text, hint=hint)

        later = session.neighbor(1) or (session.loader.task and not session.loader.awaited)
        yield button(take(_ARROW), "◀", Control.EARLIER, session.neighbor(-1))
        yield Label(take(counter), count, scale, GRAY, "midtop")
        yield button(take(_ARROW, 3 * _GAP), "▶", Control.LATER, later)
        for control in filter(widths.get, Control):
            yield button(take(widths[control], _GAP), control.name.title(), control)
