import subprocess
import sys

import pytest

import tickwork
from tickwork import Game, Lifetime, Position, Time, Velocity
from tickwork.clock.time import FastForward
from tickwork.components.ui import SAVED
from tickwork.ecs.pool import Pool
from tickwork.ecs.resources import Resources
from tickwork.plugin.rules import Around, Rules


def test_every_place_in_the_order_is_filled_by_a_plugin():
    game = Game()
    assert "move" in game.resource(Rules).unfilled
    types = [each for each in vars(tickwork.components).values() if isinstance(each, type)]
    game.resource(Pool).first_use.note([*types, *SAVED, FastForward])
    assert game.resource(Rules).unfilled == []


def test_a_features_rules_are_imported_with_its_first_entity():
    script = """
import sys
from tickwork import Game, Timer
def rules():
    inside = (name.split(".")[2:] for name in sys.modules if name.startswith("tickwork.systems."))
    return {each[0] for each in inside if len(each) == 2}
game = Game()
game.step(2)
before = rules()
game.world.spawn(Timer(1))
print(sorted(before), sorted(rules() - before))
"""
    out = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert out.decode().strip() == "['actors', 'camera', 'ui'] ['timers']"


def test_a_feature_that_is_first_used_within_a_tick_acts_in_that_tick():
    def shoot(world: tickwork.World, time: Time):
        if time.tick == 0:
            world.spawn(Position(), Velocity(60, 0), Lifetime(1))

    game = Game()
    game.add_system(shoot)
    game.step()
    assert game.world.single(Position)[1].x == 1


def ordered(*places):
    resources = Resources()
    resources.add(Pool(1))
    return Rules({Game: places}, resources)


def test_rules_run_in_their_places_whatever_order_they_come_in():
    log, rules = [], ordered("first", Around("twice", "inner"), "last")

    def first():
        log.append("first")
        if "last" in rules.unfilled:
            rules.add(last)

    def twice(run):
        run()
        run()

    def inner():
        log.append("inner")

    def last():
        log.append("last")

    rules.add(inner, first)
    rules.run[Game]()
    assert log == ["first", "inner", "last"]
    rules.add(twice)
    rules.run[Game]()
    assert log[3:] == ["first", "inner", "inner", "last"]
    with pytest.raises(LookupError, match="inner"):
        rules.add(inner)
