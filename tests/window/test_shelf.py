"""The window keeps its prints."""

from windowing import window_user

from tetrisprinter.printing import gallery
from tetrisprinter.printing.options import Options
from tetrisprinter.words import font


def test_keys_and_arrows_go_back_and_forth_with_no_planning(user):
    user.window.frame(2)
    heart = user.playback
    user.drop("in/hook.png")
    user.wait_for("hook")
    hook = user.playback
    user.press("[", "[")
    assert (user.playback, heart.time, "1/2" in user.texts) == (heart, 2, True)
    user.click("▶")
    assert user.playback is hook
    user.press("d")
    user.click("◀")
    assert user.playback is hook
    user.press("page up", "d", "page down")
    assert (user.playback, len(user.session.loader.requests)) == (heart, 0)


def test_n_goes_round_the_bundled_sprites_and_keeps_the_users_print(monkeypatch):
    two = sorted(gallery.sprites(), key=lambda path: gallery.plan_path(path).stat().st_size)[:2]
    monkeypatch.setattr(gallery, "sprites", lambda: two)
    with window_user(options=Options()) as user:
        user.drop("in/heart.json")
        user.wait_for("heart")
        for sprite in [*two, two[0]]:
            user.press("n")
            user.wait_for(sprite.stem)
        user.press("[")
        assert (user.title, len(user.session.shelf.prints)) == ("heart", 3)


def test_a_print_that_is_planned_during_the_demo_waits_on_the_shelf(user, planning):
    user.drop("in/hook.png")
    user.press("d")
    planning.opened.set()
    user.wait_until(lambda: not user.session.loader.requests)
    assert "1 to come" in user.texts
    user.press("]", "]")
    assert user.title == "hook"


def test_adjusting_one_of_several_files_keeps_the_rest(user, planning):
    user.drop("in/hook.png", "in/heart.json")
    user.press("a", "right", "return")
    planning.opened.set()
    user.wait_until(lambda: not user.session.loader.requests)
    shelved = [(k.source.title, k.options.image.size) for k in user.session.shelf.prints]
    assert shelved == [("heart", None), ("hook", 8), ("heart", None)]


def test_the_counter_has_room_for_any_count(user):
    user.session.shelf.prints *= 100
    user.session.shelf.index = 99
    user.window.frame(0)
    counter = next(w for w in user.window.view.form.widgets if getattr(w, "text", "") == "100/100")
    assert font.width(counter.text) * counter.scale <= counter.box.width
