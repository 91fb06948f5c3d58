"""Gathering everything visible in a room into the draw list."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations

import numpy as np

from tickwork.components import (
    Attached,
    ClipRect,
    Effect,
    Light,
    Overlay,
    Parallax,
    Position,
    Shadow,
    Sprite,
    Terrain,
    Text,
    Tilemap,
)
from tickwork.components.attachments.hierarchy import Hierarchy, hierarchy
from tickwork.core.arrays import grown
from tickwork.core.checks import Area
from tickwork.ecs.pool import Records, Rows
from tickwork.ecs.selection import Selection, Types
from tickwork.ecs.table import Table
from tickwork.kernels.layout import RANK_BITS
from tickwork.render.camera import View
from tickwork.render.draw_list import DrawList, edges
from tickwork.render.placing import Batch, Placer
from tickwork.render.retained import Retained
from tickwork.render.sources.unplaced import Unplaced
from tickwork.render.text.lettering import Lettering

_SPECIAL = Parallax, ClipRect, Effect
_MIXES = tuple(
    (has, tuple(each for each in _SPECIAL if each not in has))
    for count in range(len(_SPECIAL))
    for has in combinations(_SPECIAL, count + 1)
)
"""Each way to have some of those, with the ones that are then lacking."""
_TOGETHER: tuple[tuple[Types, Types], ...] = (((), _SPECIAL),)
_APART: tuple[tuple[Types, Types], ...] = ((), (Attached, *_SPECIAL)), ((Attached,), _SPECIAL)
"""The plain sprites as one batch, or with children apart, so that only they are copied."""


@dataclass
class Layer:
    """A room's world, or its overlay, as one frame sees it."""

    number: int
    table: Table
    positions: Records
    view: View
    overlay: bool

    @cached_property
    def family(self) -> Hierarchy:
        """What children inherit. `positions` has their places already."""
        return hierarchy(self.table, Sprite)

    def select(self, *need: type, without: Types = ()) -> Selection:
        """This layer's entities that have a Position and the given types."""
        if self.overlay:
            return self.table.select(Position, Overlay, *need, without=without)
        return self.table.select(Position, *need, without=(Overlay, *without))

    def places(self, rows: Rows) -> Records:
        """A copy of some rows' positions, moved for any `Parallax`."""
        p = self.positions.take(rows)
        if (distant := self.table.select(Parallax)).count:
            at, view = self.table.within(distant, rows).nonzero()[0], self.view
            rule = self.table.data(Parallax).take(rows[at])
            with np.errstate(invalid="ignore", over="ignore"):  # the placer names these
                p["x"][at] += (view.x - view.width / 2) * (1 - rule["x"])
                p["y"][at] += (view.y - view.height / 2) * (1 - rule["y"])
        return p


Source = Callable[[Layer, DrawList], None]
"""Appends one kind of visible thing."""


class Scene:
    """Sprites, text, terrain and tiles, and any other sources that `building.py` adds."""

    def __init__(self, placer: Placer, capacity: int, seconds: Callable[[], float]) -> None:
        self.placer = placer
        self.seconds = seconds
        """Game time, for effects that move."""
        self._lettering = Lettering(placer.cache.frame_table, capacity)
        self._unplaced = Unplaced()
        self._retained: dict[tuple[int, type, Types], Retained] = {}
        self._restyled: Records = np.zeros(0, Sprite._dtype)
        """By row, sprites with what they inherit."""
        self.sources: list[Source] = [self._sprites, self._texts, self._ground]

    def gather(
        self,
        table: Table,
        positions: Records,
        view: View,
        clip: Area | None,
        at: int,
        out: DrawList,
        *,
        overlaid: bool,
    ) -> Layer:
        """Append a room's world as layer `at`, which is returned, and its overlay as the next.

        `overlaid` is whether the overlay has something on it that is no entity.
        """
        self.placer.cache.frame_table.refresh()
        self._lettering.update(table)
        self._unplaced.check(table)
        start, world = out.count, Layer(at, table, positions, view, False)
        for source in self.sources:
            source(world, out)
        if table.select(Shadow).count and world.select(Light).count:
            self._shadows(world, out)
        if clip:
            out.clip(start, *edges(clip))
        if overlaid or table.select(Overlay).count:
            screen = View(view.width / 2, view.height / 2, 1.0, view.width, view.height)
            layer = Layer(at + 1, table, positions, screen, True)
            for source in self.sources:
                source(layer, out)
        return world

    def keep_only(self, tables: list[Table]) -> None:
        """Let go of what was made for rooms other than these, which may never be shown again."""
        self._lettering.keep_only(tables)

    def _ground(self, layer: Layer, out: DrawList) -> None:
        # Once made, the painter must also hear that its last terrain has gone.
        if "_terrain" in vars(self) or layer.table.select(Terrain).count:
            self._terrain(layer, out)
        if layer.table.select(Tilemap).count:
            self._tiles(layer, out)

    # What only some games draw is imported when one does.

    @cached_property
    def _terrain(self) -> Source:
        from tickwork.render.sources.terrain import TerrainPainter

        return TerrainPainter(self.placer)

    @cached_property
    def _tiles(self) -> Source:
        from tickwork.render.sources.map_tiles import MapTiles
        from tickwork.render.sources.tiles import place_tiles

        maps = MapTiles(self.placer.cache.frame_table)
        return partial(place_tiles, self.placer, maps, self.seconds)

    @cached_property
    def _shadows(self) -> Source:
        from tickwork.render.light.shadows import Shadows

        return Shadows(self.placer)

    @cached_property
    def _affected(self) -> Callable[[Records, Batch, float], Batch]:
        from tickwork.render.light.affected import Affected

        return Affected(self.placer.cache)

    def _sprites(self, layer: Layer, out: DrawList) -> None:
        self._kind(layer, Sprite, layer.table.data(Sprite), out)

    def _texts(self, layer: Layer, out: DrawList) -> None:
        start = out.count
        self._kind(layer, Text, self._lettering.sprites, out)
        if out.count > start:
            out.items["rank"][start:] += 1 << RANK_BITS - 1  # above the same entity's sprite

    def _kind(self, layer: Layer, kind: type, sprites: Records, out: DrawList) -> None:
        everything = layer.select(kind).count
        if not everything:
            return
        left = everything
        for need, without in _APART if kind is Sprite and layer.family.restyles else _TOGETHER:
            if left and (plain := layer.select(kind, *need, without=without)).count:
                left -= plain.count
                batch = self._batch(layer, plain, sprites, kind)
                if self.placer.kernels.compiled:  # which places a row as fast as it compares one
                    self.placer.place(batch, layer.view, layer.number, out)
                else:
                    if (key := (layer.number, kind, need)) not in self._retained:
                        self._retained[key] = Retained(self.placer, layer.number)
                    self._retained[key].place(batch, layer.view, out)
        for has, lacks in _MIXES:
            if not left:
                return
            selection = layer.select(kind, *has, without=lacks)
            if selection.count:
                left -= selection.count
                start, batch = out.count, self._batch(layer, selection, sprites, kind)
                with np.errstate(invalid="ignore", over="ignore"):  # the placer names these
                    rows = batch.rows
                    if Parallax in has:
                        batch, rows = self._scrolled(layer, batch)
                    if Effect in has:
                        effects = layer.table.data(Effect).take(rows)
                        batch = self._affected(effects, batch, self.seconds())
                self.placer.place(batch, layer.view, layer.number, out)
                if ClipRect in has:
                    clip_each(layer.table, selection, start, out)

    def _batch(self, layer: Layer, selection: Selection, sprites: Records, kind: type) -> Batch:
        rows, index = selection.ordered, selection.ordered_index
        if kind is Sprite and layer.family.restyles and _has_children(selection):
            sprites = self._restyled = grown(self._restyled, layer.table.pool.top)
            sprites[index] = layer.family.sprites(rows)
        return Batch(layer.positions, sprites, layer.table.pool.entity, rows, index, kind is Text)

    def _scrolled(self, layer: Layer, batch: Batch) -> tuple[Batch, Rows]:
        """The batch moved for parallax, with a copy for each repeat, and the row of each."""
        view, frame_table = layer.view, self.placer.cache.frame_table
        p, s, ids = batch.pick(batch.rows)
        rows, rule = batch.rows, layer.table.data(Parallax).take(batch.rows)
        for axis, centre, page in (("x", view.x, view.width), ("y", view.y, view.height)):
            p[axis] += (centre - page / 2) * (1 - rule[axis])
            repeats = rule[f"repeat_{axis}"]
            if not repeats.any():
                continue
            frames = s["frame"] if batch.numbered else frame_table.numbers(s, ids)
            sides = frame_table.width if axis == "x" else frame_table.height
            period = np.maximum(sides.take(frames) * s["scale"], 1 / view.zoom)
            margin = page / view.zoom / 2 + period * (1 + np.abs(s["anchor"]).max(axis=1))
            first = np.where(repeats, np.floor((centre - margin - p[axis]) / period), 0)
            repeats = repeats & np.isfinite(margin) & s["visible"] & (s["scale"] > 0)
            copies = np.where(repeats, 2 * margin // period + 2, 1).astype(np.intp)
            which = np.arange(len(p)).repeat(copies)
            step = np.arange(len(which)) - (copies.cumsum() - copies)[which] + first[which]
            p, s, ids, rule, rows = p[which], s[which], ids[which], rule[which], rows[which]
            p[axis] += step * period[which]
        return Batch(p, s, ids, np.arange(len(p)), numbered=batch.numbered), rows


def _has_children(selection: Selection) -> bool:
    return any(each.count and Attached in each.types for each in selection.archetypes)


def clip_each(table: Table, selection: Selection, start: int, out: DrawList) -> None:
    """Cut the rows from `start` on, all of entities in `selection`, by their `ClipRect`s."""
    owners = out.items["rank"][start:] >> RANK_BITS
    clip = table.data(ClipRect).take(selection.ordered[selection.ids.searchsorted(owners)])
    sides = clip["x"], clip["y"], clip["x"] + clip["width"], clip["y"] + clip["height"]
    out.clip(start, *(np.floor(np.nan_to_num(side) + 0.5) for side in sides))
