"""Finding the tile maps that block light."""

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Tilemap
from tickwork.core.errors import TickworkError, blame
from tickwork.core.sparse import Cells, like, stored
from tickwork.render.scene import Layer
from tickwork.render.sources.grids import origin
from tickwork.render.walls import Wall


class Walls:
    """Finds the maps that block light, working out a map's cells only when it has changed."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, NDArray[np.int32], Cells]] = {}

    def __call__(self, layer: Layer) -> list[Wall]:
        """Those in a room's world."""
        selection, walls = layer.select(Tilemap), []
        for entity, row in zip(selection.ids.tolist(), selection.ordered.tolist(), strict=True):
            tilemap: Tilemap = layer.table.fetch(entity, Tilemap)
            if tilemap.blocks_light:
                try:
                    (x, y, _), solid = origin(layer, entity, row), self._solid(entity, tilemap)
                except TickworkError as error:
                    raise blame(error, entity) from None
                (width, height), (left, top) = tilemap._size, tilemap._first
                if (scale := float(layer.scales(np.array([row]))[0])) > 1e-9:
                    width, height = width * scale, height * scale
                    walls.append(Wall(solid, x + left * width, y + top * height, width, height))
        return walls

    def _solid(self, entity: int, tilemap: Tilemap) -> Cells:
        rules = tilemap.solid_from, tilemap.tiles, tilemap.solid, tilemap._origin, tilemap.layout
        grid, known = stored(tilemap._cells), self._known.get(entity)
        if known and known[0] == rules and np.array_equal(known[1], grid):
            return known[2]
        solid = tilemap._blocking()
        solid = like(solid, stored(solid) & (tilemap._lattice is None))  # shadows are of boxes
        if len(self._known) >= 64:
            self._known.clear()
        self._known[entity] = rules, grid.copy(), solid
        return solid
