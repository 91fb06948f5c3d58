import pytest

from tickwork import Actor, Game, Input, Position, Sprite
from tickwork.testing import Script, play


@pytest.fixture
def game():
    return Game()


@pytest.fixture
def keys(game):
    game.resource(Input).bind("jump", "space", "pad_a")
    return game.resource(Input)


def seen(keys, name):
    return keys.pressed(name), keys.held(name), keys.released(name)


def test_a_consumed_control_is_hidden_to_its_release_and_through_a_save(game, keys, tmp_path):
    play(game, Script().press("b", "space", "a").wait(1))
    assert keys.presses == ("b", "space", "a")
    keys.consume("jump")
    assert seen(keys, "space") == (False, False, False) and keys.axis("a", "jump") == -1
    assert seen(keys.raw, "space") == (True, True, False) and keys.presses == ("b", "a")
    game.save(tmp_path / "save")
    game.load(tmp_path / "save")
    game.step(18)
    assert not keys.held("space") and not keys.repeated("space") and keys.raw.repeated("space")
    keys.release("space")
    game.step()
    assert seen(keys, "space") == (False, False, False) and keys.raw.released("space")
    play(game, Script().tap("space"))
    assert seen(keys, "jump") == (True, True, False)


def test_a_new_press_in_the_tick_of_the_release_is_seen(game, keys):
    play(game, Script().tap("space"))
    keys.consume("space")
    play(game, Script().tap("space"))
    assert seen(keys, "space") == (True, True, False)


def test_consuming_the_pointer_takes_new_presses_and_leaves_a_drag(game, keys):
    play(game, Script().point(5, 5).press("mouse_right").wait(1).tap("mouse_left", "wheel_up"))
    keys.consume_pointer()
    assert not keys.pointing and keys.raw.pointing and keys.presses == ()
    assert keys.held("mouse_right")
    game.step()
    assert keys.pointing and not keys.released("mouse_left")


def test_consuming_the_keyboard_leaves_the_pad(game, keys):
    play(game, Script().press("w", "pad_a").type("w"))
    keys.consume_keyboard()
    assert (keys.presses, keys.typed, keys.raw.typed) == (("pad1_a",), "", "w")


def test_nothing_is_hovered_until_the_pointer_has_moved(game, tmp_path):
    corner = game.world.spawn(Position(0, 0), Sprite.box(20, 20, "red"), Actor("Ada"))
    game.step(2)
    assert not game.world.get(corner, Actor).hovered
    play(game, Script().point(0, 0).wait(1))
    game.save(tmp_path / "save")
    game.load(tmp_path / "save")
    game.step()
    assert game.world.get(corner, Actor).hovered
