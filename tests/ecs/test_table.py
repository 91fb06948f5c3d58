"""A table keeps nothing of play that has left nothing behind."""

import gc
import random
import subprocess
import sys
import weakref

import esper
import pytest

from tickwork import Game, Position, Sprite, Text, Velocity
from tickwork.ecs.pool import Pool
from tickwork.ecs.table import Table


def test_combinations_that_are_gone_are_dropped_and_queries_stay_right(game, world):
    tags, chance = [type(f"Tag{i}", (), {}) for i in range(14)], random.Random(1)
    model = {world.spawn(Position()): set() for _ in range(10)}
    for _ in range(3000):
        entity, tag = chance.choice(list(model)), chance.choice(tags)
        if chance.random() < 0.01:
            world.kill(entity)
            has = model.pop(entity)
            model[world.spawn(*(cls() for cls in has))] = has
            continue
        world.remove(entity, tag) if tag in model[entity] else world.add(entity, tag())
        model[entity] ^= {tag}
        having = [each for each, has in model.items() if tag in has]
        assert [each for each, _ in world.query(tag)] == having
        assert world.count(tag) == len(having)
    assert game.resource(Pool).top_kind < 400


def test_classes_that_were_made_in_play_are_freed(game, world):
    classes = weakref.WeakSet()
    for i in range(3000):
        classes.add(cls := type(f"Wave{i}", (), {}))
        world.kill(world.spawn(cls()))
        game.resource(Table).reap()
    gc.collect()
    assert len(classes) < 1500


def test_a_game_that_its_own_component_class_holds_is_freed():
    def play():
        game = Game()

        class Door:
            def open(self):
                game.enter("hall")

        game.world.spawn(Door())
        return weakref.ref(game)

    dropped = play()
    play()
    gc.collect()
    assert dropped() is None


MANY_GAMES = """
import resource
from tickwork import Game, Position, Sprite, Velocity

for count in range(60):
    game = Game(size=(64, 64), renderer="sdl")
    game.world.spawn(Position(), Velocity(), Sprite.box(4, 4))
    game.step(draw=True)
    if count in (0, 59):
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="ru_maxrss is in kilobytes only on Linux")
def test_many_games_take_little_more_memory_than_one():
    first, last = map(int, subprocess.check_output([sys.executable, "-c", MANY_GAMES]).split())
    assert last - first < 40_000


def test_a_removed_room_is_freed_and_its_archetype_codes_are_used_again(game):
    class Look(esper.Processor):
        def process(self):
            esper.get_component(Position)

    game.add_system(Look())
    game.step()  # rooms made before this are kept for a restart
    home, tables = game.world.name, weakref.WeakSet()
    for level in range(12):
        game.enter(name := f"level {level}")
        game.world.spawn(Position(), Sprite.box(level + 1, 2), Text("a"))
        game.step(draw=True)
        tables.add(game.resource(Table))
        game.enter(home)
        game.remove_room(name)
        game.step(draw=True)
        if level % 4 == 3:
            gc.collect()
    assert len(tables) == 0
    assert game.resource(Pool).top_kind < 10


def test_toggling_tags_does_not_add_to_a_ticks_work():
    game, chance = Game(), random.Random(0)
    world, tags = game.world, [type(f"Tag{number}", (), {}) for number in range(14)]
    entities = world.spawn_many(30, Position(), Velocity(1, 1)).tolist()

    def toggle(times):
        for _ in range(times):
            entity, tag = chance.choice(entities), chance.choice(tags)
            world.remove(entity, tag) if world.has(entity, tag) else world.add(entity, tag())

    def held():
        return max(len(each.archetypes) for each in world._table._selections.values())

    game.step(2)
    toggle(3000)
    assert held() < 400  # which each tick after a change goes through


def test_what_is_derived_lasts_until_an_entity_or_its_types_change(game, world):
    table, counts = game.resource(Table), []

    def moving(table):
        counts.append(table.select(Velocity).count)
        return counts[-1]

    entity = world.spawn(Position())
    assert table.derived(moving) == 0
    world.add(entity, Position(1, 2))
    assert table.derived(moving) == 0 and counts == [0]
    world.add(entity, Velocity())
    assert table.derived(moving) == 1
    world.kill(entity)
    assert table.derived(moving) == 0
