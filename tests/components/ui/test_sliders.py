"""A slider's stops, and the number beside it."""

import pytest
from menus import area, game_with, menu, tap

from tickwork import ui
from tickwork.testing import Script, play


def with_slider(**options):
    game = game_with(menu(ui.Slider("s", **options)))
    return game, game.world.get(ui.find(game.world, "s"), ui.Slider)


@pytest.mark.parametrize(
    ("options", "keys", "values"),
    [
        ({"high": 10, "step": 3}, "rrrrllll", [3, 6, 9, 10, 9, 6, 3, 0]),
        ({"high": 10, "step": 2, "value": 1}, "rr", [2, 4]),
        ({"high": 10, "step": 2, "value": 3}, "ll", [2, 0]),
        ({"low": 5, "high": 45, "step": 20, "value": 5}, "rrr", [25, 45, 45]),
        ({"high": 0.58, "step": 0.01, "value": 0.56}, "rrll", [0.57, 0.58, 0.57, 0.56]),
        ({"low": -0.3, "step": 0.1, "value": 0.1}, "llllll", [0.0, -0.1, -0.2, -0.3, -0.3, -0.3]),
        ({"low": -1e30, "high": 1e30, "step": 0.5, "value": 70.0}, "rl", [70.5, 70.0]),
        ({"high": 0, "step": 1}, "rl", [0, 0]),
    ],
)
def test_a_key_goes_to_the_next_stop(options, keys, values):
    game, slider = with_slider(**options)
    seen = [(tap(game, {"r": "right", "l": "left"}[key]), slider.value)[1] for key in keys]
    assert repr(seen) == repr(values)


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({"value": 0.5}, "50%"),
        ({"value": 0.125, "step": 0.001}, "12.5%"),
        ({"high": 5e6, "value": 1234567}, "1234567"),
        ({"high": 0.01, "step": 0.001, "value": 0.004}, "0.004"),
        ({"low": -1, "value": -0.001}, "0"),
        ({"high": 9, "value": 1 / 3}, "0.33"),
        ({"high": 0}, "0"),
    ],
)
def test_its_number_tells_its_steps_apart(options, shown, monkeypatch):
    labels = []
    monkeypatch.setattr(ui.Painter, "label", lambda _, text, *more, **named: labels.append(text))
    with_slider(**options)[0].screenshot()
    assert labels[-1] == shown


@pytest.mark.parametrize("field", ["disabled", "hidden"])
def test_one_that_goes_in_mid_drag_does_not_follow_the_mouse_afterwards(field):
    game, slider = with_slider()
    x, y = area(game, "s").center
    play(game, Script().point(x, y).press("mouse_left").wait(2))
    value = slider.value
    setattr(slider, field, True)
    play(game, Script().wait(1).release("mouse_left").wait(1))
    setattr(slider, field, False)
    play(game, Script().point(x + 15, y).wait(2))
    assert slider.value == value > 0
