"""Converting a level's layers and objects to bundles."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from tickwork.components import Animation, Body, Parallax, Position, Sprite, Tile, Tilemap
from tickwork.components.graphics.text import SIDES
from tickwork.content.asset_store import AssetStore
from tickwork.content.formats.model import (
    ImageLayer,
    Layer,
    Level,
    MapObject,
    ObjectLayer,
    Picture,
    Reference,
    Spot,
    TileKind,
    TileLayer,
)
from tickwork.content.map_art import ANIMATION, MapArt
from tickwork.content.map_layers import attach
from tickwork.content.map_shapes import outline, shapes_of, surface_of, turned
from tickwork.core.checks import Point
from tickwork.ecs.bundles import Bundle
from tickwork.maps.texts import text_of


@dataclass(frozen=True)
class Placement:
    """Where and how a level is being spawned."""

    asset_store: AssetStore
    art: MapArt
    level: Level
    name: str
    """The level's, as the game knows it."""
    at: Point
    page: Point | None
    """The screen's size, on which parallax depends; None to leave parallax and repeats out."""
    solid: str | None
    values: Mapping[int | str, Tile]
    as_id: Callable[[int], int]
    """Makes an entity's id into what the game is given."""

    def tiles(self, layer: TileLayer, z: float) -> Bundle:
        """A tile layer."""
        tiles = {
            number: self.values[key]
            for number, kind in (layer.tiles.items() if layer.values else ())
            for key in (number, kind.kind)
            if key in self.values
        }
        tilemap = Tilemap(
            [[0]],
            tile_size=1,
            solid_from=None,
            tiles=tiles,
            y_sort=layer.properties.get("y_sort") is True,
            tint=layer.tint,
            alpha=layer.alpha,
            blend=layer.blend,
            visible=layer.visible,
        )
        tilemap.source = self.art.layer_name(layer, scaled=self._scales(layer))
        tilemap.solid = self.solid
        attach(tilemap, self.asset_store)
        tilemap._solids()  # a bad shape or property is refused now, not at the first tick
        return tilemap, Position(*self._origin(layer), z=z), self._parallax(layer)

    def image(self, layer: ImageLayer, z: float) -> Bundle:
        """An image layer."""
        art, (x, y) = layer.art, self._origin(layer)
        if art is None or art.picture is None:
            return (Position(x, y, z=z),)
        name = self.art.image_name(art, art.size or self.art.size(art.picture))
        look = Sprite(
            name,
            anchor=(0, 0),
            tint=layer.tint,
            alpha=layer.alpha * art.alpha,
            blend=layer.blend,
            visible=layer.visible,
        )
        return (
            Position(x + art.offset[0], y + art.offset[1], z=z),
            look,
            self._parallax(layer, layer.repeat),
        )

    def scaled(self, layer: Layer) -> Layer:
        """A layer whose objects are as near and as large as its parallax makes them."""
        if not (isinstance(layer, ObjectLayer) and self._scales(layer) and (by := layer.scale)):
            return layer
        things = (
            replace(
                t,
                x=t.x * by,
                y=t.y * by,
                width=t.width * by,
                height=t.height * by,
                tile_size=t.tile_size and (t.tile_size[0] * by, t.tile_size[1] * by),
            )
            for t in layer.objects
        )
        return replace(layer, objects=tuple(things))

    def facts(self, layer: ObjectLayer, thing: MapObject, z: float) -> dict[str, Any]:
        """What a bundle function may ask for, besides the properties."""
        x, y = self._centre(layer, thing)
        line = self._points(layer, thing) if thing.points else []
        return {
            "x": x,
            "y": y,
            "z": z,
            "angle": thing.angle,
            "width": thing.width,
            "height": thing.height,
            "name": thing.name,
            "object_id": thing.id,
            "level_name": self.name,
            "points": line,
            "flip_x": thing.flip_x,
            "flip_y": thing.flip_y,
        }

    def home(self, key: int | str) -> str | None:
        """The name of the level that has an object."""
        home = self.art.homes.get(key)
        return self.name if home == self.art.path(self.level) else home

    def resolved(self, value: Any, entities: Mapping[int | str, list[int]]) -> Any:
        """A property as the game sees it: with entities, world pixels and images' names."""
        match value:
            case Reference():
                return self.as_id(entities[value.id][0]) if value.id in entities else None
            case Spot():
                return self.at[0] + value.x, self.at[1] + value.y
            case Picture():
                return self.art.image_name(TileKind.of(value), self.art.size(value))
            case list():
                return [self.resolved(each, entities) for each in value]
            case Mapping():
                return {key: self.resolved(each, entities) for key, each in value.items()}
        return value

    def look(self, layer: ObjectLayer, thing: MapObject, z: float, centred: bool) -> Bundle:
        """An object as the editor shows it. Scenery keeps the editor's origin, to sort by."""
        pivot = thing.anchor if thing.tile and not (centred or thing.turn) else (0.5, 0.5)
        x, y = (
            self._centre(layer, thing)
            if pivot == (0.5, 0.5)
            else self._placed(layer, thing, (0, 0), project=False)
        )
        place, shown = (
            Position(x, y, z=z, angle=thing.angle + thing.turn),
            layer.visible and thing.visible,
        )
        alpha = layer.alpha * thing.alpha
        parts: Bundle = place, self._parallax(layer)
        if thing.tile and thing.tile.picture and thing.width and thing.height:
            return *parts, *self._sprite(
                thing, thing.tile, layer, pivot, alpha=alpha * thing.tile.alpha, visible=shown
            )
        if words := thing.text:
            text = text_of(words, thing.width, self.asset_store)
            text.alpha, text.visible = alpha * text.alpha, shown
            across, down = SIDES[text.align] - 0.5, words["height"] - 0.5
            dx, dy = turned((across * thing.width, down * thing.height), thing.angle)
            place.x, place.y = x + dx, y + dy
            return *parts, text
        return parts

    def bodies(self, layer: ObjectLayer, thing: MapObject, z: float) -> Iterator[Bundle]:
        """Immovable bodies for its tile's collision shapes, or else for an object that is solid."""
        if self.solid is None:
            return
        said = {**layer.properties, **thing.properties}
        if thing.tile and thing.tile.shapes and thing.width and thing.height:
            yield from self._tile_bodies(layer, thing, thing.tile, z)
        elif said.get(self.solid) is True:
            x, y = self._centre(layer, thing)
            points = [(px - x, py - y) for px, py in self._points(layer, thing)]
            form = (
                replace(thing, shape="polygon") if layer.projection and not thing.points else thing
            )
            for shape in (
                shapes_of(form, points) if thing.points or thing.width * thing.height else ()
            ):
                yield Position(x, y, z=z), Body(shape, mass=0, **surface_of(said))

    def _tile_bodies(
        self, layer: ObjectLayer, thing: MapObject, kind: TileKind, z: float
    ) -> Iterator[Bundle]:
        assert kind.picture is not None
        own, angle = self.art.size(kind.picture), thing.angle + thing.turn
        size, anchor = self._fitted(thing, kind, (0.5, 0.5))

        def placed(point: Point) -> Point:
            """From the tile's pixels to the world's, about the object's centre."""
            step = -1 if thing.transposed else 1
            (u, v), (w, h) = (point[0] / own[0], point[1] / own[1])[::step], size[::step]
            x, y = (u - anchor[0]) * w, (v - anchor[1]) * h
            return turned((-x if thing.flip_x else x, -y if thing.flip_y else y), angle)

        for part in kind.shapes:
            said = {**layer.properties, **part.properties, **thing.properties}
            passable = said.get("sensor") is True or said.get("ladder") is True
            if said.get(self.solid or "", layer.parallax == (1, 1) and not passable):
                points = list(map(placed, outline(part)))
                for shape in shapes_of(replace(part, angle=part.angle + angle), points):
                    place = Position(*self._centre(layer, thing), z=z)
                    yield place, Body(shape, mass=0, **surface_of(said))

    def _sprite(
        self, thing: MapObject, kind: TileKind, layer: Layer, pivot: Point, **options: Any
    ) -> Bundle:
        size, anchor = self._fitted(thing, kind, pivot)
        name = self.art.image_name(kind, size, transposed=thing.transposed)
        look = Sprite(name, anchor=anchor, tint=layer.tint, blend=layer.blend, **options)
        look.flip_x, look.flip_y = thing.flip_x, thing.flip_y
        return (look, Animation(ANIMATION)) if kind.frames else (look,)

    def _fitted(self, thing: MapObject, kind: TileKind, pivot: Point) -> tuple[Point, list[float]]:
        """The size of an object's art, and its anchor for a point of the object's box."""
        assert kind.picture is not None
        own, flips = self.art.size(kind.picture), (thing.flip_x, thing.flip_y)
        size = thing.width, thing.height
        if kind.keeps_aspect:  # centred in the object's box
            scale = min(size[0] / own[0], size[1] / own[1])
            x, y = (0.5 + (pivot[i] - 0.5) * size[i] / (own[i] * scale) for i in (0, 1))
            size, pivot = (own[0] * scale, own[1] * scale), (x, y)
        if thing.tile_size:
            size, box, held = thing.tile_size, (thing.width, thing.height), thing.anchor
            x, y = (held[i] + (pivot[i] - held[i]) * box[i] / size[i] for i in (0, 1))
            pivot = x, y
        # The editor flips a picture within its box, and a Sprite about its anchor.
        anchor = [pivot[i] - kind.offset[i] / own[i] for i in (0, 1)]
        if thing.transposed:
            anchor = [anchor[0] * size[0] / size[1], 1 - (1 - anchor[1]) * size[1] / size[0]]
        return size, [1 - side if flip else side for side, flip in zip(anchor, flips, strict=True)]

    def _scales(self, layer: Layer) -> bool:
        return self.page is not None and getattr(layer, "scale", None) is not None

    def _origin(self, layer: Layer) -> Point:
        scaled = self._scales(layer)
        scale = getattr(layer, "scale", 1) if scaled else 1
        x, y = (self.at[i] + layer.offset[i] * scale for i in (0, 1))
        if self.page is None:
            return x, y
        # Parallax counts from a view at the world's corner, and the editor from one centred here.
        centre = (0, 0) if scaled else self.level.parallax_origin
        rest = [self.page[i] / 2 - self.at[i] - centre[i] for i in (0, 1)]
        return x + rest[0] * (1 - layer.parallax[0]), y + rest[1] * (1 - layer.parallax[1])

    def _parallax(self, layer: Layer, repeat: tuple[bool, bool] = (False, False)) -> Bundle:
        if self.page is None or (layer.parallax == (1, 1) and not any(repeat)):
            return ()
        return (Parallax(*layer.parallax, repeat_x=repeat[0], repeat_y=repeat[1]),)

    def _centre(self, layer: ObjectLayer, thing: MapObject) -> Point:
        middle = (0.5 - thing.anchor[0]) * thing.width, (0.5 - thing.anchor[1]) * thing.height
        upright = thing.tile or thing.text  # art stands on an isometric map; a shape lies in it
        return self._placed(layer, thing, middle, project=not upright)

    def _points(self, layer: ObjectLayer, thing: MapObject) -> list[Point]:
        corners = outline(replace(thing, x=0, y=0, angle=0))
        return [self._placed(layer, thing, corner, project=not thing.tile) for corner in corners]

    def _placed(
        self, layer: ObjectLayer, thing: MapObject, point: Point, *, project: bool
    ) -> Point:
        x, y = thing.x, thing.y
        if lattice := layer.projection:
            there = lattice.corner(x + point[0], y + point[1])
            x, y = lattice.corner(x, y)
            point = (there[0] - x, there[1] - y) if project else point
        (left, top), (dx, dy) = self._origin(layer), turned(point, thing.angle)
        return left + x + dx, top + y + dy


def with_tile_properties(layer: Layer) -> Layer:
    """A layer whose objects have their tiles' classes and properties, beneath their own."""
    if not isinstance(layer, ObjectLayer):
        return layer
    things = (
        replace(t, kind=t.kind or t.tile.kind, properties={**t.tile.properties, **t.properties})
        if t.tile
        else t
        for t in layer.objects
    )
    return replace(layer, objects=tuple(things))
