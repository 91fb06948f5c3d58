"""Bodies that are `Attached`: their parents move them, and nothing else does."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from tickwork.components import Attached, Body, Polygon, Position, Velocity
from tickwork.components.hierarchy import hierarchy, place_children
from tickwork.components.shapes import Shape
from tickwork.ecs.arrays import Floats, grown
from tickwork.ecs.pool import Ids, Rows
from tickwork.ecs.table import Table
from tickwork.physics.rig import Spec


class Carried:
    """Keeps a room's attached bodies at their parents, and mirrored as those are."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._flips = np.zeros((0, 2), np.bool_)
        """By row, as of the last `sync`."""

    def sync(self) -> None:
        """Place them, and mark those whose parents have turned round as changed."""
        table = self._table
        if (selection := table.select(Attached, Body, Position)).count:
            place_children(table)
            rows, self._flips = selection.rows, grown(self._flips, table.pool.top)
            flips = hierarchy(table).inherited_flips(rows)
            turned = rows[(flips != self._flips[rows]).any(axis=1)]
            table.changed[Body].update(table.pool.entity[turned].tolist())
            self._flips[rows] = flips

    def spec(self, entity: int, spec: Spec) -> Spec:
        """What a body is built as. An attached one is immovable, since no push could shift it."""
        if Attached not in (types := self._table.archetype_of(entity).types):
            return spec
        if Velocity not in types:  # `riding` uses its row of the column all the same
            self._table.pool.column(Velocity).floats[spec.row] = 0
        shape = _mirrored(spec.shape, *self._flips[spec.row].tolist())
        return spec._replace(shape=shape, mass=0, moves=True, bullet=False)


@contextmanager
def riding(table: Table) -> Iterator[None]:
    """During a step, give them the speed of their place on the parent, so that they carry loads."""
    if not (selection := table.select(Attached, Body, Position)).count:
        yield
        return
    rows = selection.rows
    roots = hierarchy(table).roots(rows)
    places, speeds = (table.pool.column(each).floats for each in (Position, Velocity))
    own, moves = speeds[rows], table.within(table.select(Velocity), roots) & (roots != rows)
    taken = np.where(moves[:, None], speeds[roots], 0)
    arm = places[rows, :2] - places[roots, :2]
    taken[:, :2] += np.radians(taken[:, 2:]) * arm[:, ::-1] * (-1, 1)
    speeds[rows] = taken
    try:
        yield
    finally:
        speeds[rows] = own


def poses_of_carried(table: Table) -> tuple[Rows, Floats] | None:
    """Their rows in the order of their ids, and the `Position` of each; None if there are none."""
    if not (selection := table.select(Attached, Body, Position)).count:
        return None
    return selection.ordered, table.pool.column(Position).floats[selection.ordered]


def moved_since(table: Table, rows: Rows, poses: Floats) -> Ids:
    """Those that the step left elsewhere than they now are, as their parents changed speed."""
    gap = np.abs(table.pool.column(Position).floats[rows] - poses)
    return table.pool.entity[rows[(gap > 1e-6).any(axis=1)]]


def _mirrored(shape: Shape, flip_x: bool, flip_y: bool) -> Shape:
    if not (flip_x or flip_y):
        return shape
    across, down = -1 if flip_x else 1, -1 if flip_y else 1
    offset = shape.offset[0] * across, shape.offset[1] * down
    if isinstance(shape, Polygon):
        return Polygon([(x * across, y * down) for x, y in shape.points], offset=offset)
    return replace(shape, offset=offset)
