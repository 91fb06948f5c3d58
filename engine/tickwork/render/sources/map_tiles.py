"""The visible tiles of a Tilemap that comes from an editor's map, in any projection."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Position, Sprite, Tilemap
from tickwork.content.animation_table import frame_at
from tickwork.content.formats.model import TURN_60, TURN_120, TileLayer
from tickwork.content.frame_table import FrameTable
from tickwork.content.map_art import MapArt, animation
from tickwork.content.sheet import Frames, Picture
from tickwork.core.arrays import repeated
from tickwork.core.errors import BadValue
from tickwork.core.sparse import Cells
from tickwork.kernels.layout import sorting_y
from tickwork.render.batch import Batch
from tickwork.render.camera import View
from tickwork.render.sources.grids import pieces

_FLAGS = 32
_Facts = tuple[float, float, float, float, float]
"""A frame number (-1 for none), the centre from the cell's bottom left, angle and alpha."""


@dataclass
class _Palette:
    """The looks of one layer's tiles, made as they come into view."""

    art: MapArt
    layer: TileLayer
    overhang: float
    """Pixels that any tile reaches beyond its cell."""
    looks: dict[int, tuple[list[_Facts], Frames | None]] = field(default_factory=dict)
    runs: list[Frames] = field(default_factory=list)
    """The animations among those."""
    by_row: tuple[NDArray[np.intp], NDArray[np.int32]] | None = None
    """The layer's strokes in order of row: their indices, and their rows."""


class MapTiles:
    """Turns the cells in view into sprite records."""

    def __init__(self, frame_table: FrameTable, *, y_sort: bool) -> None:
        self._frame_table, self._y_sort = frame_table, y_sort
        self._revision = frame_table.asset_store.revision
        self._palettes: dict[str, _Palette] = {}

    def window(
        self, source: str, at: tuple[float, float, float], view: View
    ) -> tuple[slice, slice]:
        """The rows and columns of a layer that may show."""
        return _window(self._palette(source), view.x - at[0], view.y - at[1], view)

    def bounds(self, source: str) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of all that a layer may show."""
        palette = self._palette(source)
        layer, margin = palette.layer, palette.overhang + 2 * max(palette.layer.lattice.cell)
        (rows, columns), (left, top) = layer.grid.shape, layer.first
        ends = np.array([[left, left + columns]]), np.array([[top], [top + rows]])
        x, y = layer.lattice.corner(*ends)
        return x.min() - margin, y.min() - margin, x.max() + margin, y.max() + margin

    def plain_grid(self, source: str) -> tuple[float, float, float]:
        """The left and top of a layer's cells, and the longest side of its art.

        That is infinite, unless the layer is an ordinary grid with one tile in each cell.
        """
        palette = self._palette(source)
        layer = palette.layer
        if layer.strokes is not None or not layer.lattice.is_orthogonal:
            return 0, 0, math.inf
        return *layer.lattice.corner(*layer.first), palette.overhang

    def art(self, source: str, seconds: float, number: int) -> tuple[Picture | None, float]:
        """The picture that a tile number shows, and its alpha."""
        frame, *_, alpha = self._facts(self._palette(source), number * _FLAGS, seconds)
        return self._frame_table.pictures[int(frame)] if frame >= 0 else None, alpha

    def animated(self, source: str, seconds: float) -> list[int]:
        """How far each of a layer's animations has come, of those that have been in view."""
        return [frame_at(run, seconds) for run in self._palette(source).runs]

    def batch(
        self,
        entity: int,
        tilemap: Tilemap,
        at: tuple[float, float, float],
        seconds: float,
        window: tuple[slice, slice],
    ) -> Batch:
        """The tiles in some rows and columns, ranked in the editor's order of painting."""
        assert tilemap.source is not None
        palette = self._palette(tilemap.source)
        layer, grid = palette.layer, tilemap._cells
        (x, y, _), (rows, columns) = at, window
        cells = grid[rows, columns]
        if layer.strokes is not None:  # they stand for every cell that the game has not changed
            cells = cells * (cells != layer.grid[rows, columns])
        down, across = cells.nonzero()
        down, across = down + rows.start, across + columns.start
        left, top = layer.lattice.corner(across + layer.first[0], down + layer.first[1])
        # A sheared grid is painted row by row, and the others by where their cells lie.
        sheared = layer.lattice.across[1] not in (0, layer.lattice.down[1])
        order = np.lexsort((left * layer.order[0], (down if sheared else top) * layer.order[1]))
        down, across, left, top = down[order], across[order], left[order], top[order]
        numbers = grid[down, across]
        keys = numbers.astype(np.int64) * _FLAGS
        if layer.flips is not None:  # a tile that the game has changed is no longer flipped
            keys += layer.flips[down, across] * (numbers == layer.grid[down, across])
        fade = np.ones(len(keys))
        if layer.strokes is not None:
            kept = _strokes(palette, grid, rows, columns)
            xs, ys = layer.lattice.corner(kept["column"], kept["row"])
            left, top = np.append(xs + kept["x"], left), np.append(ys + kept["y"], top)
            keys = np.append(kept["number"].astype(np.int64) * _FLAGS + kept["flips"], keys)
            fade = np.append(kept["alpha"], fade)
        kinds, which = np.unique(keys, return_inverse=True)
        facts = np.array([self._facts(palette, key, seconds) for key in kinds.tolist()]).reshape(
            -1, 5
        )
        frame, dx, dy, angle, alpha = facts[which].T
        bottom = y + top + layer.lattice.cell[1]
        positions = np.zeros(len(keys), Position._dtype)
        positions["x"], positions["y"] = x + left + dx, bottom + dy
        positions["z"], positions["angle"] = at[2], angle
        sprites = repeated(Sprite("", tint=tilemap.tint, blend=tilemap.blend), len(keys))
        sprites["frame"], sprites["alpha"] = frame, alpha * fade * tilemap.alpha
        drawn = (frame >= 0).nonzero()[0]
        batch = pieces(entity, positions, sprites, np.arange(len(keys)), drawn)
        batch.numbered = True
        if tilemap.y_sort:  # by its bottom edge, wherever its picture is centred
            batch.sort_y = sorting_y(bottom).astype(np.int32) if self._y_sort else None
        return batch

    def _palette(self, source: str) -> _Palette:
        asset_store = self._frame_table.asset_store
        if self._revision != asset_store.revision:
            self._revision, old, self._palettes = asset_store.revision, self._palettes, {}
            for frames, _ in (look for palette in old.values() for look in palette.looks.values()):
                for number in (int(facts[0]) for facts in frames if facts[0] >= 0):
                    self._frame_table.retire(number)
        if source not in self._palettes:
            art, layer = asset_store.tile_layer(source)
            reach = (
                max(kind.size or art.size(kind.picture)) + max(map(abs, kind.offset))
                for kind in layer.tiles.values()
                if kind.picture
            )
            palette = self._palettes[source] = _Palette(art, layer, max(reach, default=0))
            if (strokes := layer.strokes) is not None:
                order = strokes["row"].argsort()
                palette.by_row = order, strokes["row"][order]
                palette.overhang += max(np.abs(strokes[axis]).max(initial=0) for axis in "xy")
        return self._palettes[source]

    def _facts(self, palette: _Palette, key: int, seconds: float) -> _Facts:
        if key not in palette.looks:
            number, flips = divmod(key, _FLAGS)
            kind = palette.layer.tiles.get(number)
            if kind is None and not palette.layer.values:
                raise BadValue(f"it has tile {number}, which the map {palette.art.name!r} lacks")
            frames: list[_Facts] = []
            if kind and kind.picture:
                angle = 60 * bool(flips & TURN_60) + 120 * bool(flips & TURN_120)
                size = kind.size or palette.art.size(kind.picture)
                for picture in [picture for picture, _ in kind.frames] or [kind.picture]:
                    image = palette.art.surface(picture, size, flips)
                    centre = kind.offset[0] + image.width / 2, kind.offset[1] - image.height / 2
                    entered = self._frame_table.enter(image, lasting=True)
                    frames.append((entered, *centre, angle, kind.alpha))
            run = animation(kind) if kind else None
            palette.looks[key] = frames or [(-1, 0, 0, 0, 0)], run
            palette.runs += [run] if run else []
        frames, run = palette.looks[key]
        return frames[frame_at(run, seconds) if run else 0]


def _strokes(palette: _Palette, grid: Cells, rows: slice, columns: slice) -> NDArray[np.void]:
    """The strokes of a window's unchanged cells, in the order of painting."""
    assert palette.by_row is not None and palette.layer.strokes is not None
    order, sorted_rows = palette.by_row
    ends = np.minimum((rows.start, rows.stop), len(grid)).astype(np.int32)
    band = order[slice(*sorted_rows.searchsorted(ends))]
    across = palette.layer.strokes["column"][band]
    near = palette.layer.strokes[np.sort(band[(across >= columns.start) & (across < columns.stop)])]
    cell = near["row"], near["column"]
    kept: NDArray[np.void] = near.compress(grid[cell] == palette.layer.grid[cell])
    return kept


def _window(palette: _Palette, x: float, y: float, view: View) -> tuple[slice, slice]:
    """The rows and columns that may show in a view centred on a point of the map."""
    lattice, margin = palette.layer.lattice, palette.overhang + 2 * max(palette.layer.lattice.cell)
    reach = np.array([view.width, view.height]) / view.zoom / 2 + margin
    inverse = np.linalg.inv(np.array([lattice.across, lattice.down], float).T)
    centre = inverse @ (x - lattice.start[0], y - lattice.start[1]) - palette.layer.first
    spread = np.abs(inverse) @ reach
    low, high = (
        np.clip(end, 0, 2**31).astype(int).tolist()
        for end in (centre - spread, centre + spread + 1)
    )
    return slice(low[1], high[1]), slice(low[0], high[0])
