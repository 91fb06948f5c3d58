"""Tilemaps that come from an editor's map: their tiles, and what in them is solid."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Box, Circle, Polygon, Tile, Tilemap
from tickwork.components.shapes import Shape
from tickwork.content.formats.model import FLIP_X, FLIP_Y, TRANSPOSE, MapObject, TileKind, TileLayer
from tickwork.content.library import Library
from tickwork.content.map_art import MapArt
from tickwork.ecs.checks import Point
from tickwork.ecs.errors import BadValue, TickworkError

_FLAGS = 8
_SURFACE = ("one_way", "friction", "elasticity")
"""The properties that a tile, a collision shape or a layer may set."""


def attach(tilemap: Tilemap, library: Library) -> None:
    """Fill a tilemap from its map as that now is, with the game's changes on top."""
    assert tilemap.source is not None
    art, layer = library.tile_layer(tilemap.source)
    grid, (left, top) = layer.grid, layer.first
    if tilemap.changes:
        grid = grid.copy()
        for (column, row), number in tilemap.changes.items():
            if (
                0 <= row - top < len(grid) and 0 <= column - left < grid.shape[1]
            ):  # it may have shrunk
                grid[row - top, column - left] = number
    cell = [max(side, 1) for side in layer.lattice.cell]  # parallax may shrink it to less
    tilemap._fill(grid, cell, layer.first, _Origin(art, layer))


class _Origin:
    """What a tilemap keeps of its map. It is class data, so copies of the tilemap share it."""

    def __init__(self, art: MapArt, layer: TileLayer) -> None:
        self._art, self._layer = art, layer
        self._tiles: dict[tuple[int, str | None], Tile | None] = {}

    def collision(self, tilemap: Tilemap) -> tuple[NDArray[np.int64], dict[int, Tile]]:
        """A grid in which each flip of a tile has a number of its own, and the solid numbers."""
        layer, grid = self._layer, np.asarray(tilemap.grid)
        keys = grid.astype(np.int64) * _FLAGS
        if layer.flips is not None:
            keys += layer.flips % _FLAGS * (grid == layer.grid)
        tiles = {}
        for key in np.unique(keys).tolist():
            number = key // _FLAGS
            if number in tilemap.tiles or number >= (tilemap.solid_from or math.inf):
                tiles[key] = tilemap.tiles.get(number, Tile())
            elif number and (tile := self._tile(key, tilemap.solid)):
                tiles[key] = tile
        if tiles and not layer.lattice.is_orthogonal:
            raise BadValue(
                f"{tilemap.source!r} has solid tiles, but only an orthogonal map can collide"
            )
        return keys, tiles

    def _tile(self, key: int, solid: str | None) -> Tile | None:
        if (key, solid) not in self._tiles:
            kind = self._layer.tiles.get(key // _FLAGS)
            try:
                made = self._make(kind, key % _FLAGS, solid) if kind and solid is not None else None
            except TickworkError as error:
                raise BadValue(
                    f"tile {key // _FLAGS} of the map {self._art.name!r}: {error}"
                ) from None
            self._tiles[key, solid] = made
        return self._tiles[key, solid]

    def _make(self, kind: TileKind, flips: int, solid: str) -> Tile | None:
        layer = self._layer
        said = {**layer.properties, **kind.properties}
        for shape in kind.shapes:
            said |= shape.properties
        if not layer.lattice.is_orthogonal or layer.parallax != (1, 1):
            return None
        if layer.properties.get(solid) is False or not said.get(solid, bool(kind.shapes)):
            return None
        surface = surface_of(said)
        shapes = list(self._shapes(kind, flips))
        if kind.shapes and not shapes:
            return None
        whole = not shapes or shapes == [Box(*layer.lattice.cell)]
        return Tile(None if whole else shapes, **surface)

    def _shapes(self, kind: TileKind, flips: int) -> Iterator[Shape]:
        cell = self._layer.lattice.cell
        own = self._art.size(kind.picture) if kind.picture else cell
        size = kind.size or own
        stretch = size[0] / own[0], size[1] / own[1]
        turned = size[::-1] if flips & TRANSPOSE else size
        centre = (
            kind.offset[0] + (turned[0] - cell[0]) / 2,
            kind.offset[1] + (cell[1] - turned[1]) / 2,
        )
        for thing in kind.shapes:
            points = [
                ((x - own[0] / 2) * stretch[0], (y - own[1] / 2) * stretch[1])
                for x, y in outline(thing)
            ]
            points = [flipped(point, flips) for point in points]
            yield from shapes_of(thing, [(x + centre[0], y + centre[1]) for x, y in points])


def flipped(point: Point, flips: int) -> Point:
    """A point from a tile's centre, after the tile's flips."""
    x, y = point[::-1] if flips & TRANSPOSE else point
    return -x if flips & FLIP_X else x, -y if flips & FLIP_Y else y


def outline(thing: MapObject) -> list[Point]:
    """An object's corners, turned and placed. A round one has sixteen."""
    w, h = thing.width, thing.height
    if thing.shape in ("polygon", "polyline"):
        points = list(thing.points)
    else:
        points = [(0, 0), (w, 0), (w, h), (0, h)]
        if thing.shape in ("ellipse", "capsule"):
            rx, ry = (w / 2, h / 2) if thing.shape == "ellipse" else (min(w, h) / 2,) * 2
            ring = [(math.cos(a), math.sin(a)) for a in np.arange(1, 32, 2) * math.pi / 16]
            points = [
                (
                    w / 2 + rx * x + math.copysign(w / 2 - rx, x),
                    h / 2 + ry * y + math.copysign(h / 2 - ry, y),
                )
                for x, y in ring
            ]
        points = [(x - thing.anchor[0] * w, y - thing.anchor[1] * h) for x, y in points]
    return [(thing.x + x, thing.y + y) for x, y in (turned(point, thing.angle) for point in points)]


def turned(point: Point, degrees: float) -> Point:
    """A point turned clockwise about the origin."""
    cos, sin = (round(f(math.radians(degrees)), 15) for f in (math.cos, math.sin))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


def shapes_of(thing: MapObject, points: list[Point]) -> list[Shape]:
    """The shapes for an object's outline: none if it has no area, and thin ones along a line."""
    if thing.shape == "polyline":
        return [_stroke(a, b) for a, b in pairwise(points) if math.dist(a, b) > 0.01]
    if thing.shape != "polygon" and not (thing.width and thing.height):
        return []
    xs, ys = zip(*points, strict=True)
    w, h, middle = (
        max(xs) - min(xs),
        max(ys) - min(ys),
        ((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2),
    )
    radii = [math.dist(middle, point) for point in points]
    if thing.shape == "ellipse" and max(radii) - min(radii) < 1e-6:
        return [Circle(radii[0], offset=middle)]
    if len(points) == 4 and thing.shape != "polygon" and thing.angle % 90 == 0:
        return [Box(w, h, offset=middle)]
    return [Polygon(points)]


def _stroke(a: Point, b: Point) -> Polygon:
    length = math.dist(a, b)
    x, y = (a[1] - b[1]) / length / 2, (b[0] - a[0]) / length / 2
    return Polygon(
        [(a[0] - x, a[1] - y), (b[0] - x, b[1] - y), (b[0] + x, b[1] + y), (a[0] + x, a[1] + y)]
    )


def surface_of(properties: Mapping[str, Any]) -> dict[str, Any]:
    """The options of a Tile or a Body that some properties set."""
    return {name: properties[name] for name in _SURFACE if name in properties}
