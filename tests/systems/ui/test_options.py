"""`ui.options()`, and the `Rebind`s in it."""

import pytest

from tickwork import Dismissed, Game, Input, Preferences, TickworkError, ui
from tickwork.testing import Script, assert_no_hidden_state, play, record

OWN = {"jump": ("space", "pad_a"), "fire": ("x", "pad_x"), "down": ("down", "pad_down")}


def build(**options):
    game = Game(size=(320, 180), renderer="sdl")
    game.room("options").spawn(ui.options(**options))
    for action, controls in OWN.items():
        game.resource(Input).bind(action, *controls)
    game.push("options")
    return game


def changes(game):
    return game.resource(Preferences).bindings


def test_a_key_is_captured_swapped_and_reset():
    game = play(build(), Script().use("Jump").tap("x"))
    assert changes(game) == {"jump": ("x", "pad_a"), "fire": ("space", "pad_x")}
    assert [each.name for each in game.world.events(ui.Changed)] == ["Jump", "Fire"]
    assert not game.resource(Input).held("x")
    assert changes(play(game, Script().use("Reset controls"))) == {}


@pytest.mark.parametrize("cancel", [Script().tap("escape"), Script().wait(301)])
def test_cancelling_changes_nothing_and_stays_on_the_screen(cancel):
    game = play(build(), (Script().use("Jump") + cancel).tap("j"))
    assert changes(game) == {} and game.world.name == "options"
    assert play(game, Script().tap("escape")).world.name == "main"
    assert game.room("options").events(Dismissed) == []


@pytest.mark.parametrize("control", ["enter", "mouse_left", "mouse_right", "pad_b", "tab"])
def test_a_menus_own_control_can_be_chosen(control):
    game = play(build(), Script().use("Fire").tap(control).wait(2).tap("j"))
    assert control in changes(game)["fire"] and game.world.name == "options"


def test_a_pad_reaches_everything_even_after_down_is_rebound():
    game = build()
    game.resource(Input).rebind("down", "up")
    play(game, Script().tap("Down").tap("pad_left").tap("pad_down").tap("pad_down").tap("pad_a"))
    play(game, Script().tap("pad_down").tap("pad_a").tap("pad_y").tap("pad_b"))
    preferences = game.resource(Preferences)
    assert (preferences.music, preferences.fullscreen) == (0.95, True)
    assert changes(game)["jump"] == ("space", "pad_y") and game.world.name == "main"


def test_a_rebind_for_one_device_passes_over_the_other():
    game = Game()
    game.resource(Input).bind("jump", "space", "pad_a")
    game.world.spawn(ui.Rebind("Jump", action="jump", device="pad"))
    play(game, Script().use("Jump").tap("j").tap("pad2_y"))
    assert changes(game) == {"jump": ("space", "pad_y")}


def test_beside_other_widgets_it_is_a_dialog():
    game = Game()
    game.room("pause").spawn(ui.Button("Resume"))
    game.push("pause")
    screen = game.world.spawn(ui.options(ui.Toggle("Shake")))
    play(game, Script().use("Shake").use("Back"))
    assert game.world.name == "pause" and game.world.events(Dismissed) == [Dismissed(screen)]
    assert game.world.count(ui.Toggle) == 0


def test_it_lists_the_chosen_actions_and_the_languages():
    game = build(actions={"jump": "Leap"})
    game.resource(ui.Translations).add("fr", {"Back": "Retour"})
    game.resource(ui.Translations).names = {"": "English", "fr": "Français"}
    play(game, Script().wait(1).use("Language"))
    assert game.resource(Preferences).language == "fr"
    assert list(game.world.single(ui.Choice)[1].labels) == ["English", "Français"]
    assert [each.text for _, each in game.world.query(ui.Rebind)] == ["Leap"]
    with pytest.raises(TickworkError, match=r"jmup.*jump"):
        build(actions=["jmup"]).step()


def test_a_rebinding_replays_and_hides_no_state(tmp_path):
    script = Script().use("Music").use("Jump").wait(3).tap("pad_y").use("Fire").tap("j").use("Back")
    with record(game := build(), tmp_path / "tape"):
        play(game, script)
    assert len(changes(game)) == 2
    assert play(build(), tmp_path / "tape").resource(Preferences) == game.resource(Preferences)
    assert_no_hidden_state(build, script, every=3)
