"""The levels in a game's rooms: spawning them, describing them, and making their objects again."""

import math
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from msgspec import msgpack

from tickwork.components import Tile
from tickwork.content.asset_store import AssetStore
from tickwork.content.formats import model
from tickwork.content.map_art import MapArt
from tickwork.content.names import composed
from tickwork.core.checks import Point
from tickwork.core.errors import BadType, BadValue, NotFound, TickworkError
from tickwork.core.ids import BuiltId
from tickwork.ecs.table import Table
from tickwork.maps.bundles import Placement, with_tile_properties
from tickwork.maps.layout import Found, find
from tickwork.maps.level import Level, Makers
from tickwork.maps.records import LevelRecord, LevelRecords
from tickwork.maps.rooms import Room, Rooms
from tickwork.maps.spawner import LevelSpawner


class SpawnedLevels:
    """What `Maps` does, once its arguments are checked."""

    def __init__(self, store: AssetStore, page: Point, rooms: Rooms) -> None:
        self._store, self._page, self._rooms = store, page, rooms
        self._classes: dict[tuple[str, str | None], dict[str, Callable[..., object]]] = {}
        """The bundle functions last given for each level, and under None each map, for --watch."""

    def read(self, name: str, level: str | None) -> Level:
        """A level that is not spawned."""
        found = find(self._store, name, level)
        return self._describe(found, found.place, None, None)

    def spawn(
        self,
        name: str,
        level: str | None,
        classes: Makers,
        *,
        room: str | None,
        at: Point | None,
        solid: str | None,
        values: Mapping[int | str, Tile],
        parallax: bool,
    ) -> Level:
        """As `Maps.spawn`."""
        found, table = find(self._store, name, level), self._rooms.current.table
        x, y = map(float, at or found.place)
        table.allow("spawn")
        placement = self._placement(found, (x, y), solid, parallax, values)
        draft = LevelSpawner(placement, classes, table.pool.next_id)
        ground = draft.add_all()
        draft.make(table.pool)
        home = self._rooms.current if room is None else self._rooms.get(room)
        home.table.allow("spawn")
        table.pool.next_id = draft.next_id
        given = sorted(filter(lambda kind: isinstance(kind, str), classes))
        members = msgpack.encode(draft.members())
        record = LevelRecord(name, found.name, (x, y), solid, parallax, given, ground, members)
        held = _records(home)
        held.records = [*(r for r in held.records if not _over(r, home.table, record)), record]
        self._note(record, classes)
        draft.spawn(home.table)
        return self._describe(found, record.at, record, home.name)

    def levels(self, name: str | None) -> list[Level]:
        """As `Maps.spawned`."""
        room = self._rooms.current if name is None else self._rooms.all.get(name)
        if room is None:
            return []
        held, revision = _records(room), self._store.revision
        if held.described[0] is not held.records or held.described[1] != revision:
            described = [
                ([entity for _, entity in record.members()[0]], self._level(record, room))
                for record in held.records
                if not _over(record, room.table)  # its map may have gone since
            ]
            held.described = held.records, revision, described
        alive = room.table.alive
        return [level for own, level in held.described[2] if not own or any(map(alive, own))]

    def respawn(self, level: Level, classes: Makers) -> Level:
        """As `Maps.respawn`."""
        room, record = self._locate(level)
        room.table.allow("spawn")
        found, pool = find(self._store, record.map, record.level), room.table.pool
        ids = {thing.id for _, thing in _objects(found.level) if thing.kind in classes}
        placement = self._placement(found, record.at, record.solid, record.parallax)
        draft = LevelSpawner(placement, classes, pool.next_id)
        draft.add_again(record, ids - self._away(record, room), room.table.alive)
        draft.make(pool)
        pool.next_id = draft.next_id
        self._note(record, classes)
        return self._level(self._apply(room, record, draft, classes), room)

    def despawn(self, level: Level) -> None:
        """As `Maps.despawn`."""
        room, record = self._locate(level)
        room.table.allow("kill")
        held = _records(room)
        held.records = [each for each in held.records if each is not record]
        rows = room.table.rows_of([entity for group in record.members() for _, entity in group])
        room.table.kill_rows(rows[rows >= 0])

    def follow(self, art: MapArt) -> list[Callable[[], Any]]:
        """The steps that make again the objects that differ in a new reading of a map."""
        pool, steps = self._rooms.current.table.pool, list[Callable[[], Any]]()
        next_id = pool.next_id
        for room, record in self._everywhere():
            old = find(self._store, record.map, record.level)
            if old.art.name != art.name:
                continue
            level = art.level(old.art.path(old.level) if old.level.world else None)
            known = self._classes.get((record.map, None), {})
            known = known | self._classes.get((record.map, record.level), {})
            classes = {kind: known[kind] for kind in record.classes if kind in known}
            lost = {t.id for _, t in _objects(level) if t.kind in {*record.classes} - {*classes}}
            if not (ids := _changed(old.level, level) - lost - self._away(record, room)):
                continue
            new = old._replace(art=art, level=level)
            placement = self._placement(new, record.at, record.solid, record.parallax)
            draft = LevelSpawner(placement, classes, next_id)
            draft.add_again(record, ids, room.table.alive)
            try:
                draft.make(pool)
            except TickworkError:
                raise
            except Exception as error:
                raise BadValue(f"{error!r}, {error.__notes__[-1]}") from error
            next_id = draft.next_id
            steps.append(partial(self._apply, room, record, draft, classes))
        pool.need(next_id - pool.next_id)
        return [partial(setattr, pool, "next_id", next_id), *steps]

    def check_world(self, name: str, world: model.WorldFile) -> None:
        """Raise if a new reading of a world lacks a level that is in use."""
        for _, record in self._everywhere():
            if record.map == name and record.level not in world.levels:
                raise NotFound(f"the level {record.level!r} is in use, and the new one lacks it")

    def inherit(self, earlier: "SpawnedLevels") -> None:
        """Take the bundle functions that an earlier build gave, as the code now has them."""
        for key, classes in earlier._classes.items():
            for kind, old in classes.items():
                module = sys.modules.get(getattr(old, "__module__", ""))
                if new := getattr(module, getattr(old, "__qualname__", ""), None):
                    self._classes.setdefault(key, {}).setdefault(kind, new)

    def _note(self, record: LevelRecord, classes: Makers) -> None:
        for level in None, record.level:
            self._classes.setdefault((record.map, level), {}).update(classes)

    def _apply(
        self, room: Room, record: LevelRecord, draft: LevelSpawner, classes: Collection[str]
    ) -> LevelRecord:
        kinds = sorted({*record.classes, *(kind for kind in classes if isinstance(kind, str))})
        new = replace(record, classes=kinds, packed=msgpack.encode(draft.members()))
        held = _records(room)
        held.records = [new if each is record else each for each in held.records]
        draft.spawn(room.table)
        return new

    def _everywhere(self) -> Iterator[tuple[Room, LevelRecord]]:
        for room in self._rooms.all.values():
            yield from ((room, r) for r in _records(room).records if not _over(r, room.table))

    def _locate(self, level: Level) -> tuple[Room, LevelRecord]:
        if not isinstance(level, Level):
            raise BadType(f"expected a Level, from maps.spawn or maps.spawned, not {level!r}")
        room = None if level.room is None else self._rooms.all.get(level.room)
        found = [
            record
            for record in (_records(room).records if room else ())
            if (record.map, record.level) == (level.map, level.name)
        ]
        if not (room and (found := [each for each in found if not _over(each, room.table)])):
            where = "" if level.room is None else f" in room {level.room!r}"
            raise NotFound(f"the level {level.name!r} is not spawned{where}")
        area = find(self._store, level.map, level.name).area  # a room may have it more than once
        return room, min(found[::-1], key=lambda each: math.dist(area(each.at), level.area))

    def _away(self, record: LevelRecord, home: Room) -> set[int | str]:
        """The objects that have gone to other rooms."""
        others = [room.table for room in self._rooms.all.values() if room is not home]
        keys = {entity: key for key, entity in record.members()[1]}
        return {keys[e] for table in others for e in keys.keys() & table.rows.keys()}

    def _placement(
        self,
        found: Found,
        at: Point,
        solid: str | None = None,
        parallax: bool = False,
        values: Mapping[int | str, Tile] | None = None,
    ) -> Placement:
        page = self._page if parallax else None
        as_id = BuiltId if self._rooms.building else int
        return Placement(
            self._store, found.art, found.level, found.name, at, page, solid, values or {}, as_id
        )

    def _level(self, record: LevelRecord, room: Room) -> Level:
        found = find(self._store, record.map, record.level)
        return self._describe(found, record.at, record, room.name)

    def _describe(
        self, found: Found, at: Point, record: LevelRecord | None, room: str | None
    ) -> Level:
        layers, objects = record.members() if record else ([], [])
        placement, named = self._placement(found, at), dict[int | str, int]()
        firsts = {key: placement.as_id(entity) for key, entity in objects[::-1]}
        for _, thing in _objects(found.level) if firsts else ():
            for key in (thing.id, thing.name) if thing.id in firsts else ():
                if key != "":
                    named.setdefault(
                        composed(key) if isinstance(key, str) else key, firsts[thing.id]
                    )
        lowest: dict[str, int] = {}
        for name, entity in layers:
            lowest.setdefault(composed(name), placement.as_id(entity))
        entities = {key: [entity] for key, entity in firsts.items()}
        properties = placement.resolved(found.level.properties, entities)
        facts = found.area(at), found.place, found.level.background, properties
        return Level(found.name, *facts, lowest, named, found.neighbours(at), found.map, room)


def _records(room: Room) -> LevelRecords:
    records: LevelRecords = room.resources[LevelRecords]
    return records


def _over(record: LevelRecord, table: Table, successor: LevelRecord | None = None) -> bool:
    """Whether its layers are gone; with none, whether its objects are and it is spawned anew."""
    layers, objects = record.members()
    anew = successor and (successor.map, successor.level) == (record.map, record.level)
    if not (layers or anew):
        return False
    return not any(table.alive(entity) for _, entity in layers or objects)


def _objects(level: model.Level) -> Iterator[tuple[model.ObjectLayer, model.MapObject]]:
    """Each object, after its layer without any."""
    for layer in map(with_tile_properties, level.layers):
        if isinstance(layer, model.ObjectLayer):
            bare = replace(layer, objects=())
            yield from ((bare, thing) for thing in layer.objects)


def _changed(old: model.Level, new: model.Level) -> set[int | str]:
    """The ids of the objects that were added, edited or deleted."""
    before, after = ({t.id: (layer, t) for layer, t in _objects(each)} for each in (old, new))
    return {key for key in before | after if before.get(key) != after.get(key)}
