"""The scene: asks each source what a room shows, and makes the passes of a frame."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Overlay, Parallax, Sprite
from tickwork.components.attachments.hierarchy import Hierarchy, hierarchy
from tickwork.components.graphics.groups import Groups, groups, in_layer
from tickwork.components.graphics.viewport import hidden_from, views_by_row
from tickwork.content.frame_table import FrameTable
from tickwork.core.arrays import Floats
from tickwork.core.checks import Point
from tickwork.ecs.pool import Records, Rows
from tickwork.ecs.selection import Narrowed, Selection, Types
from tickwork.ecs.table import Table
from tickwork.render.backend import Pass
from tickwork.render.batch import Batch
from tickwork.render.camera import Camera, View
from tickwork.render.grouping import Grouping, close_ranks
from tickwork.render.interpolation import Interpolation
from tickwork.render.resolution import Resolution
from tickwork.render.view_names import ViewNames
from tickwork.render.views import overlay_shot, shots


class Shown(Protocol):
    """A room, as far as drawing cares."""

    @property
    def table(self) -> Table:
        """Its entities."""

    @property
    def resources(self) -> Mapping[type, Any]:
        """Its own resources, of which one is a `Camera`."""


@dataclass
class Layer:
    """A room's world, or its overlay, as one view sees it in one frame."""

    number: int
    """Of its pass in the frame."""
    table: Table
    resources: Mapping[type, Any]
    positions: Records
    """Interpolated, by row."""
    view: View
    """For culling: the upright box round all that the pass shows, however that is turned."""
    travel: Point
    """World pixels from the place where `Parallax` shifts nothing."""
    name: str | None
    """The view's, for `ShownIn`. None is the overlay."""
    overlay: bool
    hidden: NDArray[np.bool_] | None
    """The rows that `ShownIn` keeps out of this view, if it is in use."""
    behind: float
    """How much of the room's last tick is not shown yet, from 0 to 1."""
    seconds: float
    """Game time."""
    tile_chunk: int
    """See `Backend.tile_chunk`."""
    grouping: Grouping | None = None
    """If the room has any `Group`."""

    _family: Hierarchy | None = None

    @property  # cached_property takes a lock, before Python 3.12
    def family(self) -> Hierarchy:
        """What children inherit. `positions` has their places already."""
        if self._family is None:
            self._family = hierarchy(self.table, Sprite)
        return self._family

    def select(self, *need: type, without: Types = ()) -> Selection:
        """This layer's entities that have a Position and the given types."""
        found = self.grouping.groups if self.grouping else None
        selection = in_layer(self.table, found, self.overlay, *need, without=without)
        if selection.count and self.hidden is not None and self.hidden[selection.index].any():
            return Narrowed(selection, self.hidden)
        return selection

    def places(self, rows: Rows) -> Records:
        """A copy of some rows' positions, moved for any `Parallax`."""
        p = self.positions.take(rows)
        if (distant := self.table.select(Parallax)).count:
            at = self.table.within(distant, rows).nonzero()[0]
            rule = self.table.data(Parallax).take(rows[at])
            with np.errstate(invalid="ignore", over="ignore"):  # the placer names these
                p["x"][at] += self.travel[0] * (1 - rule["x"])
                p["y"][at] += self.travel[1] * (1 - rule["y"])
        return p

    def styles(self, rows: Rows) -> Records | None:
        """What some rows inherit, as `STYLE` records; None if none of them is in a group."""
        if self.grouping and (nodes := self.grouping.groups.nodes(rows)).max(initial=-1) >= 0:
            return self.grouping.groups.styles.take(nodes)
        return None

    def scales(self, rows: Rows) -> Floats:
        """The factor that groups put on each row's size."""
        styles = self.styles(rows)
        return np.ones(len(rows)) if styles is None else styles["scale"]

    def grouped(self, batch: Batch, owners: Rows | None = None, *, scaled: bool = False) -> Batch:
        """A batch with all that it inherits from groups: a copy, if any of its rows is in one.

        `owners` has the entity's row for each of `batch.rows`, where that is not the same. Pieces
        are scaled about their entity's place, unless they are `scaled` already.
        """
        if self.grouping is None:
            return batch
        found = self.grouping.groups
        if (nodes := found.nodes(batch.rows if owners is None else owners)).max(initial=-1) < 0:
            return batch
        if owners is None and batch.key is not None:
            return self._regrouped(found, batch)
        owners = batch.rows if owners is None else owners
        batch, scale = batch.take(batch.rows), found.styles["scale"].take(nodes)
        with np.errstate(invalid="ignore", over="ignore"):  # the back end names these
            if not scaled and len(at := (scale != 1).nonzero()[0]):
                batch.sprites["scale"] *= scale
                p, origins = batch.positions, self.places(owners[at])
                for name in "xy":
                    p[name][at] = origins[name] + (p[name][at] - origins[name]) * scale[at]
            self.grouping.restyle(batch, nodes)
        return batch

    def _regrouped(self, found: Groups, batch: Batch) -> Batch:
        """The last frame's copy of some entities' own records, for as long as they hold still."""
        key, (positions, sprites, _) = (self.number, batch.key), batch.pick()
        tops = self.positions.take(found.top_rows)
        terms = [each.tobytes() for each in (batch.rows, positions, sprites, tops)]
        before, copy = found.drawn.get(key, (None, None))
        if terms != before:
            copy = self.grouped(batch, batch.rows)
            found.drawn[key] = terms, copy
        return copy  # type: ignore[no-any-return]


class Source:
    """Adds one kind of visible thing to passes. It knows no back end."""

    def begin(self, rooms: Sequence[Shown]) -> None:
        """A frame of these rooms is starting: the time to retire pictures that are not needed."""

    def overlays(self, room: Shown) -> bool:
        """Whether it has something for a room's overlay, even if no entity is there."""
        return False

    def add(self, layer: Layer, out: Pass) -> None:
        """Add what a layer shows. No two batches of a frame may share a scratch array."""


Wanted = Callable[[Shown], object]


class _Having(frozenset[type]):
    def __call__(self, room: Shown) -> bool:
        return room.table.present(self)


def having(*types: type) -> Wanted:
    """For `Scene.add_source`: wanted in a room with any of these components."""
    return _Having(types)


class Scene:
    """The sources of things to draw."""

    def __init__(
        self, frame_table: FrameTable, capacity: int, *, y_sort: bool, pixel_art: bool
    ) -> None:
        self.frame_table = frame_table
        self.capacity = capacity
        """The most rows that a column can have."""
        self.y_sort, self.pixel_art = y_sort, pixel_art
        self.density = 1.0
        """Framebuffer pixels to a game pixel in this frame, for a source that makes its own art."""
        self.resolution = Resolution(capacity)
        """How finely such art is made."""
        self._slots: list[Source | None] = []
        self._waiting: dict[int, tuple[Callable[[Scene], Source], Wanted | None]] = {}
        self._signs: list[Wanted | None] = []
        """Tests that tell whether any of those is wanted, with all that ask for types as one."""
        self._sources: list[Source] = []
        self._view_names = ViewNames()

    def add_source(self, make: Callable[["Scene"], Source], *, when: Wanted | None = None) -> None:
        """Draw what a source adds. It is made for the first frame with a room that `when` wants."""
        self._waiting[len(self._slots)] = make, when
        self._slots.append(None)
        self._signs = [None]

    def fineness(self, layer: Layer, out: Pass) -> float:
        """The pixels to render for each of a layer's, in art that is made for the screen."""
        view = id(layer.table), layer.number, layer.overlay
        return self.resolution.of_view(view, out.view.zoom * self.density)

    def passes(
        self, rooms: Sequence[Shown], interpolation: Interpolation, seconds: float, tile_chunk: int
    ) -> list[Pass]:
        """Each room's views and then its overlay, from the back room to the front."""
        self.frame_table.refresh()
        self.resolution.frame += 1
        for sign in self._signs:
            if sign is None or any(map(sign, rooms)):
                self._make_wanted(rooms)
                break
        for source in self._sources:
            source.begin(rooms)
        positions = interpolation.positions()
        passes: list[Pass] = []
        for room in rooms:
            camera: Camera = room.resources[Camera]
            views = shots(room.table, camera, interpolation)
            if self._has_overlay(room):
                views.append(overlay_shot(camera._size))
            # Only the room on top ticks; those under it are frozen.
            behind = 1 - interpolation.blend if room is rooms[-1] else 0
            codes, found = views_by_row(room.table), groups(room.table)
            if codes is not None:
                self._view_names.check((view.name for view in views), codes)
            for out, seen, travel, name, lit in views:
                hidden = None if codes is None or name is None else hidden_from(name, codes)
                layer = Layer(
                    len(passes), room.table, room.resources, positions, seen, travel,
                    name, name is None, hidden, behind, seconds, tile_chunk,
                )  # fmt: skip
                if found:
                    grouping = Grouping(room.table, found, positions, travel, y_sort=self.y_sort)
                    layer.grouping, layer.positions = grouping, grouping.positions
                for source in self._sources:
                    source.add(layer, out)
                if found:
                    close_ranks(out, found, layer.number)
                if not lit:
                    out.lights = None
                passes.append(out)
        return passes

    def _has_overlay(self, room: Shown) -> bool:
        if room.table.select(Overlay).count:
            return True
        return any(source.overlays(room) for source in self._sources)

    def _make_wanted(self, rooms: Sequence[Shown]) -> None:
        for slot, (make, when) in list(self._waiting.items()):
            if when is None or any(map(when, rooms)):
                self._slots[slot] = make(self)
                del self._waiting[slot]
                # In the order of adding, so that no picture depends on which was wanted first.
                self._sources = [source for source in self._slots if source]
        tests = [when for _, when in self._waiting.values()]
        types = _Having(cls for when in tests if isinstance(when, _Having) for cls in when)
        self._signs = [types, *(when for when in tests if not isinstance(when, _Having))]
