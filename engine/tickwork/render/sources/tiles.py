"""The visible part of each Tilemap, as a batch that lasts while those cells are unchanged."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product, starmap
from typing import Any

import numpy as np

from tickwork.components import Position, Sprite, Tilemap
from tickwork.content.animation_table import frame_at
from tickwork.content.sheet import Picture, Sheet
from tickwork.core.arrays import repeated
from tickwork.core.checks import Point
from tickwork.core.errors import BadValue, NotFound, TickworkError, blame, suggest
from tickwork.ecs.pool import Records
from tickwork.kernels.layout import RANK_BITS
from tickwork.render.backend import Pass
from tickwork.render.batch import Batch
from tickwork.render.scene import Layer, Scene, Shown, Source
from tickwork.render.sources.grids import (
    add_grid,
    clip_of,
    origin,
    pieces,
    rounded_out,
    seen,
    unscaled,
)
from tickwork.render.sources.map_bounds import Bounds, maps_in_view
from tickwork.render.sources.map_tiles import MapTiles
from tickwork.render.sources.miniatures import Art, Miniatures, detail_for

_Kept = dict[tuple[int, int], tuple[object, Point, Batch]]
"""By pass and entity: all that a batch was made from, where it was made, and the batch."""


class Tiles(Source):
    """Every `Tilemap`. The cells in view are read afresh, so a changed tile needs no notice."""

    def __init__(self, scene: Scene) -> None:
        self._asset_store = scene.frame_table.asset_store
        self._maps = MapTiles(scene.frame_table, y_sort=scene.y_sort)
        self._scene = scene
        self._miniatures = Miniatures(scene.frame_table, pixel_art=scene.pixel_art)
        self._last: _Kept = {}
        self._kept: _Kept = {}

    def begin(self, rooms: Sequence[Shown]) -> None:
        """Keep only the batches of the last frame."""
        self._last, self._kept = self._kept, {}
        self._miniatures.keep({b.source[0] if b.source else b for *_, b in self._last.values()})

    def add(self, layer: Layer, out: Pass) -> None:
        """Add a batch for each map."""
        selection = layer.select(Tilemap)
        if not selection.count:
            return
        rows = maps_in_view(layer, selection.ordered, self._bounds, self._asset_store.revision)
        for entity, row in zip(layer.table.pool.entity[rows].tolist(), rows.tolist(), strict=True):
            tilemap: Tilemap = layer.table.fetch(entity, Tilemap)
            if not tilemap.visible or (tilemap.source is None and tilemap.sheet is None):
                continue
            try:
                if local := unscaled(layer, row, at := origin(layer, entity, row)):
                    add_grid(layer, row, self._batch(local, entity, tilemap, at), out)
            except TickworkError as error:
                raise blame(error, entity) from None

    def _bounds(self, tilemap: Tilemap) -> Bounds:
        if tilemap.source is not None:
            return self._maps.bounds(tilemap.source)
        if tilemap.sheet is None:
            return 0, 0, 0, 0
        (width, height), (rows, columns) = tilemap._size, np.shape(tilemap.grid)
        taller = max(_overhang(tilemap, self._asset_store.sheet(tilemap.sheet)), 0)
        if tilemap.layout:  # an isometric map grows both ways with each
            rows = columns = rows + columns
        return -width, -height - taller, (columns + 1) * width, (rows + 1) * height

    def _batch(
        self, layer: Layer, entity: int, tilemap: Tilemap, at: tuple[float, float, float]
    ) -> Batch:
        make: Callable[[Any], Batch]
        art: Art
        frames: object
        zoom, corner = layer.view.zoom * self._scene.density, at
        if tilemap.source is None:
            assert tilemap.sheet is not None
            sheet = self._asset_store.sheet(tilemap.sheet)
            rows, columns = _window(tilemap, sheet, at, layer)
            frames = animated = _animated(tilemap, sheet, layer.seconds)
            make = partial(_sheet_batch, entity, tilemap, sheet, at, animated)
            art, taller = partial(_sheet_art, tilemap, sheet, animated), _overhang(tilemap, sheet)
            longest = max(tilemap._size) + taller if taller else None
            detail = None if tilemap.layout else detail_for(tilemap, zoom, longest)
        else:
            rows, columns = self._maps.window(tilemap.source, at, layer.view)
            frames = self._maps.animated(tilemap.source, layer.seconds)
            make = partial(self._maps.batch, entity, tilemap, at, layer.seconds)
            art = partial(self._maps.art, tilemap.source, layer.seconds)
            left, top, longest = self._maps.plain_grid(tilemap.source)
            detail, corner = detail_for(tilemap, zoom, longest), (at[0] + left, at[1] + top, at[2])
        if detail:
            window = detail.window(rows, columns)
            make = partial(self._miniatures.batch, entity, tilemap, corner, detail, art)
        else:
            window = rounded_out(rows, layer.tile_chunk), rounded_out(columns, layer.tile_chunk)
        grid, clip, key = tilemap._cells, clip_of(layer, entity), (layer.number, entity)
        # A map that only moves, as with parallax, is not made again, unless it is sorted by y.
        given = (
            at if tilemap.y_sort else at[2],
            *(window, grid.shape, frames, clip, self._asset_store.revision, tilemap._size),
            *(tilemap.source, tilemap.sheet, tilemap.tint, tilemap.alpha, tilemap.y_sort),
            *(tilemap.blend, tilemap.layout, detail, grid[window].tobytes()),
        )
        kept = self._last.get(key)
        if kept is None or kept[0] != given:
            batch = make(window)
            batch.clip, batch.static = clip, True
            kept = given, at[:2], batch
        _, (x, y), batch = kept
        original, *shift = batch.source or (batch, 0, 0)
        if shift != [at[0] - x, at[1] - y]:
            batch = original.moved(at[0] - x, at[1] - y)
        self._kept[key] = given, (x, y), batch
        return batch


def _window(
    tilemap: Tilemap, sheet: Sheet, at: tuple[float, float, float], layer: Layer
) -> tuple[slice, slice]:
    """The rows and columns that may show."""
    # Art that is taller than its cell stands on it, so rows below the view may reach into it.
    (width, height), view, taller = tilemap._size, layer.view, max(_overhang(tilemap, sheet), 0)
    if lattice := tilemap._lattice:
        wide, high = view.width / view.zoom / 2, view.height / view.zoom / 2
        x, y = view.x - at[0], view.y - at[1]
        corners = product((x - wide, x + wide), (y - high, y + high + taller))
        across, down = zip(*starmap(lattice.cell_at, corners), strict=True)
        return _spanning(down), _spanning(across)
    rows = seen(view.y - at[1], view.height / view.zoom, height, taller)
    return rows, seen(view.x - at[0], view.width / view.zoom, width)


def _spanning(cells: Sequence[int]) -> slice:
    return slice(*(min(max(end, 0), 2**31) for end in (min(cells) - 2, max(cells) + 3)))


def _overhang(tilemap: Tilemap, sheet: Sheet) -> float:
    """How much taller than a cell the art is drawn."""
    (width, height), (art_width, art_height) = tilemap._size, sheet.frames[0].get_size()
    return art_height * (width / art_width) - height


def _sheet_art(
    tilemap: Tilemap, sheet: Sheet, animated: dict[int, int], number: int
) -> tuple[Picture, float]:
    if (frame := animated.get(number, number - 1)) >= len(sheet.frames):
        raise BadValue(f"it has tile {number}, but {tilemap.sheet!r} has {len(sheet.frames)}")
    return sheet.frames[frame], 1


def _animated(tilemap: Tilemap, sheet: Sheet, seconds: float) -> dict[int, int]:
    """The frame that each animated tile number shows."""
    frames = {}
    for number, tile in tilemap.tiles.items():
        if tile.animation is not None:
            if tile.animation not in sheet.animations:
                hint = suggest(tile.animation, sheet.animations)
                raise NotFound(f"{tilemap.sheet!r} has no animation {tile.animation!r}{hint}")
            frames[number] = frame_at(sheet.animations[tile.animation], seconds)
    return frames


def _sheet_batch(
    entity: int,
    tilemap: Tilemap,
    sheet: Sheet,
    at: tuple[float, float, float],
    animated: dict[int, int],
    window: tuple[slice, slice],
) -> Batch:
    assert tilemap.sheet is not None
    grid, (width, height) = np.asarray(tilemap.grid), tilemap._size
    down, across = grid[window].nonzero()
    if tilemap.layout == "flat_hex":  # a row's odd cells are lower, and so in front
        order = np.lexsort(((across + window[1].start) % 2, down))
        down, across = down[order], across[order]
    numbers = grid[window][down, across]
    frames = numbers - 1
    for number, frame in animated.items():
        frames[numbers == number] = frame
    _sheet_art(tilemap, sheet, {}, int(frames.max(initial=0)) + 1)  # which must be there
    down, across = down + window[0].start, across + window[1].start
    positions: Records = np.zeros(len(frames), Position._dtype)
    if lattice := tilemap._lattice:
        left, top = lattice.corner(across, down)
        positions["x"], positions["y"] = at[0] + left, at[1] + top + height
    else:
        positions["x"], positions["y"] = at[0] + across * width, at[1] + (down + 1) * height
    positions["z"] = at[2]
    scale = width / sheet.frames[0].get_size()[0]
    look = Sprite(tilemap.sheet, anchor=(0, 1), scale=scale, tint=tilemap.tint, alpha=tilemap.alpha)
    look.blend = tilemap.blend
    used = np.bincount(frames) > 0
    sprites = repeated(look, int(used.sum()))
    sprites["frame"] = used.nonzero()[0]
    if tilemap.layout == "flat_hex":
        across = across // 2 + across % 2 * ((grid.shape[1] + 1) // 2)
    serials = (down * grid.shape[1] + across) % (1 << RANK_BITS - 2)
    batch = pieces(entity, positions, sprites, serials, np.arange(len(frames)))
    batch.index, batch.looks = slice(None), (used.cumsum() - 1)[frames]
    if tilemap.y_sort:
        batch.sort_y = None
    return batch
