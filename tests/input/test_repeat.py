import math
from dataclasses import dataclass, field
from fractions import Fraction

import pytest

from tickwork import Choices, Game, Input, TickworkError, Time
from tickwork.input.controls import Controls
from tickwork.testing import Script, assert_no_hidden_state, play, record


@dataclass
class Heard:
    ticks: list[int] = field(default_factory=list)


def build(rate=60, **rhythm):
    def listen(keys: Input, time: Time, heard: Heard):
        if keys.repeated("step", **rhythm):
            heard.ticks.append(time.tick)

    game = Game(tick_rate=rate, rewind=1)
    game.resource(Input).bind("step", "right", "d", "pad_stick_right")
    game.add_resource(Heard())
    game.add_system(listen)
    return game


@pytest.mark.parametrize("rate", [50, 60, 144])
@pytest.mark.parametrize(("delay", "every"), [("0.3", "0.1"), ("0", "0.07"), ("0.25", "0.001")])
def test_repeats_fall_on_the_ticks_that_exact_arithmetic_gives(rate, delay, every):
    game = build(rate, delay=float(delay), every=float(every))
    game.resource(Time).scale = 0
    play(game, Script().hold("d", ticks=150).wait(20))
    due = {math.ceil((Fraction(delay) + n * Fraction(every)) * rate) for n in range(3000)}
    assert game.resource(Heard).ticks == sorted({0} | {tick for tick in due if tick < 150})


def test_a_stick_keeps_its_rhythm_as_it_wavers_and_as_a_key_joins_it():
    game = build()
    for tick in range(26):
        game.resource(Controls).feed("pad1_stick_right", 0.6 + tick / 100)
        play(game, Script().press("d").wait(1) if tick == 5 else Script().wait(1))
    assert game.resource(Heard).ticks == [0, 18, 24]


def test_a_new_press_starts_the_delay_again():
    game = play(build(), Script().hold("d", ticks=17).hold("d", ticks=20))
    assert game.resource(Heard).ticks == [0, 17, 35]


def test_the_rhythm_saves_rewinds_and_replays(tmp_path):
    assert_no_hidden_state(build, Script().hold("d", ticks=32), every=7)
    game = play(build(), Script().press("d").wait(10))
    with record(game, tmp_path / "tape"):
        game.step(30)
    assert play(build(), tmp_path / "tape").resource(Heard).ticks == [0, 18, 24, 30, 36]
    game.rewind(19)
    game.step(10)
    assert game.resource(Heard).ticks == [0, 18, 24, 30]


def test_a_held_key_runs_down_a_menu_and_stops_at_its_end():
    game = Game()
    menu = game.world.get(game.world.spawn(Choices(list("abcde"))), Choices)
    seen = []
    for script in (
        Script().hold("down", ticks=40),  # since before it opened
        Script().press("down").wait(25),
        Script().wait(60).release("down"),
        Script().tap("down"),
    ):
        play(game, script)
        seen.append(menu.index)
    assert seen == [0, 3, 4, 0]


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda keys: keys.repeated(), "Input.repeated needs at least one name"),
        (lambda keys: keys.repeated("lefft"), "did you mean 'left'"),
        (lambda keys: keys.repeated("left", every=-1), "every must be at least 0"),
        (lambda keys: keys.repeated("click"), "did you mean 'mouse_left'"),
        (lambda keys: keys.bind("undo", "ctrl+z"), r"held\('ctrl'\) and pressed\('z'\)"),
    ],
)
def test_slips(slip, advice):
    with pytest.raises(TickworkError, match=advice):
        slip(Game().resource(Input))
