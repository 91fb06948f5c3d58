import copy
from dataclasses import dataclass

import numpy as np
import pytest

from tickwork import Game, Immortal, Killed, Position, TickworkError, Velocity, WorldFull


@dataclass
class Health:
    points: int = 3


class Tag: ...


def test_a_loop_that_kills_and_spawns_visits_each_survivor_once(world):
    ids = [world.spawn(Position()) for _ in range(100)]
    visited = []
    for entity, _ in world.query(Position):
        visited.append(entity)
        if entity == ids[9]:
            world.kill(ids[9:11])
            world.spawn(Position())
    assert visited == ids[:10] + ids[11:]


def test_ids_rise_and_are_never_reused(game, world):
    first = world.spawn()
    world.kill(first)
    game.step()
    second = world.spawn()
    world.clear()
    assert first < second < world.spawn_many(2)[0]


def test_the_killed_are_passed_over_but_readable_until_reap(game, world):
    entity = world.spawn(Health(7))
    world.kill(entity)
    assert not world.alive(entity)
    assert world.count(Health) == 0
    assert world.first(Health) is None
    assert world.single(Health, Killed) == (entity, Health(7), Killed())
    game.step()
    assert world.try_get(entity, Health) is None


def test_adding_killed_is_killing(game, world):
    mortal, immortal = world.spawn(Tag()), world.spawn(Tag(), Immortal())
    for entity in (mortal, immortal):
        world.add(entity, Killed())
    world.spawn(Tag(), Killed())
    world.spawn_many(2, Tag(), Killed())
    game.step()
    assert [entity for entity, _ in world.query(Tag)] == [immortal]
    assert world.count(Killed) == 0


def test_reap_removes_what_hooks_kill_in_the_same_tick(game, world):
    chain = [world.spawn(Health(index)) for index in range(5)]
    seen = []

    def spread(entity, health):
        seen.append(health.points)
        world.kill(entity - 1)

    world.on_remove(Health, spread)
    world.kill(chain[-1])
    game.step()
    assert seen == [4, 3, 2, 1, 0]
    assert not any(world.has(entity, Health) for entity in chain)


def test_a_hook_that_raises_leaves_the_rest_for_the_next_reap(game, world):
    seen = []
    world.on_remove(Health, lambda entity, health: seen.append(6 // health.points))
    ids = [world.spawn(Health(points)) for points in (1, 0, 2)]
    world.kill(ids)
    with pytest.raises(ZeroDivisionError):
        game.step()
    game.step()
    assert seen == [6, 3]
    assert world.count(Killed) == 0


def test_clear_keeps_resources_and_drops_immortals_and_events(game, world):
    game.add_resource(Health(9))
    world.spawn(Immortal())
    world.emit(Tag())
    world.clear()
    assert (world.count(), world.events(Tag), game.resource(Health)) == (0, [], Health(9))


def test_numpy_ids_work_wherever_ints_do(world):
    ids = world.spawn_many(3, Health())
    world.add(ids[0], Tag())
    world.remove(ids[1], Health)
    world.kill(ids[2])
    assert [(type(e), e) for e, _ in world.query(Health)] == [(int, ids[0])]


def test_a_full_pool_changes_nothing_and_reaping_makes_room():
    game = Game(max_entities=3)
    ids = game.world.spawn_many(2, Health())
    with pytest.raises(WorldFull, match="max_entities"):
        game.world.spawn_many(10**12, Health())
    game.world.kill(ids)
    game.step()
    assert game.world.spawn_many(3).tolist() == [3, 4, 5]


@pytest.mark.parametrize(
    ("call", "builtin", "message"),
    [
        (lambda w: w.spawn(Velocity(), Tag), TypeError, r"Tag is a class.*Tag\(\.\.\.\)"),
        (lambda w: w.spawn([Tag()]), TypeError, "a bundle is a tuple"),
        (lambda w: w.spawn(Tag(), None), TypeError, "lack its `return`"),
        (lambda w: w.spawn(None), TypeError, "None is not a component"),
        (lambda w: w.spawn_many(-1), ValueError, "count of spawn_many"),
        (lambda w: w.spawn_many(Tag()), TypeError, "whole number"),
        (lambda w: w.add(1, Velocity(), Tag), TypeError, "Tag is a class"),
        (lambda w: w.add(99, Tag()), KeyError, "entity 99 was never spawned"),
        (lambda w: w.add(Tag(), Tag()), TypeError, "an entity is an int"),
        (lambda w: w.get(1, Velocity), KeyError, "1 has no Velocity; it has Health, Position"),
        (lambda w: w.get(1, Position()), TypeError, "expected a class"),
        (lambda w: w.remove(1, Health()), TypeError, "expected a class"),
        (lambda w: w.remove(1), TypeError, "see also kill"),
        (lambda w: w.kill(None), TypeError, "an entity is an int"),
        (lambda w: w.kill([1, "2"]), TypeError, "an entity is an int"),
        (lambda w: w.kill(np.array([True])), TypeError, "for a mask"),
        (lambda w: w.query(), TypeError, "at least one"),
        (lambda w: w.query(Position()), TypeError, "expected a class"),
        (lambda w: w.query(Position, without=Tag()), TypeError, "expected a class"),
        (lambda w: w.count(Health()), TypeError, "expected a class"),
        (lambda w: w.single(Tag), KeyError, "there are 0"),
        (lambda w: w.single(Health), ValueError, "there are 2"),
        (lambda w: w.emit(Tag), TypeError, "Tag is a class"),
        (lambda w: w.on_add(Tag, None), TypeError, "a hook is a function"),
        (copy.deepcopy, RuntimeError, "cannot be copied"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(world, call, builtin, message):
    world.spawn_many(2, Position(1, 2), Health())
    with pytest.raises(TickworkError, match=message) as caught:
        call(world)
    assert isinstance(caught.value, builtin)
    assert list(world.query(Position, Health)) == [(e, Position(1, 2), Health()) for e in (1, 2)]
    assert world.count(Velocity) == 0
    assert world.spawn() == 3
