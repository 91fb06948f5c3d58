"""Building and checking all of a level's bundles, and then spawning them."""

import inspect
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np

from tickwork.components import Animation, Fade, Position, Sprite
from tickwork.components.attachments.descendants import with_children
from tickwork.content.formats.model import (
    ImageLayer,
    MapObject,
    ObjectLayer,
    Reference,
    TileLayer,
    leaves,
)
from tickwork.core.errors import BadValue, Refused, TickworkError, near_miss, suggest
from tickwork.ecs.bundles import Bundle, Parts, owned
from tickwork.ecs.failures import Failures
from tickwork.ecs.naming import display_name
from tickwork.ecs.pool import Pool
from tickwork.ecs.table import Table
from tickwork.maps.arguments import call
from tickwork.maps.bundles import Placement, with_tile_properties
from tickwork.maps.level import Makers
from tickwork.maps.records import Layers, LevelRecord, Objects


class LevelSpawner:
    """The bundles of a level, all made before any is spawned. Ids are known ahead, for references.

    Plan with `add_all` or `add_again`, then `make`, and then `spawn`.
    """

    def __init__(self, placement: Placement, classes: Makers, first_id: int) -> None:
        self.layers: Layers = []
        self.entities: dict[int | str, list[int]] = {}
        """What each object becomes, by its id."""
        self.first_id = self.next_id = first_id
        self._placement, self._classes = placement, classes
        self._makers: list[tuple[int, str, Callable[[], Parts | None]]] = []
        self._signatures: dict[str, inspect.Signature] = {}
        self._bundles: dict[int, Parts] = {}
        self._old: dict[int | str, list[int]] = {}
        """The living entities of the objects that are being made again."""
        self._layers = [
            placement.scaled(with_tile_properties(each)) for each in placement.level.layers
        ]
        things = [thing for layer in self._layers for thing in getattr(layer, "objects", ())]
        said = [placement.level.properties, *(t.properties for t in things if t.kind in classes)]
        self._wanted = {value.id for value in leaves(said) if isinstance(value, Reference)}
        self._check_names(things)

    def add_all(self) -> int:
        """Plan every layer and object. Returns the place of the layer that is at z 0."""
        placement, layers = self._placement, self._layers
        # The game's own layer is at z 0, where whatever it spawns later will be too.
        played = (
            i
            for i, layer in enumerate(layers)
            if any(t.kind in self._classes for t in getattr(layer, "objects", ()))
        )
        ground = next(played, len(layers))
        for z, layer in enumerate(layers, -ground):
            if isinstance(layer, ObjectLayer):
                self._add_objects(layer, z, lambda _: True)
                continue
            if isinstance(layer, TileLayer):
                make = partial(placement.tiles, layer, z)
            elif isinstance(layer, ImageLayer) and (placement.page or not layer.backdrop):
                make = partial(placement.image, layer, z)
            else:
                continue
            self.layers.append((layer.name, self._add([], f"layer {layer.name!r}", make)))
        return ground

    def add_again(
        self, record: LevelRecord, ids: Collection[int | str], alive: Callable[[int], bool]
    ) -> None:
        """Plan some objects of a level that was spawned before, in the entities that are left."""
        self.layers, objects = record.members()
        for key, entity in objects:
            if key not in ids:
                self.entities.setdefault(key, []).append(entity)
            elif alive(entity):
                self._old.setdefault(key, []).append(entity)
        unmade = self._wanted - self.entities.keys()

        def chosen(thing: MapObject) -> bool:
            return thing.id in ids or (thing.id in unmade and thing.kind not in record.classes)

        for z, layer in enumerate(self._layers, -record.ground):
            if isinstance(layer, ObjectLayer):
                self._add_objects(layer, z, chosen)

    def make(self, pool: Pool) -> None:
        """Call the bundle functions. Nothing in the game changes."""
        before = pool.next_id
        for entity, place, make in self._makers:
            with self._error_context(place):
                if (parts := make()) is not None:
                    self._bundles[entity] = parts
        if pool.next_id != before:
            raise Refused("a map's bundle function must return its components, not spawn them")
        pool.need(sum(entity >= self.first_id for entity in self._bundles))

    def members(self) -> tuple[Layers, Objects]:
        """The entities of the level, without those of objects that `make` left out."""
        unmade = {entity for entity, _, _ in self._makers} - self._bundles.keys()
        objects = [(key, e) for key, each in self.entities.items() for e in each if e not in unmade]
        return self.layers, objects

    def spawn(self, table: Table) -> None:
        """Make the entities. `Pool.next_id` must be past their ids already."""
        old = {entity for entity, _, _ in self._makers if entity < self.first_id}
        old.update(*self._old.values())
        with Failures() as failures:
            for entity in sorted(_depending(table, old) - self._bundles.keys()):
                failures.call(table.kill, entity)
            for entity, parts in self._bundles.items():
                if entity not in old:
                    failures.call(table.spawn, parts, entity)
                elif table.alive(entity):  # a hook may have killed it
                    types = sorted(table.archetype_of(entity).types, key=display_name)
                    failures.call(table.remove, entity, tuple(types))
                    failures.call(table.add, entity, parts)

    def _add(self, spare: list[int], place: str, make: Callable[[], Bundle | None]) -> int:
        def parts() -> Parts | None:
            return None if (bundle := make()) is None else owned((bundle,))

        entity = spare.pop(0) if spare else self.next_id
        self.next_id = max(self.next_id, entity + 1)
        self._makers.append((entity, place, parts))
        return entity

    def _add_objects(
        self, layer: ObjectLayer, base: float, chosen: Callable[[MapObject], bool]
    ) -> None:
        placement, drawn = self._placement, [t for t in layer.objects if t.tile or t.text]
        step = 0 if layer.by_y else 0.5 / max(len(drawn), 1)
        depths = {id(thing): base + step * i for i, thing in enumerate(drawn)}
        for thing in filter(chosen, layer.objects):
            place = f"layer {layer.name!r}, object {thing.id}" + f" ({thing.kind})" * bool(
                thing.kind
            )
            makers: list[Callable[[], Bundle | None]] = []
            if thing.kind in self._classes:
                makers.append(partial(self._made, layer, thing, base))
            else:
                if id(thing) in depths or thing.id in self._wanted:
                    z = depths.get(id(thing), base)
                    makers.append(partial(placement.look, layer, thing, z, False))
                with self._error_context(place):
                    makers += [partial(tuple, b) for b in placement.bodies(layer, thing, base)]
            for make in makers:
                entity = self._add(self._old.get(thing.id, []), place, make)
                self.entities.setdefault(thing.id, []).append(entity)

    def _made(self, layer: ObjectLayer, thing: MapObject, z: float) -> Bundle | None:
        placement = self._placement
        facts = placement.facts(layer, thing, z)
        for name, value in thing.properties.items():
            if value is None or isinstance(value, Reference):  # so that a door can lead elsewhere
                facts[f"{name}_id"] = value and value.id
                facts[f"{name}_level"] = value and placement.home(value.id)
        properties = placement.resolved(thing.properties, self.entities)
        if thing.kind not in self._signatures:
            self._signatures[thing.kind] = inspect.signature(self._classes[thing.kind])
        function, signature = self._classes[thing.kind], self._signatures[thing.kind]
        if (bundle := call(function, signature, facts, properties, _set_on(thing))) is None:
            return None
        own = owned((bundle,), (Position,))  # the map's, rather than a companion at (0, 0)
        look = owned(placement.look(layer, thing, z, True))
        if Sprite in own:
            look.pop(Animation, None)
        if Position in own and not own[Position].z:
            own[Position] = own[Position].__copy__()
            own[Position].z = z
        return tuple((look | own).values())

    def _check_names(self, things: list[MapObject]) -> None:
        placement = self._placement
        kinds = {
            key
            for level in (placement.art.file.levels if placement.values else ())
            for layer in level.layers
            if isinstance(layer, TileLayer) and layer.values
            for number, kind in layer.tiles.items()
            for key in (number, kind.kind)
        }
        for key in placement.values.keys() - kinds:
            hint = suggest(key, map(str, filter(None, kinds)))
            raise BadValue(f"the map {placement.art.name!r} has no IntGrid value {key!r}{hint}")
        if placement.solid not in (None, "solid"):
            said = _property_names(placement.art.file.levels)
            if placement.solid not in said:
                where, hint = f"the map {placement.art.name!r}", suggest(placement.solid, said)
                raise BadValue(f"nothing in {where} has a property {placement.solid!r}{hint}")
        # A key that another level uses is no slip.
        used = {
            thing.kind
            for level in (placement.art.file.levels if self._classes else ())
            for layer in level.layers
            for thing in getattr(layer, "objects", ())
        }
        here = {thing.kind for thing in things if thing.kind}
        for key in sorted(self._classes.keys() - used - here, key=str):
            if hint := near_miss(key, here - self._classes.keys()):
                problem = f"the map {placement.art.name!r} has no class {key!r}"
                warnings.warn(f"{problem}{hint}", stacklevel=5)

    @contextmanager
    def _error_context(self, place: str) -> Iterator[None]:
        where = f"{self._placement.art.file.files[0]}, {place}"
        try:
            yield
        except TickworkError as error:
            raise type(error)(f"{where}: {error}") from None
        except Exception as error:
            error.add_note(f"while spawning {where}")
            raise


def _depending(table: Table, entities: set[int]) -> set[int]:
    """Some entities, with their children and the fades that act on them."""
    family = with_children(table, sorted(entities))
    if family and (fades := table.select(Fade)).count:
        subjects = table.data(Fade)["subject"][fades.ordered]
        family += fades.ids[np.isin(subjects, family)].tolist()
    return set(family)


def _set_on(thing: MapObject) -> list[str]:
    """An object's properties that have a value, less its tile's, which may be for tile layers."""
    tiles = thing.tile.properties if thing.tile else {}
    return [k for k, v in thing.properties.items() if v not in (None, "", [], tiles.get(k))]


def _property_names(levels: Iterable[Any]) -> set[str]:
    holders = []
    for layer in (layer for level in levels for layer in level.layers):
        tiles = list(getattr(layer, "tiles", {}).values())
        holders += [layer, *getattr(layer, "objects", ()), *tiles]
        holders += [shape for tile in tiles for shape in tile.shapes]
    return {name for holder in holders for name in holder.properties}
