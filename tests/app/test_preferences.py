"""What a window, the speakers and a recording make of the player's settings."""

import pygame
import pytest
from scripted_window import User

from tickwork import Game, Input, Position, Preferences, Saves, Text, World
from tickwork.testing import Script, play, record


@pytest.fixture
def user(monkeypatch):
    return User(monkeypatch)


@pytest.fixture
def build(tmp_path):
    def jump(world: World, keys: Input, preferences: Preferences):
        if keys.pressed("jump"):
            world.spawn(Position(), Text(f"{keys.label('jump')} {preferences.fullscreen}"))
        if keys.pressed("r"):
            keys.rebind("jump", "j")
            preferences.music = 0.25

    def build():
        game = Game(size=(32, 32), renderer="sdl")
        game.resource(Saves).folder = tmp_path / "data"
        game.resource(Input).bind("jump", "space", "pad_a")
        game.add_system(jump)
        return game

    return build


def jumps(game):
    return [text.text for _, text in game.world.query(Text)]


def test_they_last_between_runs_and_replay(user, build, tmp_path):
    user.play(build().run, user.tap("r", "f11", "x"))
    with record(game := build(), tmp_path / "tape"):

        def second_run():
            assert user.window.fullscreen
            yield from user.tap("space", "j", "f11", "j", "x")
            game.fullscreen = True
            yield
            assert user.window.fullscreen
            game.fullscreen = False

        user.play(game.run, second_run())
    assert jumps(game) == ["J True", "J False"]
    assert game.resource(Preferences).music == 0.25
    assert jumps(play(build(), tmp_path / "tape")) == jumps(game)
    assert jumps(play(build(), Script().tap("space"))) == ["Space False"]


def test_a_player_who_changes_nothing_gets_no_file(user, build, tmp_path):
    user.play(build().run, user.tap("space"))
    assert not (tmp_path / "data").exists()


def test_on_start_sees_what_was_stored_and_follows_a_restart_but_no_load(user, build, tmp_path):
    def note(world: World, preferences: Preferences):
        world.spawn(Position(preferences.music, 0))

    user.play(build().run, user.tap("r", "x"))
    (game := build()).on_start(note)
    user.play(game.run, user.wait(3))
    game.save(tmp_path / "save")
    game.resource(Preferences).music = 0.5
    for change, noted in (game.restart, 0.5), (lambda: game.load(tmp_path / "save"), 0.25):
        change()
        game.step(2)
        assert game.world.single(Position)[1].x == noted


@pytest.mark.parametrize("key", ["f3", "f11"])
def test_a_bound_function_key_is_the_games(user, build, key):
    (game := build()).resource(Input).bind("jump", key)

    def script():
        size = user.window.pixels
        yield from user.tap(key, "x")
        assert user.window.pixels == size and not user.window.fullscreen

    user.play(game.run, script())
    assert jumps(game) == [f"{key.upper()} False"]


def test_a_recording_holds_the_keyboards_layout(user, build, tmp_path, monkeypatch):
    from tickwork.platform import sdl

    us, swapped = sdl.key_at, {pygame.KSCAN_W: pygame.KSCAN_Z, pygame.KSCAN_Z: pygame.KSCAN_W}
    monkeypatch.setattr(sdl, "key_at", lambda code: us(swapped.get(code, code)))
    games = build(), build()
    for game in games:
        game.resource(Input).bind("jump", "physical_w")
    with record(games[0], tmp_path / "tape"):
        user.play(games[0].run, user.tap("w", "z", "x"))
    assert jumps(games[0]) == jumps(play(games[1], tmp_path / "tape")) == ["Z False"]
