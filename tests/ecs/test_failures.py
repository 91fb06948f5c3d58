"""A hook that raises stops no other hook, and leaves no call half done."""

import esper
import pytest

from tickwork import Killed, Position


class Bee: ...


def listen(register, cls):
    """Two hooks, of which the first raises at its second call. Returns whom each has heard of."""
    first, second = [], []

    def fragile(entity, _):
        first.append(entity)
        if len(first) == 2:
            raise ZeroDivisionError

    register(cls, fragile)
    register(cls, lambda entity, _: second.append(entity))
    return first, second


def test_spawn_many(world):
    heard = listen(world.on_add, Bee)
    with pytest.raises(ZeroDivisionError):
        world.spawn_many(5, Bee())
    assert heard == ([1, 2, 3, 4, 5],) * 2
    assert world.count(Bee) == 5


@pytest.mark.parametrize(("hook", "cls"), [("on_add", Killed), ("on_remove", Bee)])
@pytest.mark.parametrize("clear", [False, True])
def test_kill_reap_and_clear(game, world, hook, cls, clear):
    heard, ids = listen(getattr(world, hook), cls), world.spawn_many(5, Bee())
    world.emit(Bee())
    with pytest.raises(ZeroDivisionError):
        world.clear() if clear else (world.kill(ids), game.step())
    assert heard == (ids.tolist(),) * 2
    if clear:
        assert (world.count(Killed), world.events(Bee)) == (0, [])


def test_remove(world):
    heard, ids = listen(world.on_remove, Bee), world.spawn_many(2, Bee()).tolist()
    world.remove(ids[0], Bee)
    with pytest.raises(ZeroDivisionError):
        world.remove(ids[1], Bee)
    assert heard == (ids, ids)


def test_what_a_processor_creates(game, world):
    class Hive(esper.Processor):
        def process(self):
            for _ in range(5):
                esper.create_entity(Bee(), Position())

    heard = listen(world.on_add, Bee)
    game.add_system(Hive())
    with pytest.raises(ZeroDivisionError):
        game.step()
    assert heard == ([1, 2, 3, 4, 5],) * 2


def test_a_hook_that_never_stops_spawning_is_reported(world):
    world.on_add(Bee, lambda entity, _: world.spawn_many(2, Bee()))
    with pytest.raises(RecursionError):
        world.spawn(Bee())
