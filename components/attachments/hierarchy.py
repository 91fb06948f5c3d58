"""The transform hierarchy: the position, angle and flips that children inherit.

This is the one place that works it out. Drawing, hit boxes and pointing ask it rather than read the
columns, so a child is with its parent at any moment, and asking changes no state.
"""

from collections.abc import Callable
from functools import cached_property
from operator import attrgetter, itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.components.attachments.attached import Attached
from tickwork.components.attachments.group import Group
from tickwork.components.attachments.span import Span
from tickwork.components.attachments.trees import Steps, combine, plan
from tickwork.components.axis_lock import AxisLock
from tickwork.components.position import Position
from tickwork.components.sprite import Sprite
from tickwork.core.arrays import Floats, any_of, distinct
from tickwork.ecs.markers import Killed
from tickwork.ecs.pool import Pool, Records, Rows
from tickwork.ecs.table import Table

Flags = NDArray[np.bool_]

POSE = np.array([0, 1, 3])
"""Where x, y and angle are in a row of `Position` floats."""
_NO_ROWS: Rows = np.zeros(0, np.intp)
_NO_SCALES: Floats = np.zeros(0)


class Links:
    """Who is whose parent. The nodes are the children, then the roots above them.

    The killed count until they are reaped, since they are still seen and still give off particles.
    """

    def __init__(self, table: Table) -> None:
        self._attached = every(table, Attached, Position)
        parents = table.rows_of(table.data(Attached)["parent"][self._attached].tolist())
        self._watched = distinct(parents)
        self._marks, self._revision = self._mark(table), table.revision
        placed = having(table, Position, parents)
        self.children, parents = self._attached[placed], parents[placed]
        node = np.full(table.pool.top, -1)
        node[self.children] = np.arange(count := len(self.children))
        self.roots = distinct(parents[node[parents] < 0])
        node[self.roots] = count + np.arange(len(self.roots))
        self.rows = np.concatenate([self.children, self.roots])
        self.parents: Rows = node[parents]
        """The node of each child's parent."""
        self.drawn = having(table, Sprite, self.rows)
        self.grouped = having(table, Group, self.rows).nonzero()[0]
        self.locked = _NO_ROWS
        if table.select(Attached, AxisLock).count:
            self.locked = table.within(table.select(AxisLock), self.children).nonzero()[0]
        self._ids = table.pool.entity[self.children]
        self._steps = self._plan(np.arange(count))
        watched, kinds = np.union1d(self.rows, self._attached), (Position, Attached, Sprite, Group)
        self.span = None if len(self.locked) else Span(table, watched, kinds)  # a lock is no column

    def hold(self, table: Table) -> bool:
        """Whether they are still true. Entities outside every family may come and go."""
        if table.revision == self._revision and not table.bridge:
            return table.data(Attached)["parent"][self._attached].tobytes() == self._marks[2]
        if holds := self._mark(table) == self._marks:
            self._revision = table.revision
        return holds

    def _mark(self, table: Table) -> tuple[object, ...]:
        pool, watched = table.pool, self._watched
        # A parent that is absent has no row to watch, so any newcomer may be it.
        kind = Position if len(watched) and watched[0] < 0 else Attached
        return (
            table.select(kind).version,
            table.select(kind, Killed).version,
            table.data(Attached)["parent"][self._attached].tobytes(),
            pool.entity.take(watched).tobytes(),
            pool.kind.take(watched).tobytes(),
        )

    def combine(
        self, operation: Callable[[Any, Any], Any], values: NDArray[Any], cut: Rows = _NO_ROWS
    ) -> None:
        """Combine each node's value with all its ancestors', in place. `cut` nodes inherit none."""
        steps = (
            self._plan(np.delete(np.arange(len(self.parents)), cut)) if len(cut) else self._steps
        )
        combine(operation, values, steps)

    @cached_property
    def tops(self) -> Rows:
        """By row, the root above each child; -1 for other rows, and last for all later ones."""
        roots = np.concatenate([np.zeros_like(self.children), self.roots])
        self.combine(np.add, roots)
        tops = np.full(self.rows.max(initial=0) + 2, -1)
        tops[self.rows] = roots
        return tops

    def _plan(self, nodes: Rows) -> Steps:
        link = np.full(len(self.rows), -1)
        link[nodes] = self.parents[nodes]
        return plan(link, self._ids)


class Hierarchy:
    """A room's families at one moment. Ask `hierarchy` again after anything has changed."""

    def __init__(self, pool: Pool, links: Links | None = None) -> None:
        self._pool, self._links = pool, links
        self.children = links.children if links else _NO_ROWS
        self._inherited: Flags | None = None
        """By row, the x and y flips from above, then a blank for newer rows; None if none."""
        self._poses: Floats = np.zeros((0, 3))
        self._caught_up = False

    def positions(self, rows: Rows) -> Records:
        """A copy of some rows' `Position`, with each child at its parent."""
        records = self._pool.column(Position).data.take(rows)
        behind, poses = self.behind()
        if len(behind):
            at = np.full(self._pool.top, -1)
            at[behind] = np.arange(len(behind))
            wanted = ((at := at[rows]) >= 0).nonzero()[0]
            records.view(np.float64).reshape(-1, 4)[wanted[:, None], POSE] = poses[at[wanted]]
        return records

    def sprites(self, rows: Rows) -> Records:
        """A copy of some rows' `Sprite`, with what they inherit on top of their own values."""
        records = self._pool.column(Sprite).data.take(rows)
        if self._inherited is not None:
            flips = self.inherited_flips(rows)
            records["flip_x"] ^= flips[:, 0]
            records["flip_y"] ^= flips[:, 1]
        return records

    @property
    def restyles(self) -> bool:
        """Whether `sprites` differs from the column for any row."""
        return self._inherited is not None

    def inherited_flips(self, rows: Rows) -> Flags:
        """The x and y flips that some rows take from their parents."""
        if self._inherited is None:
            return np.zeros((len(rows), 2), np.bool_)
        return self._inherited.take(rows, axis=0, mode="clip")

    def flips(self, rows: Rows, drawn: Flags) -> Flags:
        """`inherited_flips`, combined with their own for the rows that are `drawn` by a Sprite."""
        return _own_flips(self._pool, rows, drawn) ^ self.inherited_flips(rows)

    def roots(self, rows: Rows) -> Rows:
        """The row at the top of each one's chain of parents."""
        if self._links is None:
            return rows
        tops = self._links.tops.take(rows, mode="clip")
        return np.where(tops < 0, rows, tops)

    def behind(self) -> tuple[Rows, Floats]:
        """The children whose `Position` has yet to catch up, and the x, y and angle of each."""
        if self._caught_up or not len(self.children):
            return _NO_ROWS, self._poses[:0]
        stored = self._pool.column(Position).floats.take(self.children, axis=0).take(POSE, axis=1)
        if stored.tobytes() == self._poses.tobytes():
            return _NO_ROWS, self._poses[:0]
        at = (stored != self._poses).any(axis=1).nonzero()[0]
        return self.children[at], self._poses[at]

    def pass_down(self, flags: Flags) -> None:
        """In flags by row, set those of whatever is below a row that is set."""
        if (links := self._links) and any_of(values := flags[links.rows]):
            links.combine(np.logical_or, values)
            flags[links.rows] = values

    def inherit(self, codes: NDArray[Any]) -> None:
        """In numbers by row, replace each child's 0 with the nearest other number above it."""
        if (links := self._links) and any_of(values := codes[links.rows]):
            links.combine(lambda above, own: np.where(own, own, above), values)
            codes[links.rows] = values

    @np.errstate(invalid="ignore", over="ignore")  # PhysicsSolve names a bad Position
    def _inherit(
        self, links: Links, offsets: Records, flips: Flags, locks: Flags, scales: Floats
    ) -> None:
        count, parents = len(links.children), links.parents
        x, y, turn = offsets["x"], offsets["y"], offsets["angle"]
        if any_of(scales != 1):
            factors = np.ones(len(links.rows))
            factors[links.grouped] = scales
            links.combine(np.multiply, factors)
            x, y = x * factors.take(parents), y * factors.take(parents)
        if any_of(flips):
            links.combine(np.logical_xor, flips)
            if any_of(above := flips.take(parents, axis=0)):
                self._inherited = np.zeros((links.children.max() + 2, 2), np.bool_)
                self._inherited[links.children] = above
                across, down = np.where(above, -1, 1).T
                x, y, turn = x * across, y * down, turn * across * down
        own = self._pool.column(Position).floats.take(links.rows, axis=0).T
        cuts = [links.locked[axis] for axis in locks.T]

        def summed(start: Floats, steps: Floats, cut: Rows) -> Floats:
            values = np.concatenate([steps, start[count:]])
            values[cut] = start[cut]
            links.combine(np.add, values, cut)
            return values

        start, upright = own[3], (~offsets["inherit_angle"]).nonzero()[0]
        if len(upright):
            start = start.copy()
            free = np.setdiff1d(upright, cuts[2])
            start[free], cuts[2] = turn[free], np.union1d(upright, cuts[2])
        angle = summed(start, turn, cuts[2])
        radians = np.radians(angle.take(parents))
        radians[upright] = 0
        cos, sin, zero = np.cos(radians), np.sin(radians), np.zeros(len(angle))
        poses = np.empty((len(angle), 3))
        poses[:, 0] = summed(own[0], x * cos, cuts[0]) - summed(zero, y * sin, cuts[0])
        poses[:, 1] = summed(own[1], x * sin, cuts[1]) + summed(zero, y * cos, cuts[1])
        poses[:, 2] = angle
        self._poses = poses[:count]


class _Cache:
    """A room's last answer, and everything that it was worked out from."""

    def __init__(self, pool: Pool) -> None:
        self.flat = self.answer = Hierarchy(pool)
        self.links: Links | None = None
        self.inputs: list[bytes] = []
        self.seen: tuple[object, ...] | None = None

    def update(self, table: Table) -> Hierarchy:
        pool, links, answer = table.pool, self.links, self.answer
        seen = links.span.read(table) if links and links.span else None
        if seen and seen == self.seen:
            answer._caught_up = not len(answer.behind()[0])
            return answer
        attached, self.seen, answer._caught_up = table.data(Attached), None, False
        if links is None or not links.hold(table):
            links = self.links = Links(table)
            self.inputs, seen = [], None
        offsets, flips = attached.take(links.children), _own_flips(pool, links.rows, links.drawn)
        held, locks = links.roots, np.zeros((0, 3), np.bool_)
        if len(links.locked):
            rows = links.children[links.locked]
            parts = map(table.records.__getitem__, pool.entity[rows].tolist())
            axes = map(attrgetter("x", "y", "rotation"), map(itemgetter(AxisLock), parts))
            held, locks = np.concatenate([held, rows]), np.array(list(axes), np.bool_)
        places = pool.column(Position).floats.take(held, axis=0)
        scales = (
            table.data(Group)["scale"][links.rows[links.grouped]]
            if len(links.grouped)
            else _NO_SCALES
        )
        inputs = [each.tobytes() for each in (offsets, flips, locks, scales, places)]
        if inputs != self.inputs:
            self.answer, self.inputs = Hierarchy(pool, links), inputs
            self.answer._inherit(links, offsets, flips, locks, scales)
        self.seen = seen
        return self.answer


def hierarchy(table: Table, *kinds: type) -> Hierarchy:
    """A room's families as they now are.

    Name the `kinds` of entity that will be asked about, and it costs nothing if none is a child.
    """
    cache = table.cache(_Cache, table.pool)
    if Attached not in table.pool.columns:
        return cache.flat
    for kind in kinds or (Position,):
        if table.select(Attached, kind).count or table.select(Attached, kind, Killed).count:
            return cache.update(table)
    return cache.flat


def place_children(table: Table) -> None:
    """Write each child's `Position`."""
    if table.select(Attached).count or table.dying:
        family, column = hierarchy(table), table.pool.column(Position)
        rows, poses = family.behind()
        if len(rows):
            column.floats[rows[:, None], POSE] = poses
            family.pass_down(column.fresh)


def having(table: Table, kind: type, rows: Rows) -> Flags:
    """Which rows have a component, the killed included."""
    found = table.within(table.select(kind), rows)
    if (killed := table.select(kind, Killed)).count:
        found |= table.within(killed, rows)
    return found


def every(table: Table, *kinds: type) -> Rows:
    """The rows that have some components, the killed included."""
    living, killed = table.select(*kinds), table.select(*kinds, Killed)
    return np.concatenate([living.rows, killed.rows]) if killed.count else living.rows


def _own_flips(pool: Pool, rows: Rows, drawn: Flags) -> Flags:
    sprites, flips = pool.column(Sprite).data, np.empty((len(rows), 2), np.bool_)
    flips[:, 0], flips[:, 1] = sprites["flip_x"][rows] & drawn, sprites["flip_y"][rows] & drawn
    return flips
