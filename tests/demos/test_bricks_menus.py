import pytest

from tickwork import Choices, Input, Position, Saves, Time
from tickwork.demos import bricks


def tap(game, *names):
    for name in names:
        game.resource(Input).press(name)
        game.resource(Input).release(name)
        game.step()


def choose(game, *names):
    """A menu listens from its second tick, and is answered on the tick after the choice."""
    game.step()
    tap(game, *names)
    game.step()


def at_title(folder):
    game = bricks.build()
    game.resource(Saves).folder = folder
    game.step(2)
    assert game.world.name == "title"
    return game


def ball(game):
    at = game.room("main").single(bricks.Ball, Position)[2]
    return at.x, at.y


@pytest.mark.parametrize("control", ["enter", "space", "pad_a", "mouse_left"])
def test_play_leaves_the_title_without_serving(control, tmp_path):
    game = at_title(tmp_path)
    tap(game, "mouse_left")  # beside the buttons
    assert game.world.name == "title"
    game.resource(Input).point(400, 275)
    tap(game, control)
    game.step(10)
    assert (game.world.name, ball(game)) == ("main", (400, 532))


def test_a_paused_match_is_saved_and_goes_on_in_a_new_run(tmp_path):
    game, later = at_title(tmp_path), at_title(tmp_path)
    choose(later, "down", "enter")
    assert later.world.single(Choices)[1].note == "No match to load"
    choose(game, "enter")
    tap(game, "space")
    game.step(20)
    tap(game, "pad_start")
    frozen = ball(game)
    choose(game, "pad_down", "pad_down", "pad_a")
    choose(later, "enter")
    for each in (game, later):
        assert (each.world.name, ball(each)) == ("pause", frozen)
        choose(each, "enter")
        each.step(10)
    assert ball(game) == ball(later) != frozen


def test_quit_ends_the_run(tmp_path):
    game = at_title(tmp_path)
    tap(game, "up")
    game.resource(Input).press("enter")
    game.step(50)
    assert game.resource(Time).tick == 5


def test_rewinding_retraces_the_match_and_stops_short_of_the_title(tmp_path):
    game, past = at_title(tmp_path), []
    choose(game, "enter")
    past.append(game.checksum())
    tap(game, "space")
    for _ in range(20):
        past.append(game.checksum())
        game.step()
    for checksum in [*reversed(past), past[0], past[0]]:
        game.resource(Input).press("backspace")
        game.step()
        assert game.checksum() == checksum
