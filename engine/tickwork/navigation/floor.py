"""A room's solid tiles, immovable bodies and terrain, as one grid."""

import math
import zlib
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats, runs
from tickwork.core.checks import Point
from tickwork.core.errors import BadValue
from tickwork.core.tiling import Tiling
from tickwork.navigation.grid import BORDER, Grid, Mask
from tickwork.physics.pieces import Pieces, gaps

MOST_CELLS = 1 << 24
_FINE = 8
"""Pixels to which cells are halved for the sake of bodies and terrain, which fit no grid."""
_MOST_WHEN_HALVED = 1 << 16
_MOST_FOR_SHAPES = 1 << 20
"""Cells that bodies and terrain may add to the grid of the maps."""
_APPROACH = 32
"""Cells added round a room with no map, since a chaser off the grid ignores what is ahead."""
_HAIR = 1e-6
_MAPS, _WALLS = 1, 2

Walls = tuple[float, float, float, float]
"""The left, top, right and bottom of `Physics.enclose`. An open side is infinite."""


class Patch(NamedTuple):
    """One map, or the pixels of one terrain."""

    solid: Mask
    tiling: Tiling
    """In world pixels. On an upright one, `solid[0, 0]` is cell (0, 0)."""
    cells: Floats | None = None
    """On any other, the centre of each element of `solid`, in cells: all u, then all v."""

    def bounds(self, tiling: Tiling) -> Floats:
        """Its least and greatest corner in the cells of a tiling."""
        if self.cells is None:
            rows, columns = self.solid.shape
            points = np.array([[0, columns, 0, columns], [0, 0, rows, rows]])
        else:
            centres = self.cells.reshape(2, -1)
            (left, top), (right, bottom) = centres.min(axis=1) - 0.5, centres.max(axis=1) + 0.5
            points = np.array([[left, right, left, right], [top, top, bottom, bottom]])
        return _bounds(tiling, *self.tiling.to_pixels(*points))


class Floor:
    """Its cells are those of the finest map. One that is partly solid counts as solid."""

    def __init__(
        self, maps: list[Patch], terrain: list[Patch], bodies: Pieces | None, walls: Walls | None
    ) -> None:
        tiling, low, counts = _layout(maps, terrain, bodies)
        self.tiling = tiling.starting_at(*(low - BORDER).tolist())
        columns, rows = (counts + 2 * BORDER).astype(int).tolist()
        self._solid: Mask = np.zeros((rows, columns), np.bool_)
        for patch in maps + terrain:
            _paint(self._solid, self.tiling, patch)
        if bodies:
            _paint_pieces(self._solid, self.tiling, bodies)
        self._solid[:BORDER] = self._solid[-BORDER:] = False
        self._solid[:, :BORDER] = self._solid[:, -BORDER:] = False
        self._limits = self._on_maps(maps) * np.uint8(_MAPS)
        if walls:
            self._limits |= self._between(walls) * np.uint8(_WALLS)
        for both, bit in (_MAPS, _MAPS), (_WALLS, _WALLS), (_MAPS | _WALLS, _WALLS):
            if self._shut(both)[1:-1, 1:-1].all():  # there would be nowhere to go
                self._limits[self._limits & both == both] -= np.uint8(bit)
        self._grids = {(0, 1, 1): Grid(self.tiling, self._solid)}
        self.answers: dict[tuple[Point, Point], Any] = {}
        """For `Navigation.path`, by start and goal."""
        shape = [*self.tiling.origin, *self.tiling.across, *self.tiling.down, columns, rows]
        self.stamp = zlib.crc32(self._solid.data, zlib.crc32(np.array(shape, float).data))
        """Differs between floors that block differently."""

    def same_as(self, other: "Floor") -> bool:
        """Whether the two would give the same answers."""
        masks = (self._solid, other._solid), (self._limits, other._limits)
        return self.tiling == other.tiling and all(np.array_equal(*pair) for pair in masks)

    def limits(self, u: Floats, v: Floats) -> NDArray[np.uint8]:
        """For points in cells: a bit for being within the maps' bounds, and one for the walls.

        A way keeps within the limits that both of its ends are in.
        """
        return self._limits.take(self.grid().cells(u, v))

    def grid(self, limits: int = 0, columns: int = 1, rows: int = 1) -> Grid:
        """The grid for something of a size in cells, which cannot leave some `limits`."""
        if (key := (limits, columns, rows)) not in self._grids:
            self._grids[key] = (
                Grid(self.tiling, self._shut(limits))
                if columns == rows == 1
                else self.grid(limits).widened(columns, rows)
            )
        return self._grids[key]

    def _shut(self, limits: int) -> Mask:
        shut: Mask = self._solid | (self._limits & limits != limits)
        return shut

    def _on_maps(self, maps: list[Patch]) -> Mask:
        inside = np.zeros_like(self._solid)
        if maps and self.tiling.is_upright:
            low, high = _cells_under([each.bounds(self.tiling) for each in maps]).astype(int)
            inside[low[1] : high[1], low[0] : high[0]] = True
        else:
            for patch in maps:
                _paint(inside, self.tiling, patch._replace(solid=np.ones_like(patch.solid)))
        return inside

    def _between(self, walls: Walls) -> Mask:
        (rows, columns), (left, top, right, bottom) = self._solid.shape, walls
        x, y = self.tiling.to_pixels(np.arange(columns) + 0.5, np.arange(rows)[:, None] + 0.5)
        inside: Mask = ((left <= x) & (x <= right)) & ((top <= y) & (y <= bottom))
        return inside


def check_span(columns: float, rows: float) -> None:
    """Refuse solid maps that are too large to search."""
    if not columns * rows <= MOST_CELLS:
        raise BadValue(
            f"this room's solid maps span {columns:.0f} by {rows:.0f} tiles, but "
            f"Navigation can search only {MOST_CELLS:,} in all"
        )


def _layout(
    maps: list[Patch], terrain: list[Patch], bodies: Pieces | None
) -> tuple[Tiling, Floats, Floats]:
    """The cells to use, the first one, and how many there are each way."""
    tiling = _finest(maps) if maps else Tiling((0, 0), (_FINE, 0), (0, _FINE))

    def extent(tiling: Tiling, *, shapes: bool) -> tuple[Floats, Floats]:
        boxes = [each.bounds(tiling) for each in (maps + terrain if shapes else maps)]
        if shapes and bodies:
            boxes.append(_piece_bounds(tiling, bodies) + np.array([-1, 1])[:, None] * tiling.side)
        low, high = _cells_under(boxes)
        return low, high - low

    if not maps:
        while (extent(tiling, shapes=True)[1] + 2 * BORDER).prod() > _MOST_FOR_SHAPES:
            tiling = _scaled(tiling, 2)
        low, counts = extent(tiling, shapes=True)
        spare = min(counts.max(), _APPROACH)
        return tiling, low - spare, counts + 2 * spare
    low, counts = extent(tiling, shapes=False)
    check_span(*counts)
    if not (terrain or bodies):
        return tiling, low, counts
    whole_low, whole = extent(tiling, shapes=True)
    if whole.prod() > counts.prod() + _MOST_FOR_SHAPES:  # then only what is near the maps counts
        spare = math.isqrt(_MOST_FOR_SHAPES) // 4
        high = np.minimum(whole_low + whole, low + counts + spare)
        low = np.maximum(whole_low, low - spare)
        return tiling, low, high - low
    while (
        tiling.is_upright
        and min(tiling.across[0], tiling.down[1]) >= 2 * _FINE
        and 4 * whole.prod() <= _MOST_WHEN_HALVED
    ):
        tiling, whole_low, whole = _scaled(tiling, 0.5), 2 * whole_low, 2 * whole
    return tiling, whole_low, whole


def _finest(maps: list[Patch]) -> Tiling:
    def area(tiling: Tiling) -> float:
        return abs(tiling.across[0] * tiling.down[1] - tiling.across[1] * tiling.down[0])

    tilings = [each.tiling for each in maps]
    if slanted := [each for each in tilings if not each.is_upright]:
        return min(slanted, key=area)
    width, height = min(e.across[0] for e in tilings), min(e.down[1] for e in tilings)
    return Tiling(min(tilings, key=area).origin, (width, 0), (0, height))


def _scaled(tiling: Tiling, by: float) -> Tiling:
    return replace(tiling, across=(tiling.across[0] * by, 0), down=(0, tiling.down[1] * by))


def _bounds(tiling: Tiling, x: Floats, y: Floats) -> Floats:
    points = np.array(tiling.to_cells(x, y)).reshape(2, -1)
    return np.array([points.min(axis=1), points.max(axis=1)])


def _cells_under(boxes: list[Floats]) -> Floats:
    """The first cell under any of some bounds, and the one after the last."""
    low, high = np.min(boxes, axis=0)[0], np.max(boxes, axis=0)[1]
    return np.array([np.floor(low + _HAIR), np.ceil(high - _HAIR)])


def _box_corners(pieces: Pieces) -> tuple[Floats, Floats]:
    x, y = np.array([[-1, 1, -1, 1], [-1, -1, 1, 1]])[:, :, None]
    return pieces.x + x * pieces.reach_x, pieces.y + y * pieces.reach_y


def _piece_bounds(tiling: Tiling, pieces: Pieces) -> Floats:
    return _bounds(tiling, *_box_corners(pieces))


def _paint(solid: Mask, tiling: Tiling, patch: Patch) -> None:
    own = patch.tiling
    if tiling.is_upright:
        _paint_upright(solid, tiling, patch)
        return
    centres = (
        np.array(patch.solid.nonzero()[::-1]) + 0.5
        if patch.cells is None
        else patch.cells[:, patch.solid]
    )
    x, y = own.to_pixels(*centres)
    if replace(own, origin=tiling.origin) == tiling or own.across == (1, 0):  # alike, or pixels
        columns, rows = tiling.cell(*tiling.to_cells(x, y))
        on = (columns >= 0) & (columns < solid.shape[1]) & (rows >= 0) & (rows < len(solid))
        solid[rows[on].astype(int), columns[on].astype(int)] = True
    else:
        _paint_pieces(solid, tiling, _as_pieces(own, x, y))


def _paint_upright(solid: Mask, tiling: Tiling, patch: Patch) -> None:
    """An axis at a time: a cell is solid if any element of the patch under it is."""
    mask, spans = patch.solid, []
    low, high = _cells_under([patch.bounds(tiling)]).clip(0, solid.shape[::-1]).astype(int)
    if (low == high).any():
        return
    for axis, step in enumerate(("across", "down")):
        size, own = (getattr(each, step)[axis] for each in (tiling, patch.tiling))
        near = (
            tiling.origin[axis]
            - patch.tiling.origin[axis]
            + np.arange(low[axis], high[axis]) * size
        )
        first, last = (
            ((near + size * edge) // own).clip(0, mask.shape[1 - axis] - 1).astype(np.intp)
            for edge in (_HAIR, 1 - _HAIR)
        )
        whole, mask = mask, mask.take(first, axis=1 - axis)
        for more in range(1, int((last - first).max()) + 1):
            mask |= whole.take(np.minimum(first + more, last), axis=1 - axis)
        spans.append(slice(low[axis], high[axis]))
    solid[spans[1], spans[0]] |= mask


def _paint_pieces(solid: Mask, tiling: Tiling, pieces: Pieces) -> None:
    """Make solid each cell that a piece overlaps by more than a hair."""
    corners, limit = np.array(tiling.to_cells(*_box_corners(pieces))), np.array(solid.shape[::-1])
    low, high = (
        each.clip(0, limit[:, None]).astype(np.intp)
        for each in (
            np.floor(corners.min(axis=1) + _HAIR - bool(tiling.side)),
            np.ceil(corners.max(axis=1) - _HAIR + bool(tiling.side)),
        )
    )
    widths, heights = np.maximum(high - low, 0)
    piece, at = runs(np.zeros_like(widths), widths * heights)
    columns, rows = low[:, piece] + np.divmod(at, widths[piece])[::-1]
    cells = _as_pieces(tiling, *tiling.to_pixels(columns + 0.5, rows + 0.5))
    parts = np.arange(len(cells.x))
    hit = parts[gaps(cells, parts, pieces, np.resize(piece, len(parts))) < -1e-3] % max(len(at), 1)
    solid[rows[hit], columns[hit]] = True


def _as_pieces(tiling: Tiling, x: Floats, y: Floats) -> Pieces:
    """The cells with these centres. Hexagons give all their first halves, then their second."""
    corners: list[Point] = [tiling.step_to_pixels(u, v) for u, v in tiling.corners]
    if tiling.across[0] * tiling.down[1] < tiling.across[1] * tiling.down[0]:
        corners.reverse()  # they must go clockwise
    quads = np.array([corners[:4], [*corners[3:], corners[0]]] if tiling.side else [corners], float)
    quad = np.arange(len(quads)).repeat(len(x))
    ones, (wide, high) = np.ones(len(quad)), np.abs(quads).max(axis=(0, 1))
    x, y = np.resize(x, len(quad)), np.resize(y, len(quad))
    return Pieces(quad, x, y, ones, ones, 0 * ones, wide * ones, high * ones, quad, quads)
