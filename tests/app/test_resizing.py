"""`fit="expand"`."""

import random
from contextlib import closing

import pytest
from scripted_window import User

import tickwork as tw
from tickwork import Camera, Game, Position, Resized, Sprite
from tickwork.testing import Script, play, record
from tickwork.testing.replay import Player

WIDE, TALL = Script().resize(900, 300).wait(1), Script().resize(400, 600).wait(1)


def build(**options):
    """A game that keeps a red box in its bottom right corner."""
    game = Game(**{"size": (200, 100), "fit": "expand", "renderer": "sdl", "rewind": 1} | options)
    corner = game.world.spawn(Position(*game.size), Sprite.box(8, 8, "red"), tw.Overlay())

    def arrange(world: tw.World):
        for event in world.events(Resized):
            world.get(corner, Position).xy = event.width, event.height

    game.add_system(arrange, room="main")
    return game


def assert_fills(game, size):
    picture = game.screenshot()
    assert game.size == picture.size == game.resource(Camera).view[2:] == size
    assert picture.get_at((size[0] - 1, size[1] - 1))[:3] == (255, 0, 0)


@pytest.mark.parametrize(
    ("window", "pixel_art", "size"),
    [
        ((900, 300), False, (300, 100)),
        ((400, 600), False, (200, 300)),
        ((1000, 500), False, (200, 100)),
        ((60, 20), True, (300, 100)),
        ((700, 350), True, (233, 116)),
        ((5000, 1), False, (8192, 100)),
    ],
)
def test_it_grows_to_the_windows_shape(window, pixel_art, size):
    assert_fills(play(build(pixel_art=pixel_art), Script().resize(*window).wait(1)), size)


def test_no_window_has_black_bars(monkeypatch):
    game, user, pick = build(background="navy"), User(monkeypatch), random.Random(0).randrange

    def script():
        for _ in range(40):
            user.window.native.size = size = pick(201, 900), pick(101, 700)
            yield
            assert user.window.box == (0, 0, *size)
            assert user.window.surface.get_at((size[0] - 1, size[1] - 1)).r > 200

    user.play(game.run, script())


def test_a_letterboxed_game_and_one_in_a_window_of_its_own_shape_are_unchanged():
    plain = play(build(fit="letterbox"), WIDE)
    assert plain.size == (200, 100)
    assert plain.checksum() == play(build(), Script().resize(600, 300).wait(1)).checksum()


def test_a_camera_keeps_its_centre_unless_it_was_never_moved():
    game = build()
    game.room("moved"), game.room("bounded")
    game.resource(Camera, room="moved").x = 500
    game.resource(Camera, room="bounded").bounds = 0, 0, 200, 100
    play(game, WIDE).room("later")
    lefts = [game.resource(Camera, room=r).view[0] for r in ("main", "later", "moved", "bounded")]
    assert lefts == [0, 0, 350, -50]


def test_a_frozen_room_hears_of_only_the_last_size():
    game = build()
    game.push("menu")
    play(game, WIDE + TALL).pop()
    assert game.world.events(Resized) == [Resized(200, 300)]
    game.step()
    assert_fills(game, (200, 300))


def test_edges_and_menus_follow():
    game = play(build(), TALL)
    ball = game.world.spawn(Position(9, 9), tw.Velocity(0, 6000), tw.Offscreen("stop"))
    game.world.spawn(tw.Choices(["a", "b", "c"]))
    play(game, Script().wait(9).click(100, 155))
    assert game.world.get(ball, Position).y == 300
    assert len(game.world.events(tw.Chosen)) == 1


def test_the_size_is_state(tmp_path):
    game, path = build(), tmp_path / "wide.save"
    play(game, Script().wait(2) + WIDE).save(path)
    wide = game.checksum()
    play(game, TALL).rewind(1)
    assert_fills(game, (300, 100))
    game.restart()
    assert_fills(game, (200, 100))
    for each in game, build():
        each.load(path)
        assert each.checksum() == wide
        assert_fills(each, (300, 100))
    (plain := build(fit="letterbox")).load(path)
    assert plain.size == plain.resource(Camera).view[2:] == (200, 100)


def loading(path):
    game = build()

    def load(keys: tw.Input):
        if keys.pressed("l"):
            game.load(path)

    game.add_system(load)
    return game


def test_a_save_from_another_window_takes_this_ones_shape_and_replays(tmp_path):
    play(build(), WIDE).save(path := tmp_path / "wide.save")
    with record(game := loading(path), tape := tmp_path / "tape"):
        play(game, TALL.tap("l").wait(40))
    assert_fills(game, (200, 300))
    assert play(loading(path), tape).checksum() == game.checksum()


def test_a_replay_takes_its_sizes_from_the_recording_and_not_its_window(tmp_path, monkeypatch):
    user, sizes = User(monkeypatch), []

    def script(size):
        user.window.native.size = size
        yield from user.wait(3)
        sizes.append(game.size)

    with record(game := build(), tape := tmp_path / "tape"):
        user.play(game.run, script((900, 300)))
    with closing(Player(game := build(), tape)) as player:
        user.play(game.run, script((400, 600)))
    assert (sizes, player.difference, player.checks) == ([(300, 100)] * 2, None, 1)


@pytest.mark.parametrize("option", [{"fit": "stretch"}, {"native_resolution": "yes"}])
def test_a_bad_option_is_named(option):
    with pytest.raises(tw.TickworkError, match=next(iter(option))):
        Game(**option)


def test_a_removed_room_that_is_made_again_has_the_present_size():
    game = build()
    game.room("cave")
    play(game, WIDE).remove_room("cave")
    play(game, TALL)
    for name in "cave", "new":
        game.enter(name)
        assert game.resource(Camera).view == (0, 0, 200, 300)
