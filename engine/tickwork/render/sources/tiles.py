"""The visible part of each Tilemap, as rows of the draw list."""

from collections.abc import Callable

import numpy as np

from tickwork.components import Position, Sprite, Tilemap
from tickwork.content.animation_table import frame_at
from tickwork.content.asset_store import AssetStore
from tickwork.core.arrays import repeated
from tickwork.core.errors import BadValue, NotFound, TickworkError, blame, suggest
from tickwork.ecs.pool import Records
from tickwork.kernels.layout import RANK_BITS, sorting_y
from tickwork.render.draw_list import DrawList
from tickwork.render.placing import Batch, Placer, corners, on_page
from tickwork.render.scene import Layer
from tickwork.render.sources.grids import claim, origin, seen
from tickwork.render.sources.map_tiles import MapTiles


def place_tiles(
    placer: Placer, maps: MapTiles, seconds: Callable[[], float], layer: Layer, out: DrawList
) -> None:
    """Append every map's tiles. The grid is read afresh, so a changed tile needs no notice."""
    selection = layer.select(Tilemap)
    if not selection.count:
        return
    for entity, row in zip(selection.ids.tolist(), selection.ordered.tolist(), strict=True):
        tilemap: Tilemap = layer.table.fetch(entity, Tilemap)
        if not tilemap.visible or (tilemap.source is None and tilemap.sheet is None):
            continue
        try:
            at, asset_store = origin(layer, entity, row), placer.cache.frame_table.asset_store
            if tilemap.source is None:
                batch, feet = _batch(tilemap, at, layer, asset_store, seconds()), None
            else:
                batch, feet = maps.batch(tilemap, at, layer.view, seconds())
        except TickworkError as error:
            raise blame(error, entity) from None
        if not len(batch.rows):
            continue
        start = out.count
        if feet is None:
            _place(placer, batch, layer, out)
        else:
            placer.place(batch, layer.view, layer.number, out)
            if tilemap.y_sort and placer.y_sort:
                items = out.items[start:]
                items["y"] = sorting_y(feet[items["rank"] >> RANK_BITS])
        claim(layer, entity, out, start, y_sort=tilemap.y_sort)


def _place(placer: Placer, tiles: Batch, layer: Layer, out: DrawList) -> None:
    """Measure each look once. Here `sprites` has one record a look, and `rows` picks from it."""
    view, looks, p, serials = layer.view, tiles.sprites, tiles.positions, tiles.entities
    centres: Records = np.zeros(len(looks), Position._dtype)
    centres["x"], centres["y"] = view.x, view.y
    stamps, movable = placer.stamper.stamp(centres, looks, serials, view, numbered=False)
    if not movable:  # zoomed so far in that each tile is rendered in part
        each = Batch(p, looks.take(tiles.rows), serials, np.arange(len(p)))
        placer.place(each, view, layer.number, out)
        return
    stamps = stamps.take(tiles.rows, axis=1)
    corner = corners(p, stamps, view)
    shown = (on_page(corner, stamps, view) & (stamps[4] >= 0)).nonzero()[0]
    placer.emit(p, serials, stamps, corner, shown, view, layer.number, out)


def _batch(
    tilemap: Tilemap,
    at: tuple[float, float, float],
    layer: Layer,
    asset_store: AssetStore,
    seconds: float,
) -> Batch:
    assert tilemap.sheet is not None
    sheet, grid, view = asset_store.sheet(tilemap.sheet), np.asarray(tilemap.grid), layer.view
    (width, height), (art_width, art_height) = tilemap._size, sheet.frames[0].get_size()
    scale = width / art_width
    # Art that is taller than its cell stands on it, so rows below the view may reach into it.
    columns = seen(view.x - at[0], view.width / view.zoom, width, 0)
    rows = seen(
        view.y - at[1], view.height / view.zoom, height, max(art_height * scale - height, 0)
    )
    window = grid[rows, columns]
    down, across = window.nonzero()
    frames = window[down, across] - 1
    for number, tile in tilemap.tiles.items():
        if tile.animation is not None:
            if tile.animation not in sheet.animations:
                hint = suggest(tile.animation, sheet.animations)
                raise NotFound(f"{tilemap.sheet!r} has no animation {tile.animation!r}{hint}")
            frames[window[down, across] == number] = frame_at(
                sheet.animations[tile.animation], seconds
            )
    if len(frames) and frames.max() >= len(sheet.frames):
        raise BadValue(
            f"it has tile {frames.max() + 1}, but {tilemap.sheet!r} has {len(sheet.frames)}"
        )
    down, across = down + rows.start, across + columns.start
    positions: Records = np.zeros(len(frames), Position._dtype)
    positions["x"], positions["y"], positions["z"] = (
        at[0] + across * width,
        at[1] + (down + 1) * height,
        at[2],
    )
    look = Sprite(tilemap.sheet, anchor=(0, 1), scale=scale, tint=tilemap.tint, alpha=tilemap.alpha)
    used = np.bincount(frames) > 0
    sprites = repeated(look, int(used.sum()))
    sprites["frame"] = used.nonzero()[0]
    serials = (down * grid.shape[1] + across) % (1 << RANK_BITS - 2)
    return Batch(positions, sprites, serials, (used.cumsum() - 1)[frames])
