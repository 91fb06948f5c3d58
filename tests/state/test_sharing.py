"""An object that is in several places is still one object after a load."""

from dataclasses import dataclass, field

import numpy as np
import pygame
import pytest

from tickwork import Game, Position, Saves


@dataclass(eq=False)
class Sword:
    wear: int = 0


@dataclass
class Bag:
    items: list = field(default_factory=list)
    held: object = None


@dataclass
class Shelf:
    held: object = None


@pytest.fixture(params=["load", "restart", "rewind"])
def again(request, path):
    """Takes a game that has not begun back to how it is now."""

    def again(game):
        game.save(path)
        game.step()
        ways = {"load": lambda: game.load(path), "rewind": lambda: game.rewind(1)}
        ways.get(request.param, game.restart)()

    return again


@pytest.mark.parametrize("thing", [Sword(), [1], {"a": 1}, {1}, pygame.Vector2(), np.zeros(2)])
def test_one_sword_stays_one_and_two_stay_two(again, thing):
    game = Game(rewind=1)
    hero = game.world.spawn(Bag([thing, Sword(), Sword()], thing))
    again(game)
    bag = game.world.get(hero, Bag)
    assert bag.held is bag.items[0] and bag.items[1] is not bag.items[2]


def test_sharing_spans_rooms_resources_events_and_sets(again):
    game, sword = Game(rewind=1), Sword()
    hero, chest = game.world.spawn(Bag()), game.room("cellar").spawn(Bag())
    game.world.get(hero, Bag).held = {Sword(1), sword, Sword(-1)}
    game.room("cellar").get(chest, Bag).items.append({"best": (sword,)})
    game.add_resource(Shelf(sword))
    game.world.emit(sword)
    again(game)
    sword = game.resource(Shelf).held
    assert sword in game.world.get(hero, Bag).held
    assert game.room("cellar").get(chest, Bag).items[0]["best"][0] is sword
    assert game.world.events(Sword)[0] is sword


def test_a_held_component_or_resource_is_still_the_games_own(again):
    game = Game(rewind=1)
    hero = game.world.spawn(Position(), Sword(), Bag())
    game.add_resource(Shelf((game.world.get(hero, Position), game.world.get(hero, Sword))))
    game.add_resource(Sword(3))
    game.world.get(hero, Bag).held = game.resource(Sword)
    again(game)
    position, sword = game.resource(Shelf).held
    position.x = 5
    assert game.world.get(hero, Position).x == 5 and game.world.get(hero, Sword) is sword
    assert game.world.get(hero, Bag).held is game.resource(Sword)


def test_a_component_can_be_a_resource_too(again):
    game = Game(rewind=1)
    hero = game.world.spawn(Sword())
    game.add_resource(sword := game.world.get(hero, Sword))
    again(game)
    assert game.world.get(hero, Sword) is game.resource(Sword) is sword and sword.wear == 0


def test_a_snapshot_keeps_it():
    world, sword = Game().world, Sword()
    hero = world.spawn(Position(), Bag([sword], sword))
    world.get(hero, Bag).items.append(world.get(hero, Position))
    world.restore(world.snapshot(Bag))
    bag = world.get(hero, Bag)
    bag.items[1].x = 5
    assert bag.held is bag.items[0] and world.get(hero, Position).x == 5


def test_a_persistent_resource_keeps_it(tmp_path):
    def earn(bag: Bag):
        bag.held = Sword()
        bag.items.append(bag.held)

    for ticks in 1, 0:
        game = Game(size=(8, 8), renderer="sdl")
        game.resource(Saves).folder = tmp_path
        game.add_resource(Bag(), persist=True)
        game.add_system(earn)
        game.run(ticks=ticks)
    assert game.resource(Bag).held is game.resource(Bag).items[0]


def test_it_outlasts_the_dropping_of_its_first_holder(path):
    old, new, sword = Game(), Game(version=2), Sword(4)
    old.add_resource(Bag(held=sword), Shelf([sword, sword]))
    old.save(path)
    new.resource(Saves).migrate(1).drop("Bag")
    new.load(path)
    one, other = new.resource(Shelf).held
    assert one is other and one.wear == 4
