"""Restarting, registering types, and what a recording forgives."""

from dataclasses import dataclass

import pytest

from tickwork import (
    Game,
    Position,
    Random,
    SaveError,
    Sprite,
    TickworkError,
    Time,
)
from tickwork.testing import Script, assert_no_hidden_state, play, record


@dataclass
class Piece:
    cell: int


class Spark: ...


def test_a_restart_can_deal_other_cards():
    game = Game()

    def dealt(**options):
        game.step()
        game.restart(**options)
        return game.resource(Random).random()

    assert dealt() == dealt() != dealt(seed=5) == Game(seed=5).resource(Random).random()


def sparking(*registered, seed=0, spark=Spark):
    game = Game(seed=seed)
    game.register(*registered)
    game.add_system(lambda world: world.kill(world.spawn(spark())))
    return game


def test_a_passing_type_that_a_new_run_would_not_find_is_hidden_state():
    class Ember: ...

    assert_no_hidden_state(sparking, Script().wait(3))
    with pytest.raises(AssertionError, match=r"Ember.*game\.register"):
        assert_no_hidden_state(lambda: sparking(spark=Ember), Script().wait(3))


def test_a_module_can_be_registered_whole_and_a_fresh_seed_is_no_hidden_state():
    assert_no_hidden_state(lambda: sparking(__name__, seed=None), Script().wait(3))
    with pytest.raises(TickworkError, match="not 'Spark'"):
        sparking("Spark")


def test_a_new_resource_is_no_difference_to_a_recording(tmp_path):
    with record(game := sparking(Spark), tmp_path / "tape"):
        game.step(3)
    (later := sparking(Spark)).add_resource(Piece(0))
    assert play(later, tmp_path / "tape").resource(Time).tick == 3


def test_a_recording_can_overlook_a_change_of_looks(tmp_path):
    def painted(colour):
        game = Game()
        game.add_system(lambda world: world.spawn(Sprite.box(2, 2, colour)))
        return game

    with record(game := painted("red"), tmp_path / "tape"):
        game.step(3)
    with pytest.raises(AssertionError, match="in Sprite"):
        play(painted("blue"), tmp_path / "tape")
    assert play(painted("blue"), tmp_path / "tape", ignore=[Sprite]).world.count() == 3


def test_a_kept_component_whose_entity_is_gone_is_named():
    game = Game()
    entity = game.world.spawn(Position())
    game.add_resource(Piece(game.world.get(entity, Position)))
    game.world.clear()
    with pytest.raises(SaveError, match=r"Piece\.cell cannot be saved: its entity is gone"):
        game.checksum()


def test_a_generator_that_was_kept_follows_a_new_seed():
    game = Game()
    generator = game.resource(Random).numpy
    game.step()
    game.restart(seed=5)
    assert generator is game.resource(Random).numpy
    assert generator.random() == Game(seed=5).resource(Random).numpy.random()


def test_a_games_own_field_called_internal_is_recorded(tmp_path):
    def build(value):
        game = Game()
        game.add_resource(engine := Motor())
        game.add_system(lambda _: setattr(engine, "_internal", value))
        return game

    @dataclass
    class Motor:
        _internal: int = 0

    with record(game := build(1), tmp_path / "tape"):
        game.step()
    with pytest.raises(AssertionError, match="Motor"):
        play(build(2), tmp_path / "tape")


def test_a_save_of_one_short_tick_does_not_start_a_slower_game_again(tmp_path):
    (fast := Game(tick_rate=240)).step()
    fast.save(tmp_path / "save")
    (game := Game()).on_start(lambda world: world.spawn())
    game.load(tmp_path / "save")
    game.step()
    assert game.world.count() == 0
