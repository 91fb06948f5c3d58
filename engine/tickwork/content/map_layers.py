"""Tiles and collision shapes for tilemaps loaded from Tiled or LDtk."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from tickwork.components import Box, Tile, Tilemap
from tickwork.components.values.shapes import Shape
from tickwork.content.asset_store import AssetStore
from tickwork.content.formats.model import FLIP_X, FLIP_Y, TRANSPOSE, Reference, TileKind, TileLayer
from tickwork.content.map_art import MapArt
from tickwork.content.map_shapes import outline, shapes_of, surface_of
from tickwork.core.checks import Point
from tickwork.core.errors import BadValue, TickworkError
from tickwork.core.sparse import Cells, like, put, stored, under

_FLAGS = 8


def attach(tilemap: Tilemap, asset_store: AssetStore) -> None:
    """Fill a tilemap from its map as that now is, with the game's changes on top."""
    assert tilemap.source is not None
    art, layer = asset_store.tile_layer(tilemap.source)
    grid, (left, top) = layer.grid, layer.first
    if tilemap.changes:
        grid = grid.copy()
        for (column, row), number in tilemap.changes.items():
            # The map may have shrunk.
            if 0 <= row - top < len(grid) and 0 <= column - left < grid.shape[1]:
                put(grid, row - top, column - left, number)
    cell = [max(side, 1) for side in layer.lattice.cell]  # parallax may shrink it to less
    tilemap._fill(grid, cell, layer.first, _Origin(art, layer))


class _Origin:
    """What a tilemap keeps of its map. It is class data, so copies of the tilemap share it."""

    def __init__(self, art: MapArt, layer: TileLayer) -> None:
        self._art, self._layer = art, layer
        self.grid = layer.grid
        """The tiles as the editor left them."""
        self.lattice = None if layer.lattice.is_orthogonal else layer.lattice
        self._tiles: dict[tuple[int, str | None], Tile | None] = {}

    def describe(self, number: int) -> tuple[str, Mapping[str, Any]]:
        """A tile's class or its IntGrid name, and its properties over its layer's."""
        kind = self._layer.tiles.get(number)
        said = {**self._layer.properties, **(kind.properties if kind else {})}
        return kind.kind if kind else "", _plain(said)

    def collision(self, tilemap: Tilemap) -> tuple[Cells, dict[int, Tile]]:
        """A grid in which each flip of a tile has a number of its own, and the solid numbers."""
        layer, grid = self._layer, tilemap._cells
        keys = stored(grid).astype(np.int64) * _FLAGS
        if layer.flips is not None:
            keys += under(grid, layer.flips) % _FLAGS * (stored(grid) == under(grid, layer.grid))
        tiles = {}
        for key in np.unique(keys).tolist():
            number = key // _FLAGS
            if number in tilemap.tiles or number >= (tilemap.solid_from or math.inf):
                tiles[key] = tilemap.tiles.get(number, Tile())
            elif number and (tile := self._tile(key, tilemap.solid)):
                tiles[key] = tile
        return like(grid, keys), tiles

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
        if layer.parallax != (1, 1):
            return None
        passable = {name: True for name in ("sensor", "ladder") if said.get(name) is True}
        stops = layer.properties.get(solid) is not False and said.get(solid, bool(kind.shapes))
        if not (stops or passable):
            return None
        surface: dict[str, Any] = surface_of(said) | passable
        if self.lattice:  # such a tile is its whole cell
            return Tile(**surface)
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
            points = [_flipped(point, flips) for point in points]
            yield from shapes_of(thing, [(x + centre[0], y + centre[1]) for x, y in points])


def _plain(value: Any) -> Any:
    """A copy of some properties, with the editor's id for each reference."""
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    return value.id if isinstance(value, Reference) else value


def _flipped(point: Point, flips: int) -> Point:
    """A point from a tile's centre, after the tile's flips."""
    x, y = point[::-1] if flips & TRANSPOSE else point
    return -x if flips & FLIP_X else x, -y if flips & FLIP_Y else y
