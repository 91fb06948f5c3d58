import pytest

from tickwork import Game, Input, Preferences, TickworkError
from tickwork.testing import Script, play


@pytest.fixture
def game():
    game = Game(rewind=1)
    game.resource(Input).bind("jump", "Space", "physical_w", "pad_a")
    game.resource(Input).bind("fire", "shift", "pad_x")
    return game


@pytest.fixture
def keys(game):
    return game.resource(Input)


def test_a_key_keeps_the_pad_control_and_a_pad_control_the_keys(game, keys):
    assert keys.rebind("jump", "mouse_left") == keys.rebind("fire", "pad3_y") == []
    assert keys.bindings == {"jump": ("mouse_left", "pad_a"), "fire": ("shift", "pad_y")}
    play(game, Script().tap("space", "pad2_y"))
    assert not keys.pressed("jump") and keys.pressed("fire")
    with pytest.raises(TypeError):
        keys.bindings["jump"] = ()


def test_a_conflict_swaps_even_under_another_name(keys):
    assert keys.rebind("jump", "right_shift") == ["fire"]
    assert keys.bindings == {"jump": ("right_shift", "pad_a"), "fire": ("space", "pad_x")}


def test_actions_that_shared_a_control_do_not_conflict(keys):
    keys.bind("confirm", "enter", "pad_a")
    assert keys.rebind("jump", "enter") == []
    assert keys.bindings["confirm"] == ("enter", "pad_a")


def test_each_players_actions_stay_on_their_pad(keys):
    keys.bind("one", "pad1_b")
    keys.bind("two", "pad2_start")
    assert keys.rebind("two", "pad1_b") == []
    assert keys.bindings["two"] == ("pad2_b",)


def test_nothing_undoes_the_players_choices(game, keys, tmp_path):
    game.step(5)
    game.save(tmp_path / "save")
    keys.rebind("jump", "j")
    game.resource(Preferences).music, game.fullscreen = 0, True
    chosen = Preferences(music=0, fullscreen=True, bindings={"jump": ("j", "pad_a")})
    for undo in lambda: game.rewind(3), lambda: game.load(tmp_path / "save"), game.restart:
        undo()
        keys.bind("jump", "k")
        assert game.resource(Preferences) == chosen
        assert play(game, Script().tap("j")).resource(Input).pressed("jump")


def test_a_binding_from_another_release_falls_back(game, keys):
    game.resource(Preferences).bindings = {"jump": ["hyper"], "fire": ["hyper", "f"], "gone": ["g"]}
    assert keys.bindings == {"jump": ("space", "physical_w", "pad_a"), "fire": ("f",)}


@pytest.mark.parametrize(("action", "control"), [("jmup", "j"), ("jump", "spcae")])
def test_a_mistaken_rebinding_changes_nothing(game, keys, action, control):
    with pytest.raises(TickworkError, match=r"jmup.*jump|spcae.*space"):
        keys.rebind(action, control)
    assert game.resource(Preferences).bindings == {}


def test_labels_follow_the_device_which_no_restart_changes(game, keys):
    assert (keys.device, keys.label("jump"), keys.label("fire")) == ("keyboard", "Space", "Shift")
    play(game, Script().tap("pad_b").point(3, 3).wait(1)).restart()
    assert (keys.device, keys.label("jump")) == ("pad", "A button")
    play(game, Script().click(1, 1))
    assert (keys.device, keys.label("jump")) == ("mouse", "Space")
    names = "esc", "[", "physical_w", "left_ctrl", "pad2_stick_up", "pad_right_trigger", "f1"
    labels = "Esc", "[", "W", "Left Ctrl", "Left stick up", "Right trigger", "F1"
    assert tuple(map(keys.label, names)) == labels
