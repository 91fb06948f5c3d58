import enum
from collections import defaultdict, deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pygame
import pytest

from tickwork import Position, TickworkError


@dataclass
class Bag:
    contents: object


@dataclass(slots=True, frozen=True)
class Slotted:
    contents: object


class Plain:
    def __init__(self, contents):
        self.contents = contents


class Named(NamedTuple):
    contents: object


class Team(enum.Enum):
    RED = 1


def test_bundles_nest_and_the_later_component_wins(world):
    ship = Position(1, 1), (Bag("ore"), (Plain(0),))
    entity = world.spawn(ship, (Bag("gold"),), Position(2, 2))
    assert world.single(Position, Bag) == (entity, Position(2, 2), Bag("gold"))
    assert world.has(entity, Plain)


@pytest.mark.parametrize("holder", [Bag, Slotted, Plain, Named])
@pytest.mark.parametrize(
    ("make", "change"),
    [
        (lambda: [[1]], lambda c: c[0].append(2)),
        (lambda: {"a": {1}}, lambda c: c["a"].add(2)),
        (lambda: ([1],), lambda c: c[0].append(2)),
        (lambda: deque([[1]], 2), lambda c: c[0].append(2)),
        (lambda: defaultdict(list), lambda c: c["a"].append(2)),
        (lambda: Bag([1]), lambda c: c.contents.append(2)),
        (lambda: np.zeros(1), lambda c: c.fill(2)),
        (lambda: pygame.Vector2(), lambda c: c.update(1, 2)),
        (lambda: Position(), lambda c: c.teleport(1, 2)),
    ],
)
def test_entities_share_no_data_with_their_bundle_or_each_other(world, holder, make, change):
    original = holder(make())
    ids = [world.spawn(original), *world.spawn_many(2, original), world.spawn()]
    world.add(ids[-1], original)
    for entity in ids:
        contents = world.get(entity, holder).contents
        assert contents == make()
        change(contents)
        assert contents != make()
    assert original.contents == make()


def test_other_objects_stay_shared(world):
    surface = pygame.Surface((1, 1))
    entity = world.spawn(Bag([surface]), Team.RED)
    assert world.get(entity, Bag).contents[0] is surface
    assert world.get(entity, Team) is Team.RED


def test_a_falsy_component_is_still_there(world):
    class Stack(list): ...

    entity = world.spawn(Stack())
    assert world.single(Stack) == (entity, [])
    assert world.get(entity, Stack) == world.try_get(entity, Stack) == []


def test_an_uncalled_bundle_function_is_explained(world):
    def ship():
        return (Position(),)

    with pytest.raises(TickworkError, match=r"ship is a function.*ship\(\.\.\.\)"):
        world.spawn(ship)


def test_data_that_contains_itself_is_refused(world):
    loop = []
    loop.append(loop)
    with pytest.raises(TickworkError, match="Bag holds data that contains itself"):
        world.spawn(Bag(loop))
    assert world.count() == 0
