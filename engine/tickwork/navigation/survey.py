"""Finding what is solid in a room, and keeping its floor for as long as that stays the same."""

import math
from itertools import compress
from operator import attrgetter
from typing import Any

import numpy as np

from tickwork.components import (
    Attached,
    Body,
    Chase,
    Parallax,
    Position,
    Selected,
    Terrain,
    Tilemap,
    Velocity,
    Walk,
)
from tickwork.components.graphics.groups import groups, in_layer
from tickwork.core.errors import TickworkError, blame
from tickwork.core.sparse import SparseGrid
from tickwork.core.tiling import Tiling
from tickwork.ecs.pool import Rows
from tickwork.navigation.filters import Filter, bodies_of
from tickwork.navigation.floor import MOST_CELLS, Floor, Patch, Walls, check_span
from tickwork.physics.query.overlap_queries import OverlapQueries
from tickwork.physics.settings import Enclosure
from tickwork.physics.solve.solver import Solver

_MOVERS = Velocity, Walk, Chase, Selected, Attached
_FARTHEST = 1e12
_SOLIDITY = attrgetter("shape", "mass", "sensor", "one_way", "layer", "hits")


class Survey:
    """One room's. It holds no state: what it keeps, it would work out again."""

    def __init__(self, solver: Solver, finder: OverlapQueries) -> None:
        self._table, self._solver, self._finder = solver.table, solver, finder
        self._patches: dict[tuple[type, int], tuple[Any, object, Patch, bool]] = {}
        """By entity: what a patch was made from, the array that it read, and if any is solid."""
        self._made_from: object = None
        self._bodies: Rows = np.zeros(0, np.intp)
        self._scenery: list[int] = []
        self._filters: list[Filter] = []
        """Of each patch, and then of each of the bodies."""
        self._kinds: list[Filter] = []
        """The distinct ones."""
        self._floors: dict[frozenset[Filter], Floor | None] = {}
        """By what is passed through, so that movers with like layers share a floor."""
        self._stale: dict[frozenset[Filter], Floor | None] = {}

    def floors(self, movers: list[Filter]) -> list[Floor | None]:
        """The floor for each as the room now is, or None if nothing stops it."""
        self._refresh()
        floors = []
        for mover in movers:
            passed = frozenset(kind for kind in self._kinds if not mover.meets(kind))
            if passed not in self._floors:
                new, old = self._build(passed), self._stale.pop(passed, None)
                # The old one has its fields already.
                self._floors[passed] = old if new and old and new.same_as(old) else new
            floors.append(self._floors[passed])
        return floors

    def _refresh(self) -> None:
        table, old, self._patches = self._table, self._patches, {}
        found, changed = groups(table), False
        for cls in Tilemap, Terrain:
            for entity in in_layer(table, found, False, cls).ids.tolist():
                try:
                    changed |= self._follow(cls, entity, old.get((cls, entity)))
                except TickworkError as error:
                    self._made_from = None
                    raise blame(error, entity) from None
        rows = in_layer(table, found, False, Body, without=_MOVERS).ordered
        bodies = list(map(_SOLIDITY, bodies_of(table, rows)))
        scenery = table.select(Tilemap, Parallax).ids.tolist()
        layers = {key: table.fetch(key[1], key[0]).layer for key in self._patches}
        places = table.data(Position).take(rows).tobytes()
        walls = self._solver.settings.enclosure
        made_from = list(layers.items()), scenery, bodies, rows.tobytes(), places, walls
        if changed or made_from != self._made_from:
            solid = [not any(body[1:4]) for body in bodies]
            bodies = list(compress(bodies, solid))
            self._bodies, self._scenery = rows[solid], scenery
            self._filters = [*map(Filter, layers.values()), *(Filter(*b[4:]) for b in bodies)]
            self._kinds = list(set(self._filters))
            self._stale, self._floors = self._floors, {}
            # Without a shape, a sprite may change it.
            self._made_from = made_from if all(shape for shape, *_ in bodies) else None

    def _follow(self, cls: type, entity: int, old: tuple[Any, object, Patch, bool] | None) -> bool:
        """Keep an entity's patch up to date. True if it now blocks differently."""
        ground, at = self._table.fetch(entity, cls), self._table.fetch(entity, Position)
        if not max(abs(at.x), abs(at.y)) < _FARTHEST or math.isnan(at.y):
            return False
        settings: tuple[Any, ...]
        if cls is Tilemap:
            rules = ground.solid_from, ground.tiles, ground.solid, ground._origin, ground.layout
            source, settings = ground.grid, (ground._edits, ground._size, ground._first, *rules)
        else:
            source, settings = ground._relief().alpha, (ground.threshold,)
        settings = at.x, at.y, *settings
        if old and old[0] == settings and old[1] is source:
            self._patches[cls, entity] = old
            return False
        if cls is Tilemap:
            patch = _tiles(ground, at.x, at.y)
        else:
            patch = Patch(255 * ground.threshold <= source.T, Tiling((at.x, at.y), (1, 0), (0, 1)))
        self._patches[cls, entity] = settings, source, patch, bool(patch.solid.any())
        return not (
            old
            and old[2].tiling == patch.tiling
            and np.array_equal(old[2].solid, patch.solid)
            and np.array_equal(old[2].cells, patch.cells)  # type: ignore[arg-type]
        )

    def _build(self, passed: frozenset[Filter]) -> Floor | None:
        met = [each not in passed for each in self._filters]
        blocking = list(compress(self._patches.items(), met))
        maps, terrain = (
            [patch for (cls, _), (_, _, patch, solid) in blocking if solid and cls is kind]
            for kind in (Tilemap, Terrain)
        )
        bodies = self._bodies[met[len(self._patches) :]]
        pieces = self._finder.of_bodies(bodies) if len(bodies) else None
        if pieces and not len(pieces.x):
            pieces = None
        if not (maps or terrain or pieces):
            return None
        # Maps with no solid tile are still the ground that the bodies stand on.
        maps = maps or [
            patch._replace(solid=np.zeros_like(patch.solid))
            for (cls, entity), (_, _, patch, _) in self._patches.items()
            if cls is Tilemap and entity not in self._scenery
        ]
        enclosure = self._solver.settings.enclosure
        return Floor(maps, terrain, pieces, _walls(enclosure) if enclosure else None)


def _walls(enclosure: Enclosure) -> Walls:
    (left, top, width, height), sides = enclosure.area, enclosure.sides
    return (
        left if "left" in sides else -math.inf,
        top if "top" in sides else -math.inf,
        left + width if "right" in sides else math.inf,
        top + height if "bottom" in sides else math.inf,
    )


def _tiles(tilemap: Tilemap, x: float, y: float) -> Patch:
    solid, (left, top), (width, height) = tilemap._blocking(), tilemap._first, tilemap._size
    lattice = tilemap._lattice
    if isinstance(solid, SparseGrid) and solid.size > MOST_CELLS and not solid.values.any():
        solid = np.zeros((1, 1), np.bool_)  # it blocks nothing, so its size is no fault
    if lattice is None:
        if isinstance(solid, SparseGrid):
            check_span(*solid.shape[::-1])
        corner = x + left * width, y + top * height
        return Patch(np.asarray(solid), Tiling(corner, (width, 0), (0, height)))
    rows: Any
    columns: Any
    if isinstance(solid, SparseGrid):  # only its solid cells, and its corners for the bounds
        rows, columns = solid.nonzero()
        bottom, right = solid.shape[0] - 1, solid.shape[1] - 1
        rows, columns = np.r_[rows, 0, 0, bottom, bottom], np.r_[columns, 0, right, 0, right]
        solid = np.asarray(solid[rows, columns])
    else:
        indices = np.indices(solid.shape)
        rows, columns = indices[0], indices[1]
    tiling = lattice.tiling
    cells = tiling.cell(*tiling.to_cells(*lattice.centre(columns + left, rows + top)))
    return Patch(solid, tiling.moved(x, y), np.array(cells) + 0.5)
