"""What the window shows over the game: messages, flags and planning. No video has them."""

from collections.abc import Iterator
from functools import lru_cache

from pygame import Rect

from tetrisprinter.game import Color
from tetrisprinter.show.draw.pen import BORDER, PITCH, Pen, flat_picture
from tetrisprinter.show.draw.tiles import GOLD, GRAY, GREEN, WHITE
from tetrisprinter.window.actions import Actions
from tetrisprinter.window.input import desktop
from tetrisprinter.window.notices import Notices
from tetrisprinter.window.playback import Opening, Playback
from tetrisprinter.window.ui.page import Page
from tetrisprinter.window.ui.picture import Picture
from tetrisprinter.window.ui.widgets import (
    SALMON,
    Button,
    Clickable,
    Fill,
    Gauge,
    Label,
    Plate,
    Widget,
    footnote,
)
from tetrisprinter.words import font

_MOST_LINES = 6
_PATIENCE = 0.4  # A print that starts sooner shows no planning box.
_picture_of = lru_cache(maxsize=1)(flat_picture)


def flags(actions: Actions) -> list[str]:
    session, shelved = actions.session, actions.session.on_screen
    playback, recorder = session.playback, session.recorder
    to_come = (
        len(session.shelf.unseen) + len(session.loader.requests) - bool(session.loader.awaited)
    )
    states = {
        "Planning the rest": isinstance(playback, Opening),
        "Paused": playback.paused,
        playback.speed_name: playback.speed != 1,
        "X-ray": session.xray,
        "Whole well": shelved and shelved.playback.whole_well,
        "Muted": session.speaker.muted,
        "Choosing a file": "dialog" in actions.desktop.waiting,
        f"{to_come} to come": to_come and not session.loop.on,
        "Looping": session.loop.on,
    }
    if recorder.recordings:
        more = f" +{len(recorder.recordings) - 1}" * (len(recorder.recordings) > 1)
        states[f"● Recording {int(100 * recorder.share_done)}%{more}"] = True
    return [flag for flag, on in states.items() if on]


def empty_well(game: Rect, actions: Actions) -> Iterator[Widget]:
    """The well that waits for a first picture is a prompt too."""
    if type(actions.session.playback) is Playback:
        yield Clickable(game, actions.open_dialog, name="Well")


def badge(pen: Pen, game: Rect, text: str, color: Color, corner: str) -> Iterator[Widget]:
    """A line of fine print in a bottom corner of the game."""
    if text:
        box = Rect(0, 0, min(game.width, (font.width(text) + 10) * pen.small), 12 * pen.small)
        setattr(box, corner, getattr(game, corner))
        yield Fill(box)
        yield Label(box, text, pen.small, color, "midtop")


def message_box(pen: Pen, room: Rect, notices: Notices) -> Iterator[Widget]:
    """At the top, where it hides the least. A click puts it away, or opens its folder."""
    if not (message := notices.message):
        return
    letters = max(16, (room.width - 32 * pen.unit) // pen.small)
    subject = [(font.shorten(message.subject, letters), GOLD)] if message.subject else []
    text = font.wrap(font.shorten(message.text, letters * (_MOST_LINES - 1)), letters)
    lines = subject + [(line, SALMON if message.is_error else WHITE) for line in text]
    pitch, edge = (PITCH + 1) * pen.small, (BORDER + 2) * pen.unit
    box = Rect(0, 0, max(font.width(line) for line, _ in lines) * pen.small, len(lines) * pitch)
    box.midtop = room.centerx, room.top + edge

    def clicked() -> None:
        notices.dismiss()
        if message.folder:
            desktop.open_folder(message.folder)

    plate = box.inflate(2 * edge + 2 * pen.unit, 2 * edge)
    yield Plate(plate)
    yield Clickable(plate, clicked, name="Message")
    for index, (line, color) in enumerate(lines):
        row = Rect(box.left, box.top + index * pitch, box.width, pitch)
        yield Label(row, line, pen.small, color, "midtop")


def planning_box(pen: Pen, game: Rect, actions: Actions) -> Iterator[Widget]:
    """The sprite lights up from the bottom as its rows are planned."""
    session = actions.session
    request, task = session.loader.awaited, session.loader.task
    if not (request and task and not request.opening and (session.loader.waited or 0) > _PATIENCE):
        return
    sprite = request.sprite
    page, share = Page(pen, game, 130, 124), task.share_done
    page.add(Label(page.across(0, 9), "PLANNING" if sprite else "READING", pen.unit, side="midtop"))
    if sprite:
        image = None if session.settings.video.surprise else _picture_of(sprite.pixels)
        page.add(Picture(page.across(12, 70), image, sprite.background, veiled=1 - share))
    else:
        page.add(Label(page.across(12, 70), request.doing, pen.unit, side="midtop"))
    rows = f"{task.done} of {task.total} rows" if sprite and task.total else ""
    page.add(
        Gauge(page.across(85, 4), share, GREEN),
        Label(page.across(92, 9), request.source.title, pen.small, GOLD, "midtop"),
        footnote(page.across(101, 9), rows, pen.small),
        Button(
            page.at(25, 112, 80, 12), "Esc cancels", pen.small, actions.escape, GRAY, name="Cancel"
        ),
    )
    yield from page.widgets
