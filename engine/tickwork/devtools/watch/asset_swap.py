"""Replacing an asset in a running game, after checking that it fits what uses it."""

import copy
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from tickwork.components import Animation, Choices, Cutscene, Position, Sprite, TextBox, Tilemap
from tickwork.content.asset_store import AssetStore
from tickwork.content.data import Data
from tickwork.content.formats.model import TileLayer, WorldFile
from tickwork.content.loaders import Asset
from tickwork.content.map_art import MapArt
from tickwork.content.map_layers import attach
from tickwork.content.sheet import Sheet
from tickwork.content.sheet_edits import of_slice, slice_keys
from tickwork.content.story import Story
from tickwork.core.errors import BadValue, NotFound, suggest
from tickwork.ecs.interning import text_of
from tickwork.ecs.table import Table
from tickwork.maps.maps import Maps
from tickwork.physics.query.slice_boxes import slices_in_use
from tickwork.state.assets_check import check_story
from tickwork.state.entities import DecodedEntities
from tickwork.state.schema import SaveError

_Step = Callable[[], None]


def swap(
    asset_store: AssetStore, maps: Maps, tables: Sequence[Table], name: str, asset: Asset
) -> None:
    """Give a name a new meaning, and bring every room into line; or raise, changing nothing."""
    steps: list[_Step] = []
    if isinstance(asset, Data):
        asset.take_over(asset_store.data(name))
    for table in tables:
        if isinstance(asset, Sheet):
            steps += _sprites(table, partial(_whole_or_slice, name, asset))
            for part in slices_in_use(table, name):
                slice_keys(name, asset, part)
            for _, tilemap in _tilemaps(table):
                if tilemap.sheet == name and tilemap.source is None:
                    _check_tiles(tilemap, asset)
        elif isinstance(asset, MapArt):
            steps += _sprites(table, partial(_part, asset))
            steps += _layers(table, asset_store, asset)
    if isinstance(asset, MapArt):
        steps += maps._spawned.follow(asset)
    elif isinstance(asset, WorldFile):
        maps._spawned.check_world(name, asset)
    asset_store.put(name, asset)
    for step in steps:
        step()


def swap_story(story: Story, tables: Sequence[Table]) -> None:
    """Read the story's files again; or raise, changing nothing."""
    trial = copy.copy(story)
    trial._script = story._read(story._added)
    for table in tables:
        shown: dict[type, list[Any]] = {
            cls: [table.fetch(entity, cls) for entity in table.select(cls).ids.tolist()]
            for cls in (TextBox, Choices, Cutscene)
        }
        try:
            check_story(DecodedEntities(table.select().ids, {}, {}, shown), trial)
        except SaveError as error:
            raise NotFound(f"an entry is in use, and {error.__context__}") from None
    story._script = trial._script


def _whole_or_slice(name: str, sheet: Sheet, image: str) -> Sheet | None:
    if image.startswith(f"{name}#"):
        return of_slice(name, sheet, image.removeprefix(f"{name}#"))
    return sheet if image == name else None


def _part(art: MapArt, image: str) -> Sheet | None:
    owner, mark, part = image.partition("#")
    return art.sheet(part) if mark and owner == art.name else None


def _tilemaps(table: Table) -> list[tuple[int, Tilemap]]:
    return [(each, table.fetch(each, Tilemap)) for each in table.select(Tilemap).ids.tolist()]


def _sprites(table: Table, new: Callable[[str], Sheet | None]) -> Iterator[_Step]:
    rows, animated = table.select(Sprite).ordered, table.select(Sprite, Animation).ordered
    if not len(rows):
        return
    sprites = table.data(Sprite)
    for code in np.unique(sprites["image"][rows]).tolist():
        if (sheet := new(text_of(code))) is None:
            continue
        mine = rows[sprites["image"][rows] == code]
        beyond = mine[sprites["frame"][mine] >= len(sheet.frames)]
        if len(moving := np.intersect1d(mine, animated)):
            animations = table.data(Animation)
            for title in np.unique(animations["name"][moving]).tolist():
                _check_animation(sheet, text_of(title))
                # A playing sprite is on that frame only in passing.
                passing = moving[
                    (animations["name"][moving] == title) & animations["playing"][moving]
                ]
                passing, beyond = np.intersect1d(beyond, passing), np.setdiff1d(beyond, passing)
                last = sheet.animations[text_of(title)].frames[-1]
                yield partial(sprites["frame"].__setitem__, passing, last)
        if len(beyond):
            _check_frame(sheet, int(sprites["frame"][beyond].max()))


def _check_animation(sheet: Sheet, title: str) -> None:
    if title not in sheet.animations:
        hint = suggest(title, sheet.animations)
        raise NotFound(f"the animation {title!r} is in use, and the new one lacks it{hint}")


def _check_frame(sheet: Sheet, frame: int) -> None:
    if frame >= (count := len(sheet.frames)):
        raise BadValue(f"frame {frame} is in use, and the new one has frames 0 to {count - 1}")


def _check_tiles(tilemap: Tilemap, sheet: Sheet) -> None:
    animated = {n: tile.animation for n, tile in tilemap.tiles.items() if tile.animation}
    for title in animated.values():
        _check_animation(sheet, title)
    _check_frame(sheet, int(np.setdiff1d(tilemap.grid, list(animated)).max(initial=0)) - 1)


def _layers(table: Table, asset_store: AssetStore, art: MapArt) -> Iterator[_Step]:
    trial = AssetStore(None)
    trial.put(art.name, art)
    for entity, tilemap in _tilemaps(table):
        if tilemap.source is None or tilemap.source.partition("#")[0] != art.name:
            continue
        old, new = (each.tile_layer(tilemap.source)[1] for each in (asset_store, trial))
        for number in () if new.values else set(tilemap.changes.values()) - {0, *new.tiles}:
            raise BadValue(f"the game has placed tile {number}, and the new one lacks it")
        attach(twin := copy.copy(tilemap), trial)
        twin._solids()  # a bad collision shape is better found now than in the next tick
        yield partial(_follow, tilemap, table.find(entity, Position), asset_store, old, new)


def _follow(
    tilemap: Tilemap, place: Any, asset_store: AssetStore, old: TileLayer, new: TileLayer
) -> None:
    attach(tilemap, asset_store)
    for field in ("tint", "alpha", "visible"):
        if getattr(tilemap, field) == getattr(old, field):  # or else the game has set it
            setattr(tilemap, field, getattr(new, field))
    if place is not None and new.offset != old.offset:
        place.x += new.offset[0] - old.offset[0]
        place.y += new.offset[1] - old.offset[1]
