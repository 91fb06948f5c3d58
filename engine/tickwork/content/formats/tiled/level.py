"""A map and its layers."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from tickwork.components.sprite import BLENDS
from tickwork.content.formats.model import (
    ImageLayer,
    Layer,
    Level,
    ObjectLayer,
    Properties,
    TileKind,
    TileLayer,
)
from tickwork.content.formats.tiled import values
from tickwork.content.formats.tiled.cells import GID, cells, flips
from tickwork.content.formats.tiled.geometry import geometry
from tickwork.content.formats.tiled.images import Images
from tickwork.content.formats.tiled.markup import Node, document
from tickwork.content.formats.tiled.objects import Objects, owner
from tickwork.content.formats.tiled.properties import PropertyReader
from tickwork.content.formats.tiled.values import choice, flag, number, whole, words
from tickwork.content.source import DEEPEST, MOST_LAYERS, Source
from tickwork.core.sparse import Cells, SparseGrid, like, stored

_CHUNK = 16
"""Tiled sizes an infinite map in blocks of this many cells, whatever size it saves them in."""


def read(path: Path, source: Source) -> list[Level]:
    """The one level of a Tiled map."""
    with source.reading(path) as data:
        return [_Map(document(data, "map", source), path, source).level()]


def area_of(path: Path, source: Source) -> tuple[float, ...]:
    """A map's `Level.area`. Only an infinite one needs its tiles read for that."""
    with source.reading(path) as data:
        node = document(data, "map", source)
        if flag(node, "infinite"):
            return _Map(node, path, source).level().area
        return geometry(node).area(0, 0, whole(node, "width", low=0), whole(node, "height", low=0))


class _Map:
    def __init__(self, node: Node, path: Path, source: Source) -> None:
        self._node, self._path, self._source = node, path, source
        self._geometry, self._infinite = geometry(node), flag(node, "infinite")
        self._images = Images(source)
        self._properties, self._count = PropertyReader(path, source), 0
        self._objects = Objects(source, self._images, self._properties, self._geometry.orientation)
        self._numbering = self._objects.numbering(node.get("tilesets") or (), path)
        self._tiles: dict[int, TileKind] = {}
        for (first, tiles), (end, _) in itertools.pairwise([*self._numbering, (GID + 1, None)]):
            assert tiles is not None
            source.claim(size=64 * len(tiles.tiles))
            kinds = tiles.in_cells(self._geometry.lattice.cell)
            # A tileset whose image has grown since the map was saved stops at the next one.
            self._tiles |= {first + kind.id: kind for kind in kinds if first + kind.id < end}
        self._known = np.array([0, *self._tiles])

    def level(self) -> Level:
        node = self._node
        layers = list(self._layers(node, Layer(name=""), 0))
        left, top, width, height = self._geometry.area(*self._extent(layers))
        return Level(
            name=self._path.stem,
            area=(left, top, width, height),
            background=values.colour(node, "backgroundcolor"),
            parallax_origin=(
                number(node, "parallaxoriginx", 0),
                number(node, "parallaxoriginy", 0),
            ),
            layers=tuple(_with_ids(layers, whole(node, "nextobjectid", 1))),
            properties=self._own(node),
        )

    def _own(self, node: Node, outer: Properties | None = None) -> Properties:
        """The properties of the map or a layer, over its class's, over those of its group."""
        base = {**(outer or {}), **self._properties.defaults(words(node, "class"))}
        return self._properties.read(node, self._path.parent, base)

    def _extent(self, layers: list[Layer]) -> tuple[int, int, int, int]:
        if not self._infinite:
            return 0, 0, whole(self._node, "width", low=0), whole(self._node, "height", low=0)
        ends = [
            np.array(_filled(layer.grid)) + np.array(layer.first)[:, None]
            for layer in layers
            if isinstance(layer, TileLayer) and stored(layer.grid).any()
        ]
        if not ends:
            return 0, 0, 1, 1
        blocks = np.array(ends) // _CHUNK
        left, top = (blocks.min(axis=(0, 2)) * _CHUNK).tolist()
        right, bottom = ((blocks.max(axis=(0, 2)) + 1) * _CHUNK).tolist()
        return left, top, right - left, bottom - top

    def _layers(self, group: Node, outer: Layer, depth: int) -> Iterator[Layer]:
        if depth > DEEPEST:
            raise self._source.error(f"its groups nest more than {DEEPEST} deep")
        self._count += len(nodes := group.get("layers") or ())
        if self._count > MOST_LAYERS:
            raise self._source.error(f"it has over the limit of {MOST_LAYERS:,} layers")
        for node in nodes:
            with self._source.at(f"layer {node.get('name', '')!r}"):
                shared = self._shared(node, outer)
                match choice(node, "type", "tilelayer", "objectgroup", "imagelayer", "group"):
                    case "tilelayer":
                        yield self._tile_layer(node, shared)
                    case "objectgroup":
                        yield self._object_layer(node, shared)
                    case "imagelayer":
                        yield self._image_layer(node, shared)
                    case _:
                        yield from self._layers(node, Layer(**shared), depth + 1)

    def _shared(self, node: Node, outer: Layer) -> dict[str, Any]:
        if (mode := words(node, "mode", "normal")) not in BLENDS:
            self._source.warn(f"the blend mode {mode!r}")
        # Tiled ignores a tint that has no #.
        tinted = words(node, "tintcolor").startswith("#")
        *tint, alpha = (tinted and values.colour(node, "tintcolor")) or (255, 255, 255, 255)
        own = self._own(node, outer.properties)
        axes = tuple(enumerate("xy"))
        return {
            "name": words(node, "name"),
            "visible": flag(node, "visible", True) and outer.visible,
            "offset": tuple(outer.offset[i] + number(node, f"offset{a}", 0) for i, a in axes),
            "alpha": outer.alpha * values.opacity(node) * (alpha / 255),
            "tint": tuple(round(a * b / 255) for a, b in zip(outer.tint, tint, strict=True)),
            "blend": mode if mode in BLENDS[1:] else outer.blend,
            "parallax": tuple(outer.parallax[i] * number(node, f"parallax{a}", 1) for i, a in axes),
            "properties": own,
        }

    def _tile_layer(self, node: Node, shared: dict[str, Any]) -> TileLayer:
        size = {key: self._node.get(key) for key in ("width", "height")}
        raw, left, top = cells(size | node, self._infinite, self._source)
        grid = (stored(raw) & GID).view(np.int32)
        if (lost := np.isin(grid, self._known, invert=True)).any():
            owner(int(grid[lost].min()), self._numbering)
            self._source.warn("a tile that its tileset lacks")  # Tiled opens such a map too
            grid[lost] = 0
        return TileLayer(
            **shared,
            grid=like(raw, grid),
            flips=flips(raw, self._geometry.orientation == "hexagonal"),
            first=(left + whole(node, "x", 0), top + whole(node, "y", 0)),
            lattice=self._geometry.lattice,
            tiles=self._tiles,
            order=self._geometry.order,
        )

    def _object_layer(self, node: Node, shared: dict[str, Any]) -> ObjectLayer:
        things = node.get("objects") or ()
        return ObjectLayer(
            **shared,
            objects=self._objects.read_all(things, self._path, self._numbering),
            by_y=choice(node, "draworder", "topdown", "index") == "topdown",
            projection=self._geometry.projection,
        )

    def _image_layer(self, node: Node, shared: dict[str, Any]) -> ImageLayer:
        if "offsetx" not in node and "offsety" not in node:  # older files place it by x and y
            x, y = shared["offset"]
            shared["offset"] = x + number(node, "x", 0), y + number(node, "y", 0)
        art = None
        if picture := self._images.picture(node, self._path):
            # Layers may share a name, and in old files they have no ids.
            image = words(node, "image")
            name = f"image {picture.file.name if image.startswith('data:') else image}"
            key = int.from_bytes(bytes(picture.key)) + 1 if picture.key else 0
            art = TileKind(tileset=name, id=key, picture=picture)
        return ImageLayer(**shared, art=art, repeat=(flag(node, "repeatx"), flag(node, "repeaty")))


def _filled(grid: Cells) -> list[tuple[int, int]]:
    """The first and last column that has a tile, and the first and last row."""
    if isinstance(grid, SparseGrid):
        lines = grid.nonzero()[::-1]
    else:
        lines = np.flatnonzero(grid.any(axis=0)), np.flatnonzero(grid.any(axis=1))
    return [(each.min(), each.max()) for each in lines]


def _with_ids(layers: list[Layer], start: int) -> Iterator[Layer]:
    """The layers, with an id for each object that was saved without one."""
    taken = {t.id for layer in layers if isinstance(layer, ObjectLayer) for t in layer.objects}
    free = (n for n in itertools.count(max(start, 1)) if n not in taken)
    for layer in layers:
        if isinstance(layer, ObjectLayer):
            things = (t if t.id else replace(t, id=next(free)) for t in layer.objects)
            layer = replace(layer, objects=tuple(things))
        yield layer
