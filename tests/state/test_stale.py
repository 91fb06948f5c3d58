"""A component from before a load raises, rather than take a write that goes nowhere."""

from abc import ABC
from dataclasses import dataclass
from typing import Generic, TypeVar

import pytest

from tickwork import Body, Circle, Game, Inventory, Position, SaveError, Text, TickworkError

T = TypeVar("T")


@dataclass
class Health:
    hp: int = 1


@dataclass(slots=True)
class Slim:
    hp: int = 1


@dataclass
class Mixed(Slim, ABC, Generic[T]):
    more: int = 2


class Listed(ABC):  # noqa: B024
    def __init_subclass__(cls, *, label):
        cls.label = label


@dataclass
class Potion(Listed, label="potion"):
    hp: int = 1


@dataclass
class Slot(Generic[T]):
    hp: int = 1


@dataclass(slots=True, weakref_slot=True)
class Weak:
    hp: int = 1


@dataclass(frozen=True)
class Kind:
    name: str = "rat"


@dataclass
class Best:
    health: object = None


@pytest.mark.parametrize("way", ["load", "restart", "rewind", "restore"])
@pytest.mark.parametrize(
    "component",
    [Health(), Slim(), Mixed(), Potion(), Slot(), Weak(), Text("a"), Body(Circle(1)), Inventory()],
)
def test_it_raises(path, way, component):
    game, cls = Game(rewind=1, renderer="sdl"), type(component)
    entity = game.world.spawn(Position(), component, Kind())
    kept, kind = game.world.get(entity, cls), game.world.get(entity, Kind)
    snapshot = game.world.snapshot()
    game.save(path)
    game.step(draw=True)
    argument = {"load": [path], "restart": [], "rewind": [1], "restore": [snapshot]}[way]
    getattr(game.world if way == "restore" else game, way)(*argument)
    game.step(draw=True)
    with pytest.raises(TickworkError, match=cls.__name__):
        kept.hp = 5
    with pytest.raises(TickworkError, match=cls.__name__):
        _ = kept.hp
    assert kind.name == "rat" and Health.__subclasses__() == []


def test_so_does_one_from_build_whose_entity_was_killed_and_is_back():
    game = Game()
    kept = game.world.get(hero := game.world.spawn(Health()), Health)
    game.step()
    game.world.kill(hero)
    game.step()
    game.restart()
    with pytest.raises(TickworkError, match="Health"):
        kept.hp = 5
    game.add_resource(Best(kept))
    with pytest.raises(SaveError, match=r"Best\.health"):
        game.checksum()


def test_one_that_a_persistent_resource_holds_keeps_its_values():
    game = Game()
    game.add_resource(best := Best(), persist=True)
    hero = game.world.spawn(Health())
    game.step()
    best.health = game.world.get(hero, Health)
    best.health.hp = 9
    game.restart()
    assert (best.health.hp, game.world.get(hero, Health).hp) == (9, 1)
