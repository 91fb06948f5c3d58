"""What the members of groups inherit: scale, alpha, visibility, clip, layer and order.

A member is an entity with a `Group`, or one attached anywhere below such an entity. This is the one
place that works it out, for drawing and pointing alike, and asking changes no state.
"""

from typing import Any

import numpy as np

from tickwork.components.actors.draggable import Dragged
from tickwork.components.attachments.attached import Attached
from tickwork.components.attachments.group import Group
from tickwork.components.attachments.hierarchy import Flags, every, having
from tickwork.components.attachments.span import Span
from tickwork.components.attachments.trees import combine, depth_first, nearest, plan
from tickwork.components.graphics.placement import ClipRect, Overlay, Parallax
from tickwork.components.position import Position
from tickwork.core.arrays import Floats, find
from tickwork.ecs.markers import Killed
from tickwork.ecs.pool import Ids, Records, Rows
from tickwork.ecs.selection import Narrowed, Selection, Types
from tickwork.ecs.table import Table

STYLE = np.dtype(
    [
        ("scale", "f8"),
        ("alpha", "f8"),
        ("clip", "f8", 4),  # left, top, right and bottom, in whole screen pixels
        ("drift", "f8", 2),  # the share of the camera's travel that a group's Parallax adds
        ("top", np.intp),  # the row of the outermost group, by which it is sorted
        ("rank", "i8"),  # its place in that group, from the back; 0 if it is in none
        ("visible", "?"),
        ("overlay", "?"),
    ],
    align=True,
)
FAR = 1e5
"""The clip of what has none reaches this far."""
_PLAIN = np.array([(1, 1, (-FAR, -FAR, FAR, FAR), (0, 0), -1, 0, True, False)], STYLE)


class Groups:
    """A room's members, as nodes in the order of their ids. Get it from `groups`."""

    def __init__(self, table: Table) -> None:
        self._attached = every(table, Attached)
        self._marks = self._mark(table)
        self.rows, self._parents = _members(table, self._attached)
        self.ids: Ids = table.pool.entity[self.rows]
        self._nodes = np.full(self.rows.max() + 2, -1)
        self._nodes[self.rows] = np.arange(len(self.rows))
        self._steps = plan(self._parents, self.ids)
        self._heads = having(table, Group, self.rows)
        self.placed = having(table, Position, self.rows)
        self._clipped = having(table, ClipRect, self.rows).nonzero()[0]
        self._distant = having(table, Parallax, self.rows)
        self.tops = nearest(self._parents < 0, self._steps)
        """The node of each one's outermost group."""
        # What is dragged is drawn as a child of its outermost group, clear of the others' clips.
        dragged = having(table, Dragged, self.rows) & (self._parents >= 0)
        self._drawn_in = np.where(dragged, self.tops, self._parents)
        self._clip_steps = plan(self._drawn_in, self.ids) if dragged.any() else self._steps
        self.top_rows = self.rows[self._parents < 0]
        own = having(table, Overlay, self.rows)
        overlay = own | (self.nearest(own) >= 0)
        self.lifted = self.rows[overlay & ~own]
        """The rows that are in the overlay only through a group."""
        self.styles: Records = _PLAIN.repeat(len(self.rows) + 1)
        """By node, and last that of an entity in no group."""
        self.styles["top"][:-1], self.styles["overlay"][:-1] = self.rows[self.tops], overlay
        self.ends: Rows = self.rows[:0]
        """For each node, a rank that is just in front of all that is below it."""
        self.revision = 0
        """Rises when a scale, alpha, visibility, clip or order has changed."""
        self.drawn: dict[object, Any] = {}
        """For drawing to keep things in. It is emptied when a member changes or is moved."""
        watched = np.concatenate([self.rows, self._attached])  # any child may be handed to a group
        self._span = Span(table, watched, (Position, Attached, Group, ClipRect, Parallax))
        self._seen: tuple[object, ...] | None = None
        self._inputs: dict[str, bytes] = {}
        self._layers: dict[object, tuple[object, Selection]] = {}

    def nodes(self, rows: Rows) -> Rows:
        """The node of each row; -1 for those in no group."""
        return self._nodes.take(rows, mode="clip")

    def find(self, entities: Ids) -> Rows:
        """The same, by id."""
        at, known = find(self.ids, entities)
        return np.where(known, at, -1)

    def nearest(self, wanted: Flags | bool = True) -> Rows:
        """For each node, the nearest group at or above it among the wanted nodes; -1 if none."""
        return nearest(self._heads & wanted, self._steps)

    def _mark(self, table: Table) -> tuple[object, ...]:
        kinds = (Attached,), (Attached, Killed), (Group,), (Group, Killed), (Dragged,)
        versions = [table.select(*each).version for each in kinds]
        return *versions, table.data(Attached)["parent"][self._attached].tobytes()

    def _changed(self, name: str, values: Records | Floats) -> bool:
        before, self._inputs[name] = self._inputs.get(name), values.tobytes()
        self.revision += (changed := before != self._inputs[name])
        return changed

    @np.errstate(invalid="ignore", over="ignore")  # drawing names a bad value
    def _update(self, table: Table) -> None:
        styles, rows = self.styles[:-1], self.rows
        if self._changed("groups", own := table.data(Group).take(rows[self._heads])):
            factors = np.ones((len(rows), 3))
            factors[self._heads] = np.column_stack([own["scale"], own["alpha"], own["visible"]])
            combine(np.multiply, factors, self._steps)
            styles["scale"], styles["alpha"], styles["visible"] = factors.T
        if self._changed("z", z := np.where(self.placed, table.data(Position)["z"][rows], 0)):
            styles["rank"], self.ends = depth_first(self._drawn_in, z)
        if len(at := self._clipped) and self._changed("clips", boxes := clips(table, rows[at]).T):
            # With the far sides negated, the part that boxes share is their maximum.
            signs = np.array([1, 1, -1, -1])
            sides = np.full((len(rows), 4), -FAR)
            sides[at] = boxes * signs
            shared = np.where(self._heads[:, None], sides, -FAR)
            combine(np.maximum, shared, self._clip_steps)
            styles["clip"] = np.maximum(shared, sides) * signs
        if self._distant.any():
            at = (((head := self.nearest(self._distant)) >= 0) & ~self._distant).nonzero()[0]
            styles["drift"][at] = drifts(table, rows[head[at]])

    def _in_layer(self, table: Table, overlay: bool, need: Types, without: Types) -> Selection:
        whole, key = table.select(Position, *need, without=without), (overlay, need, without)
        terms = whole.version, table.pool.top
        if key not in self._layers or self._layers[key][0] != terms:
            found = in_layer(table, None, overlay, *need, without=without)
            if table.within(whole, self.lifted).any():
                above = np.zeros(table.pool.top, np.bool_)
                above[self.lifted] = above[table.select(Overlay).rows] = True
                found = Narrowed(whole, above != overlay)
            self._layers[key] = terms, found
        return self._layers[key][1]


def _members(table: Table, attached: Rows) -> tuple[Rows, Rows]:
    """The members' rows in order of id, and the place among those of each one's parent, or -1."""
    ids = table.pool.entity
    above = np.full(table.pool.top, -1)
    above[attached] = table.rows_of(table.data(Attached)["parent"][attached].tolist())

    def parents(rows: Rows) -> Rows:
        node = np.full(table.pool.top + 1, -1)
        node[rows] = np.arange(len(rows))
        return node.take(above.take(rows))

    rows = np.union1d(attached, every(table, Group))
    rows = rows[nearest(having(table, Group, rows), plan(parents(rows), ids[rows])) >= 0]
    rows = rows[ids[rows].argsort()]
    return rows, parents(rows)


def groups(table: Table) -> Groups | None:
    """A room's groups as they now are, or None if it has none."""
    if Group not in table.pool.columns:
        return None
    if not (table.select(Group).count or table.select(Group, Killed).count):
        return None
    found: Groups | None = table.caches.get(Groups)
    seen = found._span.read(table) if found else None
    if found and seen and seen == found._seen:
        return found
    if found is None or found._mark(table) != found._marks:
        found, seen = Groups(table), None
        table.caches[Groups] = found
    found._update(table)
    found._seen = seen
    found.drawn.clear()
    return found


def styles(table: Table, rows: Rows) -> Records:
    """A `STYLE` record for each row, in a group or not, with its own clip and overlay."""
    found = groups(table)
    records = found.styles.take(found.nodes(rows)) if found else _PLAIN.repeat(len(rows))
    if len(alone := (records["top"] < 0).nonzero()[0]):
        records["top"][alone] = rows = rows[alone]
        records["overlay"][alone] = having(table, Overlay, rows)
        if (clipped := having(table, ClipRect, rows)).any():
            records["clip"][alone[clipped]] = clips(table, rows[clipped]).T
    return records


def group_scales(table: Table, rows: Rows) -> Floats | None:
    """The factor that groups put on each row's size; None in a room without any."""
    found = groups(table)
    return None if found is None else found.styles["scale"].take(found.nodes(rows))


def in_overlay(table: Table, entity: int) -> bool:
    """Whether an entity has an `Overlay`, or shares a group's."""
    if Overlay in (types := table.archetype_of(entity).types):
        return True
    return Attached in types and bool((g := groups(table)) and table.rows[entity] in g.lifted)


def in_layer(
    table: Table, found: Groups | None, overlay: bool, *need: type, without: Types = ()
) -> Selection:
    """The entities of the overlay, or else of the world, that have a Position and some types."""
    if found and len(found.lifted):
        return found._in_layer(table, overlay, need, without)
    if overlay:
        return table.selection((Position, Overlay, *need), without)
    return table.selection((Position, *need), (Overlay, *without))


def drifts(table: Table, rows: Rows) -> Floats:
    """The share of the camera's travel that each row's `Parallax` adds: shape (n, 2)."""
    rule = table.data(Parallax).take(rows)
    shares: Floats = 1 - np.column_stack([rule["x"], rule["y"]])
    return shares


def clips(table: Table, rows: Rows) -> Floats:
    """The left, top, right and bottom of each row's `ClipRect`, in whole pixels: shape (4, n)."""
    clip = table.data(ClipRect).take(rows)
    sides = clip["x"], clip["y"], clip["x"] + clip["width"], clip["y"] + clip["height"]
    boxes: Floats = np.floor(np.nan_to_num(sides) + 0.5)
    return boxes
