"""Building and checking all of a level's bundles, and then spawning them."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from tickwork.components import Animation, Position, Sprite
from tickwork.content.formats.model import (
    ImageLayer,
    MapObject,
    ObjectLayer,
    Picture,
    Reference,
    Spot,
    TileKind,
    TileLayer,
    leaves,
)
from tickwork.core.errors import BadValue, Refused, TickworkError, near_miss, suggest
from tickwork.ecs.bundles import Bundle, Parts, owned
from tickwork.ecs.failures import Failures
from tickwork.ecs.table import Table
from tickwork.maps.arguments import call
from tickwork.maps.bundles import Placement, with_tile_properties


class LevelSpawner:
    """Every bundle of a level, made before any is spawned. Ids are known ahead, for references."""

    def __init__(
        self, placement: Placement, classes: Mapping[str, Callable[..., object]], first_id: int
    ) -> None:
        self.layers: dict[str, int] = {}
        self.objects: dict[int | str, int] = {}
        self._placement, self._classes, self._first_id = placement, classes, first_id
        self._makers: list[tuple[str, Callable[[], Parts]]] = []
        self._entities: dict[int | str, int] = {}
        layers = [with_tile_properties(layer) for layer in placement.level.layers]
        things = [t for layer in layers if isinstance(layer, ObjectLayer) for t in layer.objects]
        said = [placement.level.properties, *(t.properties for t in things if t.kind in classes)]
        self._wanted = {value.id for value in leaves(said) if isinstance(value, Reference)}
        self._check_names(things)
        # The game's own layer is at z 0, where whatever it spawns later will be too.
        played = (
            i
            for i, layer in enumerate(layers)
            if any(t.kind in classes for t in getattr(layer, "objects", ()))
        )
        for z, layer in enumerate(layers, -next(played, len(layers))):
            if isinstance(layer, ObjectLayer):
                self._add_objects(layer, z)
            elif isinstance(layer, TileLayer):
                self.layers.setdefault(
                    layer.name, self._add(f"layer {layer.name!r}", placement.tiles, layer, z)
                )
            elif isinstance(layer, ImageLayer) and (placement.page or not layer.backdrop):
                self.layers.setdefault(
                    layer.name, self._add(f"layer {layer.name!r}", placement.image, layer, z)
                )

    def spawn(self, current: Table, target: Callable[[], Table]) -> None:
        """Make every bundle, and only then the entities."""
        pool, bundles = current.pool, []
        for place, make in self._makers:
            with self._error_context(place):
                bundles.append(make())
        if pool.next_id != self._first_id:
            raise Refused("a map's bundle function must return its components, not spawn them")
        pool.need(len(bundles))
        table = target()
        table.allow("spawn")
        pool.next_id += len(bundles)
        with Failures() as failures:
            for entity, parts in enumerate(bundles, self._first_id):
                failures.call(table.spawn, parts, entity)

    def _add(self, place: str, make: Callable[..., Any], *arguments: Any) -> int:
        self._makers.append((place, lambda: owned((make(*arguments),))))
        return self._first_id + len(self._makers) - 1

    def _add_objects(self, layer: ObjectLayer, base: float) -> None:
        placement, drawn = self._placement, [t for t in layer.objects if t.tile or t.text]
        step = 0 if layer.by_y else 0.5 / max(len(drawn), 1)
        depths = {id(thing): base + step * i for i, thing in enumerate(drawn)}
        for thing in layer.objects:
            place = f"layer {layer.name!r}, object {thing.id}" + f" ({thing.kind})" * bool(
                thing.kind
            )
            entities = []
            if thing.kind in self._classes:
                entities.append(self._add(place, self._made, layer, thing, base))
            else:
                if id(thing) in depths or thing.id in self._wanted:
                    entities.append(
                        self._add(
                            place, placement.look, layer, thing, depths.get(id(thing), base), False
                        )
                    )
                with self._error_context(place):
                    entities += [
                        self._add(place, tuple, body)
                        for body in placement.bodies(layer, thing, base)
                    ]
            if entities:
                self._entities.setdefault(thing.id, entities[0])
            for key in (thing.id, thing.name) if entities else ():
                if key != "":
                    self.objects.setdefault(key, entities[0])

    def _made(self, layer: ObjectLayer, thing: MapObject, z: float) -> Bundle:
        facts = self._placement.facts(layer, thing, z)
        for name, value in thing.properties.items():
            if value is None or isinstance(value, Reference):  # so that a door can lead elsewhere
                facts[f"{name}_id"] = value and value.id
                facts[f"{name}_level"] = value and self._placement.art.homes.get(value.id)
        own = owned((call(self._classes[thing.kind], facts, self.resolved(thing.properties)),))
        look = owned(self._placement.look(layer, thing, z, True))
        if Sprite in own:
            look.pop(Animation, None)
        if Position in own and not own[Position].z:
            own[Position] = own[Position].__copy__()
            own[Position].z = z
        return tuple((look | own).values())

    def resolved(self, value: Any) -> Any:
        """A property as the game sees it: with entities, world pixels and images' names."""
        art, at = self._placement.art, self._placement.at
        match value:
            case Reference():
                return self._entities.get(value.id)
            case Spot():
                return at[0] + value.x, at[1] + value.y
            case Picture():
                return art.image_name(TileKind.of(value), art.size(value))
            case list():
                return [self.resolved(each) for each in value]
            case Mapping():
                return {key: self.resolved(each) for key, each in value.items()}
        return value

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
                warnings.warn(f"{problem}{hint}", stacklevel=4)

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


def _property_names(levels: Iterable[Any]) -> set[str]:
    holders = []
    for layer in (layer for level in levels for layer in level.layers):
        tiles = list(getattr(layer, "tiles", {}).values())
        holders += [layer, *getattr(layer, "objects", ()), *tiles]
        holders += [shape for tile in tiles for shape in tile.shapes]
    return {name for holder in holders for name in holder.properties}
