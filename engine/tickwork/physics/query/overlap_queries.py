"""Overlap, point and area queries, for `Physics.overlaps`, `at` and `within`."""

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Attached, Body, Group, Hitbox, Overlay, Position, Swept
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.components.graphics.groups import groups, in_layer, in_overlay, styles
from tickwork.content.asset_store import AssetStore
from tickwork.core.arrays import any_of
from tickwork.core.checks import Area, Point
from tickwork.ecs.pool import Ids, Rows
from tickwork.ecs.selection import Types
from tickwork.ecs.table import Table
from tickwork.kernels.layout import sorting_y
from tickwork.physics.broad_phase import HAIR, near
from tickwork.physics.pieces import BOX, CIRCLE, Pieces, gaps
from tickwork.physics.query.hitboxes import Hitboxes
from tickwork.physics.query.missing_components import MissingComponents

Members = tuple[Rows, Rows]
"""The rows that take part by a Hitbox, and those that do by a Body."""

_FEW_PAIRS = 2048
"""Up to this many, trying circles round every pair costs less than placing the outlines."""


class OverlapQueries:
    """Answers from the components as they now are, so asking never disturbs the simulation."""

    def __init__(self, table: Table, asset_store: AssetStore, *, y_sort: bool) -> None:
        self._table, self._y_sort = table, y_sort
        self._hitboxes = Hitboxes(table, asset_store)
        self.missing = MissingComponents(table)
        self._none: Rows = np.zeros(0, np.intp)

    def all_hitboxes(self, without: Types = ()) -> Pieces:
        """The outlines of the world's entities that have a Hitbox."""
        rows = in_layer(self._table, groups(self._table), False, Hitbox, without=without).rows
        return self._hitboxes.place(rows, self._none)

    def of_bodies(self, rows: Rows) -> Pieces:
        """The outlines of some bodies, whatever Hitbox they have."""
        return self._hitboxes.place(self._none, rows)

    def between(self, first: type | int, second: type | int, without: Types) -> tuple[Ids, Ids]:
        """The overlapping pairs, sorted by ids; or if any is swept, first by when they met."""
        overlay = self._on_screen(first) or self._on_screen(second)
        one = self._party(first, overlay, without)
        two = one if first is second else self._party(second, overlay, without)
        if one and two and self._any_swept(one, two):
            return self._swept_pairs(one, two)
        if one and two and (close := self._close(one, two)):
            return self._pairs(*close)
        for party, members in (first, one), (second, two):
            if not members and isinstance(party, type):
                self.missing.check_outlines(party)
        return np.zeros(0, np.int64), np.zeros(0, np.int64)

    @np.errstate(over="ignore", invalid="ignore")
    def _close(self, one: Members, two: Members) -> tuple[Members, Members] | None:
        """Those that may be in a pair. Among a few, on most ticks, there are plainly none."""
        hitboxes, bodies = len(one[0]), len(one[1])
        if (hitboxes + bodies) * (len(two[0]) + len(two[1])) > _FEW_PAIRS:
            return one, two
        if one is two:
            a = b = self._hitboxes.circles(*one)
        elif bodies:
            a, b = self._hitboxes.circles(*one), self._hitboxes.circles(*two)
        else:
            both = self._hitboxes.circles(np.concatenate([one[0], two[0]]), two[1])
            a, b = both[:, :hitboxes], both[:, hitboxes:]
        gap = np.hypot(a[0, :, None] - b[0], a[1, :, None] - b[1]) - (a[2, :, None] + b[2])
        if not np.isfinite(gap.sum()):
            return one, two  # placing loads what is new, and names what is wrong
        if np.count_nonzero(meet := gap <= 0) == (len(gap) if a is b else 0):
            return None
        if a is b:
            return one, two
        return _some(one, meet.any(axis=1)), _some(two, meet.any(axis=0))

    @np.errstate(over="ignore", invalid="ignore")  # the far-flung are simply far apart
    def _pairs(self, first: Members, second: Members) -> tuple[Ids, Ids]:
        a = self._hitboxes.place(*first)
        b = a if first is second else self._hitboxes.place(*second)
        i, j = near(a, b)
        entity = self._table.pool.entity
        one, two = entity[a.row[i]], entity[b.row[j]]
        at = (one < two if a is b else one != two).nonzero()[0]
        at = at[gaps(a, i[at], b, j[at]) < -HAIR]
        return _sorted_once(one[at], two[at])

    def _any_swept(self, one: Members, two: Members) -> bool:
        swept = self._table.select(Swept)
        return bool(swept.count and any_of(self._table.within(swept, np.concatenate(one + two))))

    @np.errstate(over="ignore", invalid="ignore")
    def _swept_pairs(self, first: Members, second: Members) -> tuple[Ids, Ids]:
        from tickwork.physics.query.swept_paths import swept_pairs

        a = self._hitboxes.place(*first)
        return swept_pairs(self._table, a, a if first is second else self._hitboxes.place(*second))

    def at(self, point: Point, types: Types, without: Types) -> list[int]:
        """What covers a point or has it on its edge, topmost first."""
        return self._under(Pieces.lone(*point, 0, 0, CIRCLE), types, without, HAIR)

    def within(self, area: Area, types: Types, without: Types) -> list[int]:
        """What overlaps a rectangle, topmost first."""
        x, y, w, h = area
        half_w, half_h = max(w / 2, HAIR / 4), max(h / 2, HAIR / 4)  # an edge needs a direction
        probe = Pieces.lone(x + w / 2, y + h / 2, half_w, half_h, BOX)
        return self._under(probe, types, without, -HAIR)

    @np.errstate(over="ignore", invalid="ignore")
    def _under(self, probe: Pieces, types: Types, without: Types, limit: float) -> list[int]:
        if not (members := self._having(types, Overlay in types, without)):
            return []
        pieces = self._hitboxes.place(*members)
        i, j = near(probe, pieces)
        rows = np.unique(pieces.row[j[gaps(probe, i, pieces, j) < limit]])
        table, tops, ranks = self._table, rows, rows
        if groups(table):
            style = styles(table, rows)
            tops, ranks = style["top"], style["rank"]
        p, ids = hierarchy(table, Hitbox, Body, Group).positions(tops), table.pool.entity
        order = np.lexsort((ranks, ids[tops], sorting_y(p["y"]) * self._y_sort, p["z"]))
        found: list[int] = ids[rows[order[::-1]]].tolist()
        return found

    def _on_screen(self, party: type | int) -> bool:
        if isinstance(party, type):
            return party is Overlay
        return in_overlay(self._table, party)

    def _party(self, party: type | int, overlay: bool, without: Types) -> Members | None:
        if isinstance(party, type):
            return self._having((party,), overlay, without)
        table = self._table
        types = table.archetype_of(party).types
        if not table.alive(party) or Position not in types or in_overlay(table, party) != overlay:
            return None
        if not types.isdisjoint(without) or types.isdisjoint((Hitbox, Body)):
            return None
        row = table.rows_of([party])
        return (row, self._none) if Hitbox in types else (self._none, row)

    def _having(self, types: Types, overlay: bool, without: Types) -> Members | None:
        table = self._table
        if overlay:
            types = tuple(cls for cls in types if cls is not Overlay)
        # Only a child can share a group's Overlay.
        found = groups(table) if table.select(Attached, *types).count else None
        hitboxes = in_layer(table, found, overlay, Hitbox, *types, without=without)
        bodies = in_layer(table, found, overlay, Body, *types, without=(Hitbox, *without))
        return (hitboxes.rows, bodies.rows) if hitboxes.count or bodies.count else None


def _some(members: Members, chosen: NDArray[np.bool_]) -> Members:
    hitboxes, bodies = members
    return hitboxes[chosen[: len(hitboxes)]], bodies[chosen[len(hitboxes) :]]


def _sorted_once(a: Ids, b: Ids) -> tuple[Ids, Ids]:
    """Pairs in order and without repeats, which the parts of a polygon cause."""
    if len(a) and max(a.max(), b.max()) < 1 << 31:
        keys = np.sort(a << 31 | b)  # many times faster than lexsort
        a, b = keys >> 31, keys & (1 << 31) - 1
    else:
        order = np.lexsort((b, a))
        a, b = a[order], b[order]
    new = np.ones(len(a), np.bool_)
    new[1:] = (a[1:] != a[:-1]) | (b[1:] != b[:-1])
    return a[new], b[new]
