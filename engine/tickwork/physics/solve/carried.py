"""Bodies that are `Attached`: their parents move them, and nothing else does."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from tickwork.components import Attached, Body, Polygon, Position, Velocity
from tickwork.components.attachments.hierarchy import hierarchy, place_children
from tickwork.components.values.shapes import Shape
from tickwork.core.arrays import Floats, grown
from tickwork.ecs.table import Table

if TYPE_CHECKING:
    from tickwork.physics.rigid_body import BodySpec


class _Riding:
    """A key in a table's caches while `riding` has given them speeds, which a rebuild must keep."""


class Carried:
    """Keeps a room's attached bodies at their parents, and mirrored as those are."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._inherited = np.zeros((0, 3), np.int64)
        """By row, the x and y flips and the root entity, as of the last `sync`."""

    def sync(self) -> None:
        """Place them, and mark those that have other flips or another root as changed."""
        table = self._table
        if (selection := table.select(Attached, Body, Position)).count:
            place_children(table)
            rows, family = selection.rows, hierarchy(table)
            now = np.column_stack(
                [family.inherited_flips(rows), table.pool.entity[family.roots(rows)]]
            )
            self._inherited = grown(self._inherited, table.pool.top)
            changed = rows[(now != self._inherited[rows]).any(axis=1)]
            table.changed[Body].update(table.pool.entity[changed].tolist())
            self._inherited[rows] = now

    def spec(self, entity: int, spec: "BodySpec") -> "BodySpec":
        """What a body is built as. An attached one is immovable, since no push could shift it."""
        if Attached not in (types := self._table.archetype_of(entity).types):
            return spec._replace(group=entity)
        # Without a Velocity, `riding` uses its row of the column all the same.
        if Velocity not in types and _Riding not in self._table.caches:
            self._table.pool.column(Velocity).floats[spec.row] = 0
        flip_x, flip_y, root = self._inherited[spec.row].tolist()
        shape = _mirrored(spec.shape, flip_x, flip_y)
        # A solid one would otherwise push its own parent along for ever.
        group = entity if spec.sensor else root
        return spec._replace(shape=shape, mass=0, moves=True, bullet=False, group=group)


@contextmanager
def riding(table: Table, guided: Collection[int], slides: Floats | None) -> Iterator[None]:
    """During a step, give them the speed of their place on the parent, so that they carry loads.

    The `guided` entities have a speed in the Velocity column, though they may lack the component.
    `slides` is a further speed for each row, from its own movement within its family.
    """
    if not (selection := table.select(Attached, Body, Position)).count:
        yield
        return
    rows = selection.rows
    roots = hierarchy(table).roots(rows)
    places, speeds = (table.pool.column(each).floats for each in (Position, Velocity))
    own, moves = speeds[rows], table.within(table.select(Velocity), roots) & (roots != rows)
    own[~table.within(table.select(Velocity), rows)] = 0
    if guided:
        moves |= np.isin(table.pool.entity[roots], list(guided))
    taken = np.where(moves[:, None], speeds[roots], 0)
    attached = table.select(Attached).rows
    if not (turns := table.data(Attached)["inherit_angle"][attached]).all():
        upright = np.zeros(table.pool.top, np.bool_)
        upright[attached] = ~turns
        hierarchy(table).pass_down(upright)
        taken[upright[rows], 2] = 0
    arm = places[rows, :2] - places[roots, :2]
    taken[:, :2] += np.radians(taken[:, 2:]) * arm[:, ::-1] * (-1, 1)
    speeds[rows] = taken if slides is None else taken + slides[rows]
    table.caches[_Riding] = True
    try:
        yield
    finally:
        del table.caches[_Riding]
        speeds[rows] = own


def _mirrored(shape: Shape, flip_x: bool, flip_y: bool) -> Shape:
    if not (flip_x or flip_y):
        return shape
    across, down = -1 if flip_x else 1, -1 if flip_y else 1
    offset = shape.offset[0] * across, shape.offset[1] * down
    if isinstance(shape, Polygon):
        return Polygon([(x * across, y * down) for x, y in shape.points], offset=offset)
    return replace(shape, offset=offset)
