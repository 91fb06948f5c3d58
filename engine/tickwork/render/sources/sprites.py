"""Sprites as batches, with their parallax, clips, effects and nine slices."""

from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from tickwork.components import Attached, ClipRect, Effect, Group, NineSlice, Parallax, Sprite
from tickwork.components.graphics.groups import clips
from tickwork.components.sprite import scales
from tickwork.content.frame_table import FrameTable
from tickwork.core.arrays import grown
from tickwork.ecs.pool import Records
from tickwork.ecs.selection import Selection, Types
from tickwork.render.backend import Pass
from tickwork.render.batch import Batch
from tickwork.render.scene import Layer, Scene, Shown, Source
from tickwork.render.sources.uniforms import uniforms_of

if TYPE_CHECKING:
    from tickwork.render.sources.nine_slices import NineSlices

_SPECIAL = Parallax, ClipRect, Effect, NineSlice
_MIXES = tuple(
    (has, tuple(each for each in _SPECIAL if each not in has))
    for count in range(len(_SPECIAL))
    for has in combinations(_SPECIAL, count + 1)
)
"""Each way to have some of those, with the ones that are then lacking."""
_TOGETHER: tuple[tuple[Types, Types], ...] = (((), _SPECIAL),)
_APART: tuple[tuple[Types, Types], ...] = (
    ((), (Attached, Group, *_SPECIAL)),
    ((Attached,), _SPECIAL),
    ((Group,), (Attached, *_SPECIAL)),
)
"""The plain sprites as one batch, or with families apart, so that only they are copied."""


class Sprites(Source):
    """Every entity's `Sprite`. A subclass may draw another component as Sprite records."""

    kind: type = Sprite

    def __init__(self, scene: Scene) -> None:
        self._frame_table = scene.frame_table
        self._restyled: Records = np.zeros(0, Sprite._dtype)
        """By row, sprites with what they inherit and their frames' pivots."""
        self._pixel_art = scene.pixel_art
        self._nine_slices: NineSlices | None = None

    def begin(self, rooms: Sequence[Shown]) -> None:
        """Let go of the sizes of nine-slice sprites that are no longer shown."""
        if self._nine_slices:
            self._nine_slices.evict()

    def add(self, layer: Layer, out: Pass) -> None:
        """Add the plain ones as the columns themselves, and copies of the others."""
        kind = self.kind
        if not (left := (every := layer.select(kind)).count):
            return
        apart = layer.grouping or (kind is Sprite and layer.family.restyles)
        special = layer.table.present(_SPECIAL)
        for need, without in _APART if apart else _TOGETHER:
            plain = layer.select(kind, *need, without=without) if apart or special else every
            if left and plain.count:
                left -= plain.count
                batch = self._batch(layer, plain)
                batch.key = kind, need
                out.batches.append(layer.grouped(batch) if need else batch)
        for has, lacks in _MIXES:
            if not left:
                return
            selection = layer.select(kind, *has, without=lacks)
            if selection.count:
                left -= selection.count
                rows, table = selection.ordered, layer.table
                batch = self._batch(layer, selection).take(rows)
                if layer.grouping:
                    batch.sprites["scale"] *= layer.scales(rows)
                if ClipRect in has:
                    batch.clip = clips(table, rows)
                if Effect in has:
                    batch.effects = table.data(Effect).take(rows)
                    names, assets = batch.effects["name"], self._frame_table.asset_store
                    batch.uniforms = uniforms_of(table, rows, names, assets)
                if NineSlice in has and kind is Sprite:
                    view = None if Parallax in has else layer.view
                    self._slicer().apply(batch, table.data(NineSlice).take(rows), view)
                if Parallax in has:
                    rule = table.data(Parallax).take(rows)
                    with np.errstate(invalid="ignore", over="ignore"):  # the back end names these
                        batch = _scrolled(batch, rule, layer, self._frame_table)
                if layer.grouping:
                    owners = rows[selection.ids.searchsorted(batch.entities)]
                    batch = layer.grouped(batch, owners, scaled=True)
                out.batches.append(batch)

    def _slicer(self) -> "NineSlices":
        if self._nine_slices is None:
            from tickwork.render.sources.nine_slices import NineSlices

            self._nine_slices = NineSlices(self._frame_table, pixel_art=self._pixel_art)
        return self._nine_slices

    def _batch(self, layer: Layer, selection: Selection) -> Batch:
        rows, index, pool = selection.ordered, selection.ordered_index, layer.table.pool
        sprites = layer.table.data(Sprite)
        frame_table = self._frame_table
        pivoted = frame_table.pivoted_loads and frame_table.pivoted[sprites["image"][index]].any()
        if pivoted or (layer.family.restyles and _has_children(selection)):
            frame_table.apply_pivots(own := layer.family.sprites(rows))
            sprites = self._restyled = grown(self._restyled, pool.top)
            whole = f"V{own.itemsize}"  # NumPy would copy records a field at a time
            sprites.view(whole)[index] = own.view(whole)
        return Batch(layer.positions, sprites, pool.entity, rows, index)


def _scrolled(batch: Batch, rule: Records, layer: Layer, frame_table: FrameTable) -> Batch:
    """A batch of copies, moved for parallax and with a row for each repeat."""
    view = layer.view
    for axis, centre, length, travel in zip("xy", view[:2], view[3:5], layer.travel, strict=True):
        p, s = batch.positions, batch.sprites
        p[axis] += travel * (1 - rule[axis])
        repeats = rule[f"repeat_{axis}"]
        if not repeats.any():
            continue
        frames = s["frame"] if batch.numbered else frame_table.numbers(s, batch.entities)
        sides = frame_table.width if axis == "x" else frame_table.height
        scale = scales(s)[axis == "y"]
        period = np.maximum(sides.take(frames) * scale, 1 / view.zoom)
        margin = length / view.zoom / 2 + period * (1 + np.abs(s["anchor"]).max(axis=1))
        first = np.where(repeats, np.floor((centre - margin - p[axis]) / period), 0)
        repeats = repeats & np.isfinite(margin) & s["visible"] & (scale > 0)
        copies = np.where(repeats, 2 * margin // period + 2, 1).astype(np.intp)
        which = np.arange(len(p)).repeat(copies)
        step = np.arange(len(which)) - (copies.cumsum() - copies)[which] + first[which]
        batch, rule = batch.take(which), rule[which]
        batch.positions[axis] += step * period[which]
        batch.tiled = rule["repeat_x"] | rule["repeat_y"]
    return batch


def _has_children(selection: Selection) -> bool:
    return any(each.count and Attached in each.types for each in selection.archetypes)
