"""The rewind history encodes only what has changed, and misses no change."""

from dataclasses import dataclass, field

import numpy as np
import pygame
import pytest
from work import calls

import tickwork as tw
from tickwork.app.saving.save_load import SaveLoad


@dataclass
class Bag:
    things: list = field(default_factory=list)


@dataclass(slots=True)
class Purse:
    coins: float = 1
    at: pygame.Vector2 = field(default_factory=pygame.Vector2)


def idle_rooms(game):
    for number in range(50):
        game.room(f"cave {number}").spawn_many(20, tw.Position(), tw.Body(tw.Box(3, 3), mass=0))


def large_map(game):
    game.world.spawn(tw.Tilemap(np.ones((1000, 1000), int), tile_size=16))


def old_cuts(game):
    game.assets.add("earth", pygame.Surface((8, 8)))
    game.world.spawn(tw.Terrain("earth", cuts=[(x, 0, tw.Circle(2)) for x in range(3000)]))


def many_bodies(game):
    game.world.spawn_many(1000, tw.Body(tw.Box(3, 3), mass=0))


@pytest.mark.parametrize("add", [idle_rooms, large_map, old_cuts, many_bodies])
def test_what_does_not_change_costs_no_time_and_no_history(add):
    def cost(add):
        game = tw.Game(rewind=0.1)
        game.world.spawn(tw.Position(), tw.Velocity(1, 1))
        add(game)
        game.remove_system(tw.PhysicsSolve)
        game.step(10)
        return calls(game.step), game.resource(SaveLoad).history.bytes

    (work, size), (bare_work, bare_size) = cost(add), cost(lambda game: None)
    assert work < 1.3 * bare_work and size < 1.5 * bare_size


CHANGES = {
    "a packed field": lambda room, e: setattr(room.get(e, tw.Position), "x", 9),
    "a text": lambda room, e: setattr(room.get(e, tw.Sprite), "image", "box 2x2 #ffffffff"),
    "a body": lambda room, e: setattr(room.get(e, tw.Body), "friction", 0.25),
    "a new body": lambda room, e: room.add(e, tw.Body(tw.Circle(9), mass=0)),
    "a tile": lambda room, e: room.get(e, tw.Tilemap).set(0, 0, 5),
    "a list": lambda room, e: room.get(e, Bag).things[0].append(2),
    "an array": lambda room, e: room.get(e, Bag).things[1].fill(3),
    "a slot": lambda room, e: setattr(room.get(e, Purse), "coins", 1.0),
    "a vector": lambda room, e: room.get(e, Purse).at.update(1, 2),
    "a spawn": lambda room, e: room.spawn(),
    "a kill": lambda room, e: room.kill(e),
    "a removal": lambda room, e: room.remove(e, Bag),
    "an event": lambda room, e: room.emit(Bag()),
    "a title": lambda room, e: setattr(room, "title", "Cave"),
}


def furnished(name):
    game = tw.Game(rewind=1)
    room, bag = game.room(name), Bag([[1], np.zeros(2)])
    ground = tw.Body(tw.Box(3, 3), mass=0), tw.Tilemap([[0]], tile_size=8, solid_from=None)
    entity = room.spawn(tw.Position(), tw.Sprite.box(1, 1), ground, bag, Purse())
    game.step(2)
    return game, room, entity


@pytest.mark.parametrize("name", ["main", "cave"])
@pytest.mark.parametrize("change", CHANGES)
def test_each_change_is_in_the_history(name, change):
    game, room, entity = furnished(name)
    game.step(2)
    CHANGES[change](room, entity)
    expected = game.checksum()
    game.step(2)
    game.rewind(2)
    assert game.checksum() == expected


def test_an_idle_rooms_settings_are_in_the_history():
    game, _, _ = furnished("cave")
    game.resource(tw.Physics, room="cave").gravity = (0, 5)
    game.resource(tw.Camera, room="cave").zoom = 2
    expected = game.checksum()
    game.step(2)
    game.rewind(2)
    assert game.checksum() == expected


@pytest.mark.parametrize("name", ["main", "cave"])
@pytest.mark.parametrize("cls", [Bag, tw.Body])
def test_a_component_that_a_resource_holds_is_still_one_object(name, cls):
    game, room, entity = furnished(name)
    game.add_resource(Bag([room.get(entity, cls)]))
    game.step(2)
    game.rewind(1)
    assert game.resource(Bag).things[0] is room.get(entity, cls)


def test_each_restart_begins_alike():
    game, room, entity = furnished("main")
    starts = []
    for change in CHANGES.values():
        game.restart()
        starts.append(game.checksum())
        change(room, entity)
        game.step()
    assert len(set(starts)) == 1
