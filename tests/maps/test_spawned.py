"""The levels that a room remembers, and their objects made again."""

import os
from dataclasses import dataclass
from itertools import count

import pytest

from tickwork import (
    Body,
    Bundle,
    Children,
    Circle,
    Fade,
    Maps,
    Position,
    TickworkError,
    Tilemap,
    Velocity,
)
from tickwork.devtools.watch.asset_reload import AssetWatcher


@dataclass
class Bat:
    key: tuple = ()


@dataclass
class Lever:
    target: int | None


class Hero: ...


class Wing: ...


def bat(level_name, object_id):
    return Bat((level_name, str(object_id))), Body(Circle(2)), Children((Position(), Wing()))


def lever(target: int | None):
    return Lever(target)


CLASSES = {"bat": bat, "hero": Hero, "lever": lever}
THINGS = [
    ("hero", 0, 0, {}),
    ("bat", 8, 0, {}),
    ("bat", 16, 0, {}),
    ("lever", 0, 8, {"target": {3}}),
]


def drawn(ed, form, things=THINGS):
    return ed.either(form, {"Ground": {(0, 3): 1}, "Things": things})


def places(world, cls):
    return {entity: (at.x, at.z) for entity, _, at in world.query(cls, Position)}


def test_a_function_knows_its_objects_id_and_may_leave_it_out(ed, form):
    drawn(ed, form)
    game = ed.game()

    def some(level_name, object_id) -> Bundle | None:
        return bat(level_name, object_id) if int(object_id) > 2 else None

    level = game.resource(Maps).spawn("map", {"bat": some})
    entity, found = game.world.single(Bat)
    assert found.key == (level.name, "3") and list(level.objects.values()) == [entity]


def test_only_the_named_classes_come_back_even_after_a_load(ed, form):
    drawn(ed, form)
    game = ed.game()
    level = game.resource(Maps).spawn("map", CLASSES, at=(100, 0))
    dead, living = (before := places(game.world, Bat))
    game.world.get(level.layers["Ground"], Tilemap).set(0, 3, 0)
    game.world.single(Hero, Position)[2].x = 7
    game.world.kill(dead)
    game.world.add(living, Velocity(60, 0), Hero())
    game.world.spawn(Fade(Position, "y", 99, entity=living, seconds=9))
    game.step(5)
    game.save(ed.folder / "slot")
    (new := ed.game()).load(ed.folder / "slot")
    for each in game, new:
        maps, world = each.resource(Maps), each.world
        assert maps.spawned() == [level] and maps.spawned("nowhere") == []
        again = maps.respawn(level, {"bat": bat})
        each.step(5)
        assert sorted((now := places(world, Bat)).values()) == sorted(before.values())
        assert living in now and dead not in now and set(now) < set(again.objects.values())
        assert (world.count(Wing), world.count(Fade), world.get(living, Position).y) == (2, 0, 4)
        assert world.single(Hero, Position)[2].x == 7 and world.single(Lever)[1].target == living
        assert world.single(Tilemap)[1].get(0, 3) == 0 and maps.spawned() == [again]
    assert game.checksum() == new.checksum()


def test_what_has_left_is_not_made_twice_and_each_copy_of_a_level_is_its_own(ed, form):
    drawn(ed, form)
    maps = (game := ed.game()).resource(Maps)
    first, second = (maps.spawn("map", CLASSES, at=(x, 0)) for x in (0, 100))
    game.move(min(places(game.world, Hero)), "away")
    game.world.kill(list(places(game.world, Bat)))
    maps.respawn(first, CLASSES)
    assert sorted(x for x, _ in places(game.world, Bat).values()) == [12, 20]
    assert [x for x, _ in places(game.world, Hero).values()] == [104]
    assert game.world.alive(
        game.world.get(first.objects[4 if form == "tiled" else "4"], Lever).target
    )
    maps.despawn(first)
    game.step()
    assert maps.spawned() == [second] and game.room("away").count(Hero) == 1
    assert (game.world.count(Tilemap), game.world.count(Bat), game.world.count(Wing)) == (1, 0, 0)
    game.world.clear()
    for gone in second, maps.level("map"), "map":
        with pytest.raises(TickworkError, match=r"not spawned|Level"):
            maps.respawn(gone, CLASSES)


def test_a_failure_changes_nothing(ed, form):
    drawn(ed, form)
    level = (game := ed.game()).resource(Maps).spawn("map", CLASSES)
    before = game.checksum()
    with pytest.raises(TickworkError, match="lacks"):
        game.resource(Maps).respawn(level, {"bat": bat, "lever": lambda speed: ()})
    assert game.checksum() == before


def test_levels_that_were_killed_do_not_grow_the_save(ed):
    drawn(ed, "tiled")
    game, sizes = ed.game(), []
    for x in range(20):
        level = game.resource(Maps).spawn("map", at=(x, 0))
        game.world.kill(level.layers.values())
        game.step()
        game.save(path := ed.folder / "slot")
        sizes.append(path.stat().st_size)
    assert sizes[-1] < sizes[2] + 20 and not game.resource(Maps).spawned()


def test_a_level_in_a_room_that_a_patch_adds_keeps_its_entities(ed):
    drawn(ed, "tiled")
    (old := ed.game()).world.spawn_many(5, Position())
    old.save(ed.folder / "slot")
    maps = (new := ed.game()).resource(Maps)
    maps.spawn("map", CLASSES, room="added")
    new.load(ed.folder / "slot")
    maps.respawn(*maps.spawned("added"), CLASSES)
    assert (new.room("added").count(Bat), new.world.count(Position)) == (2, 5)


@pytest.mark.parametrize("form", ["tiled", "ldtk", "world"])
def test_watching_makes_again_only_what_was_edited(ed, form):
    name, kind = ("realm", "tiled") if form == "world" else ("map", form)
    drawn(ed, kind)
    ed.write("realm.world", {"maps": [{"fileName": "map.tmj"}]})
    game, said, times = ed.game(), [], count(1)
    game.resource(Maps).spawn(name, CLASSES)
    watcher, world = AssetWatcher(game, said.append), game.world

    def edit(things):
        os.utime(drawn(ed, kind, things), (next(times),) * 2)
        for _ in range(3):
            watcher.look()
        game.step()
        return {entity: x for entity, (x, _) in places(world, Bat).items()}

    dead, living = places(world, Bat)
    world.kill(dead)
    world.single(Hero, Position)[2].x = 7
    moved = [*THINGS[:2], ("bat", 24, 0, {}), THINGS[3]]
    assert edit(moved) == {living: 28}
    assert sorted(edit([*moved, ("bat", 40, 0, {})]).values()) == [28, 44]
    assert len(edit([*moved, ("lever", 0, 0, {})])) == 2
    assert any("Kept the old" in line and "'target'" in line for line in said)
    assert edit(moved) == {living: 28} and world.count(Wing) == 1
    assert world.single(Hero, Position)[2].x == 7 and world.single(Lever)[1].target == living
