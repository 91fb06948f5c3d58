"""Finding the tile maps that block light."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Tilemap
from tickwork.core.errors import TickworkError, blame
from tickwork.core.sparse import SparseGrid, stored
from tickwork.core.tiling import Tiling
from tickwork.ecs.table import Table
from tickwork.render.scene import Layer
from tickwork.render.sources.grids import origin
from tickwork.render.walls import Wall


class _Known(NamedTuple):
    """A map's wall, with what it was made from."""

    terms: object
    grid: NDArray[np.int32]
    wall: Wall


def walls_in(layer: Layer) -> list[Wall]:
    """Those in a room's world."""
    selection, walls = layer.select(Tilemap), []
    for entity, row in zip(selection.ids.tolist(), selection.ordered.tolist(), strict=True):
        tilemap: Tilemap = layer.table.fetch(entity, Tilemap)
        if tilemap.blocks_light:
            try:
                (x, y, _), wall = origin(layer, entity, row), _kept(layer.table, entity, tilemap)
            except TickworkError as error:
                raise blame(error, entity) from None
            if (scale := float(layer.scales(np.array([row]))[0])) > 1e-9:
                walls.append(Wall(wall.solid, _placed(wall.tiling, x, y, scale)))
    return walls


def _kept(table: Table, entity: int, tilemap: Tilemap) -> Wall:
    """A map's wall, which is worked out again only when the map has changed."""
    known: dict[int, _Known] = table.caches.setdefault(_Known, {})
    rules = tilemap.solid_from, tilemap.tiles, tilemap.solid, tilemap._origin
    terms, grid = (*rules, tilemap.layout, tilemap._size), stored(tilemap._cells)
    if not ((old := known.get(entity)) and old.terms == terms and np.array_equal(old.grid, grid)):
        for gone in known.keys() - table.select(Tilemap).ids.tolist():
            del known[gone]
        known[entity] = _Known(terms, grid.copy(), _wall_of(tilemap))
    return known[entity].wall


def _wall_of(tilemap: Tilemap) -> Wall:
    """A map's, in pixels from its top left."""
    solid, lattice, (left, top) = tilemap._blocking(), tilemap._lattice, tilemap._first
    if lattice is None:
        width, height = tilemap._size
        return Wall(solid, Tiling((0, 0), (width, 0), (0, height)).starting_at(left, top))
    # Where rows are staggered, the tiling numbers its cells in another way.
    tiling, (rows, columns) = lattice.tiling, solid.nonzero()
    if not len(rows):
        return Wall(np.zeros((1, 1), np.bool_), tiling)
    centres = tiling.to_cells(*lattice.centre(columns + left, rows + top))
    columns, rows = np.floor(centres).astype(np.int64)
    left, top = int(columns.min()), int(rows.min())
    shape = int(rows.max()) - top + 1, int(columns.max()) - left + 1
    places = np.sort((rows - top) * shape[1] + columns - left)
    cells = SparseGrid(shape, places, np.ones(len(places), np.bool_))
    sparse = isinstance(solid, SparseGrid)
    return Wall(cells if sparse else np.asarray(cells), tiling.starting_at(left, top))


def _placed(tiling: Tiling, x: float, y: float, scale: float) -> Tiling:
    (left, top), across, down = (
        (each[0] * scale, each[1] * scale) for each in (tiling.origin, tiling.across, tiling.down)
    )
    return Tiling((x + left, y + top), across, down, tiling.side)
