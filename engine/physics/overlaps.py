"""The engine's side of `Physics.overlaps`, `at` and `within`."""

import numpy as np

from tickwork.components import Body, Hitbox, Overlay, Position
from tickwork.content.library import Library
from tickwork.ecs.checks import Area, Point
from tickwork.ecs.pool import Ids
from tickwork.ecs.selection import Types
from tickwork.ecs.table import Table
from tickwork.kernels.layout import sorting_y
from tickwork.physics.grid import HAIR, near
from tickwork.physics.hitboxes import Hitboxes
from tickwork.physics.pieces import BOX, CIRCLE, Pieces, gaps


class Overlaps:
    """Answers from the components as they now are, so asking never disturbs the simulation."""

    def __init__(self, table: Table, library: Library, *, y_sort: bool) -> None:
        self._table, self._y_sort = table, y_sort
        self._hitboxes = Hitboxes(table, library)

    @np.errstate(over="ignore", invalid="ignore")  # the far-flung are simply far apart
    def between(self, first: type | int, second: type | int) -> tuple[Ids, Ids]:
        """The overlapping pairs, sorted by ids."""
        overlay = self._on_screen(first) or self._on_screen(second)
        a = self._party(first, overlay)
        b = a if first is second else self._party(second, overlay)
        i, j = near(a, b)
        entity = self._table.pool.entity
        one, two = entity[a.row[i]], entity[b.row[j]]
        at = (one < two if a is b else one != two).nonzero()[0]
        at = at[gaps(a, i[at], b, j[at]) < -HAIR]
        return _sorted_once(one[at], two[at])

    def at(self, point: Point, types: Types) -> list[int]:
        """What covers a point or has it on its edge, topmost first."""
        return self._under(Pieces.lone(*point, 0, 0, CIRCLE), types, HAIR)

    def within(self, area: Area, types: Types) -> list[int]:
        """What overlaps a rectangle, topmost first."""
        x, y, w, h = area
        half_w, half_h = max(w / 2, HAIR / 4), max(h / 2, HAIR / 4)  # an edge needs a direction
        return self._under(Pieces.lone(x + w / 2, y + h / 2, half_w, half_h, BOX), types, -HAIR)

    @np.errstate(over="ignore", invalid="ignore")
    def _under(self, probe: Pieces, types: Types, limit: float) -> list[int]:
        pieces = self._having(types, Overlay in types)
        i, j = near(probe, pieces)
        rows = np.unique(pieces.row[j[gaps(probe, i, pieces, j) < limit]])
        ids, p = self._table.pool.entity[rows], self._table.data(Position).take(rows)
        y = sorting_y(p["y"]) * self._y_sort
        found: list[int] = ids[np.lexsort((ids, y, p["z"]))[::-1]].tolist()
        return found

    def _on_screen(self, party: type | int) -> bool:
        if isinstance(party, type):
            return party is Overlay
        return Overlay in self._table.archetype_of(party).types

    def _party(self, party: type | int, overlay: bool) -> Pieces:
        if isinstance(party, type):
            return self._having((party,), overlay)
        table = self._table
        types, row = table.archetype_of(party).types, table.rows_of([party])
        none = row[:0]
        if not table.alive(party) or Position not in types or (Overlay in types) != overlay:
            return self._hitboxes.place(none, none)
        if Hitbox in types:
            return self._hitboxes.place(row, none)
        return self._hitboxes.place(none, row if Body in types else none)

    def _having(self, types: Types, overlay: bool) -> Pieces:
        select = self._table.select
        need = (Position, Overlay, *types) if overlay else (Position, *types)
        without = () if overlay else (Overlay,)
        hitboxes = select(Hitbox, *need, without=without)
        return self._hitboxes.place(
            hitboxes.rows, select(Body, *need, without=(Hitbox, *without)).rows
        )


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
