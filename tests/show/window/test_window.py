"""The window, driven by events, on SDL's dummy driver and a clock of the test's own."""

import threading
import time
from itertools import islice
from pathlib import Path

import pygame
import pytest
from drawing import sprite_of
from PIL import Image
from showing import HEART, frame_at, heart_plan, pixels_of, plan_of, tetrises

from tetrisprinter import gallery, source
from tetrisprinter.cli import main
from tetrisprinter.demo import play
from tetrisprinter.formats import load_plan, save_plan
from tetrisprinter.formats.png import save_png
from tetrisprinter.game import Move, play_out
from tetrisprinter.show.video import VideoOptions, record
from tetrisprinter.show.window import keys
from tetrisprinter.show.window.app import Window, open_window
from tetrisprinter.show.window.demo import LEVEL_PAINTS, DemoPlayback
from tetrisprinter.show.window.recorder import Capture
from tetrisprinter.show.window.session import Session, Settings
from tetrisprinter.show.window.tasks import Task
from tetrisprinter.source import Options
from tetrisprinter.sprite import load_sprite

SMALL = VideoOptions((320, 240), 2, duration=5)
SETTINGS = {"options": Options(method="table"), "duration": 5, "video": SMALL}


class User:
    def __init__(self, window):
        self.window, self.session = window, window.session

    @property
    def playback(self):
        return self.session.playback

    def send(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, details))

    def press(self, *names):
        for name in names:
            self.send(pygame.KEYDOWN, key=pygame.key.key_code(name))
            self.send(pygame.KEYUP, key=pygame.key.key_code(name))
            self.window.frame(0)

    def drop(self, *paths):
        for path in paths:
            self.send(pygame.DROPFILE, file=str(path))
        self.send(pygame.DROPCOMPLETE)
        self.window.frame(0)

    def wait_until(self, condition, seconds_a_frame=0):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.002)
            self.window.frame(seconds_a_frame)

    def wait_for(self, title):
        self.wait_until(lambda: self.playback.stage.title == title)

    def screen(self):
        return pixels_of(pygame.display.get_surface())


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "in").mkdir()
    monkeypatch.chdir(tmp_path)
    save_plan(heart_plan(), "in/heart.json")
    save_png(sprite_of("gg .g").pixels, "in/hook.png")
    return tmp_path


@pytest.fixture
def user():
    with open_window(Settings(**SETTINGS)) as window:
        user = User(window)
        user.drop("in/heart.json")
        user.wait_for("heart")
        yield user


@pytest.fixture
def endless_search(monkeypatch):
    """Make planning run until it is cancelled. The event is set when it has stopped."""
    stopped = threading.Event()

    def search(sprite, path, options, progress):
        try:
            while True:
                progress(1, sprite.height)
                time.sleep(0.001)
        finally:
            stopped.set()

    monkeypatch.setattr(source, "plan_sprite", search)
    return stopped


def saved(folder):
    return sorted(path.name for path in folder.iterdir() if path.is_file())


def test_every_key_has_an_action():
    assert all(hasattr(Session, name) or hasattr(Window, name) for name in keys.ACTIONS.values())


def test_the_window_shows_the_timelines_frame_and_the_picture_stays(user):
    game = user.window.overlay.game
    for seconds in (2, 500, 500):
        user.window.frame(seconds)
        expected = frame_at(user.playback.timeline, user.playback.time, game.size)
        assert (user.screen()[: game.height] == expected).all()
    assert user.playback.over
    assert user.session.running


def test_pause_step_restart_and_skip(user):
    timeline = user.playback.timeline
    user.window.frame(2)
    user.press("space")
    user.window.frame(1)
    assert user.playback.time == 2
    played = timeline.pieces_played(2)
    user.press("right", "right")
    assert user.playback.time == timeline.spawn_time(played + 2)
    user.press("left")
    assert user.playback.time == timeline.spawn_time(played + 1)
    user.press("e")
    assert user.playback.scene() == timeline.scene_at(timeline.length)
    user.press("right")
    assert user.playback.scene() == timeline.scene_at(timeline.length)
    user.press("left")
    assert user.playback.time == timeline.end_of_play
    user.press("left")
    assert user.playback.time == timeline.spawn_time(len(timeline.plan.moves) - 1)
    user.press("r")
    user.window.frame(0.25)
    assert user.playback.time == 0.25


def test_a_held_arrow_keeps_stepping(user):
    user.send(pygame.KEYDOWN, key=pygame.K_RIGHT)
    for _ in range(8):
        user.window.frame(0.1)
    assert user.playback.timeline.pieces_played(user.playback.time) == 6


def test_speeds_run_from_nes_pace_to_instant(user):
    timeline = user.playback.timeline
    user.press("up")
    user.window.frame(1)
    assert user.playback.time == 2
    user.press(*["down"] * 12)
    user.window.frame(1)
    assert user.playback.time == timeline.at_nes_pace(2, 1) < 2.1
    assert "NES pace" in user.session.status().flags
    user.press(*["up"] * 12)
    user.window.frame(0.01)
    assert user.playback.time == timeline.end_of_play
    user.press("r")
    assert user.playback.speed == 1


def test_the_wall_does_not_flash_above_normal_speed(user):
    save_plan(plan_of([*tetrises(50).moves, Move("O", 0, 0)], 4, 8), "in/fours.json")
    user.drop("in/fours.json")
    user.wait_for("fours")

    def flashes():
        count = 0
        for _ in range(200):
            user.playback.advance(0.01)
            count += user.playback.scene().flash
        return count

    assert flashes()
    user.press("r", "up")
    assert not flashes()


def test_the_bar_seeks_by_click_and_by_drag(user):
    bar = user.window.overlay.bar
    user.send(pygame.MOUSEBUTTONDOWN, button=1, pos=bar.center)
    user.window.frame(1)
    assert user.playback.share_played == pytest.approx(0.5)
    user.send(pygame.MOUSEMOTION, pos=(bar.left + bar.width // 4, 0))
    user.send(pygame.MOUSEBUTTONUP, button=1, pos=(0, 0))
    user.send(pygame.MOUSEMOTION, pos=bar.midright)
    user.send(pygame.MOUSEBUTTONDOWN, button=1, pos=(bar.right, 0))
    user.window.frame(0)
    assert user.playback.share_played == pytest.approx(0.25)


@pytest.mark.parametrize("key", ["x", "h", "m", "f"])
def test_toggles_change_the_screen_and_change_it_back(user, key):
    user.window.frame(3)
    before = user.screen()
    user.press(key)
    assert user.screen().shape != before.shape or (user.screen() != before).any()
    user.press(key)
    assert (user.screen() == before).all()


def test_sound_plays_unless_muted(user):
    user.window.frame(1)
    user.window.frame(4.4)
    user.window.frame(0.1)  # The fanfare, which is long.
    assert pygame.mixer.get_busy()
    user.press("m", "r")
    user.window.frame(6)
    assert not pygame.mixer.get_busy()


def test_no_audio_device_is_no_error(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    with open_window(Settings(**SETTINGS)) as window:
        user = User(window)
        user.drop("in/heart.json")
        user.wait_for("heart")
        window.frame(1)
        assert (user.playback.time, user.session.message) == (1, None)


def test_saves_say_where_they_went_and_replace_nothing(user, folder):
    user.press("s", "s")
    assert saved(folder) == ["heart-2.json", "heart-2.png", "heart.json", "heart.png"]
    assert user.session.message.subject == "heart-2.png and heart-2.json"
    assert str(folder) in user.session.message.text
    assert load_plan("heart.json") == heart_plan()
    with Image.open("heart.png") as picture:
        small = picture.resize((HEART.width, HEART.height), Image.Resampling.NEAREST)
    assert small.getpixel((1, 1)) == (*HEART.pixels[1][1], 255)


def test_nothing_done_in_the_window_reaches_a_recording(user, folder):
    user.window.frame(2)
    user.press("x", "h", "g", "v", "space", "right", "e")
    user.wait_until(lambda: not user.session.recorder.busy)
    assert saved(folder) == ["heart.gif", "heart.mp4"]
    record(user.playback.timeline.plan, user.playback.stage.title, "plain.gif", SMALL)
    assert Path("heart.gif").read_bytes() == Path("plain.gif").read_bytes()


@pytest.mark.parametrize("name", ["in", "in/missing.png", "in/notes.txt", "é\udcff" * 200])
def test_a_bad_drop_gets_a_message_and_the_picture_stays(user, name):
    Path("in/notes.txt").write_text("no image")
    before = user.screen()
    user.session.open([Path(name)])
    user.wait_until(lambda: user.session.message)
    assert user.session.message.subject == Path(name).name
    assert user.playback.stage.title == "heart"
    assert (user.screen() != before).any()


@pytest.mark.parametrize(
    "events",
    [
        [(pygame.DROPTEXT, {"text": "https://example.com/cat.png"})],
        [(pygame.DROPFILE, {"file": "https://example.com/cat.png"})],
        [(pygame.DROPBEGIN, {}), (pygame.DROPCOMPLETE, {})],
    ],
)
def test_a_link_is_not_downloaded(user, events):
    for kind, details in events:
        user.send(kind, **details)
    user.window.frame(0)
    assert "save the image first" in user.session.message.text
    assert not user.session.loader.loading


def test_a_file_dropped_as_text_prints(user, folder):
    Path("in/hook.png").rename("in/a hook.png")
    user.send(pygame.DROPTEXT, text=(folder / "in/a hook.png").as_uri() + "\r\n")
    user.wait_for("a hook")
    assert user.playback.stage.picture == sprite_of("gg .g").pixels


def test_several_files_print_in_turn_past_a_bad_one(user):
    user.drop("in/hook.png", "in/missing.png", "in/heart.json")
    user.wait_for("hook")
    user.wait_until(lambda: not user.session.loader.loading.task.running)
    user.window.frame(1)
    assert (user.playback.stage.title, user.session.status().flags) == ("hook", ("2 to come",))
    user.window.frame(60)
    user.window.frame(60)
    user.wait_for("heart")
    assert user.session.message.subject == "missing.png"


def test_what_was_done_to_an_image_is_shown(user):
    save_png(HEART.pixels, "in/big.png", 16)
    user.drop("in/big.png")
    user.wait_for("big")
    assert user.session.message.text == ", ".join(load_sprite("in/big.png").notes) != ""


@pytest.mark.parametrize("cancel", [lambda u: u.press("escape"), lambda u: u.drop("in/heart.json")])
def test_planning_shows_rows_done_and_can_be_cancelled(user, endless_search, cancel):
    user.drop("in/hook.png")
    user.wait_until(lambda: user.session.loader.loading.task.done)
    user.window.frame(1)
    assert user.session.status().planning[2:] == (1, 2)
    assert user.playback.time == 1
    cancel(user)
    assert endless_search.wait(30)
    user.wait_until(lambda: not user.session.loader.loading)
    assert user.playback.stage.title == "heart"


def test_a_fault_in_planning_does_not_close_the_window(user, monkeypatch):
    monkeypatch.setattr(source, "plan_sprite", lambda *_: 1 / 0)
    user.drop("in/hook.png")
    user.wait_until(lambda: user.session.message)
    assert "ZeroDivisionError" in user.session.message.text


def test_capture_records_each_drop_under_its_own_name(folder):
    Path("out.gif").write_text("old")
    with open_window(Settings(**SETTINGS, capture=Capture(Path("out.gif"), force=True))) as window:
        user = User(window)
        for name in ("hook.png", "heart.json"):
            user.drop(f"in/{name}")
            user.wait_for(Path(name).stem)
        user.wait_until(lambda: not user.session.recorder.busy)
    assert saved(folder) == ["out-2.gif", "out.gif"]
    assert Path("out.gif").read_bytes().startswith(b"GIF89a")


def test_capture_of_a_file_ends_the_program(folder, monkeypatch):
    frame = Window.frame
    monkeypatch.setattr(Window, "frame", lambda window, _seconds: frame(window, 1))
    assert main(["in/heart.json", "--capture", "--duration", "1", "--fps", "1"]) == 0
    assert saved(folder) == ["heart.mp4"]


def test_closing_the_window_while_recording_leaves_no_file(folder):
    with open_window(Settings(duration=9999, capture=Capture())) as window:
        user = User(window)
        user.drop("in/heart.json")
        user.wait_until(lambda: user.session.recorder.task and user.session.recorder.task.done)
        user.send(pygame.QUIT)
        window.run()
    assert saved(folder) == []


def test_closing_the_window_waits_for_a_video_that_is_nearly_done(user, folder, monkeypatch):
    monkeypatch.setattr(Task, "seconds_left", 1)
    user.press("g", "q")
    user.window.run()
    assert saved(folder) == ["heart.gif"]


def test_n_goes_through_the_bundled_sprites():
    with open_window(Settings()) as window:
        user = User(window)
        for sprite in gallery.sprites()[:2]:
            user.press("n")
            user.wait_for(sprite.stem)
            assert user.session.loaded.path == gallery.plan_path(sprite)
    assert gallery.source_of(len(gallery.sprites()), Options(seed=1)) == gallery.sprites()[0]


@pytest.mark.parametrize("sprite", gallery.sprites(), ids=lambda path: path.stem)
def test_each_ready_made_plan_prints_its_sprite(sprite):
    assert play_out(load_plan(gallery.plan_path(sprite))).picture == load_sprite(sprite).pixels


def test_the_demo_key_switches_players_and_a_drop_starts_a_print(user):
    user.press("d")
    user.wait_until(lambda: user.playback.scene().tally.pieces, seconds_a_frame=0.1)
    user.press("s")
    assert "works on a print" in user.session.message.text
    user.press("d")
    assert user.playback.player == "points"
    user.drop("in/heart.json")
    user.wait_for("heart")
    user.press("q")
    assert not user.session.running


def test_the_demo_follows_each_path_and_changes_colors_with_the_level():
    turns = list(islice(play("points", 1), 36))
    demo, poses, deadline = DemoPlayback("points", 1, 36), [], time.monotonic() + 60
    while not demo.scene().banner:
        assert time.monotonic() < deadline
        demo.advance(1 / 60)
        if (flight := demo.scene().flight) and poses[-1:] != [flight.pose]:
            poses.append(flight.pose)
    assert poses == [pose for turn in turns for pose in turn.path]
    tally = demo.scene().tally
    assert tally.lines == sum(len(turn.lock.cleared) for turn in turns)
    assert (tally.pieces, tally.level, demo.scene().paints) == (36, 1, LEVEL_PAINTS[1])
