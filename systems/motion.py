"""Moving what has a Velocity and no Body."""

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Attached, AxisLock, Body, Position, Velocity
from tickwork.ecs.errors import BadValue
from tickwork.ecs.pool import Records, Rows
from tickwork.ecs.table import Table
from tickwork.kernels import Kernels

Locks = NDArray[np.bool_]
"""Whether x, y and rotation are locked, as three columns."""

_BLOCK = 8192
"""Rows worked on at a time, so that NumPy's passes over them stay in the processor's cache."""


def check_finite(table: Table, kernels: Kernels) -> None:
    """Raise for a position or velocity that is NaN or infinite."""
    for cls in (Position, Velocity):
        selection = table.select(cls)
        if not selection.count:
            continue
        values = table.pool.column(cls).bytes.view(np.float64)
        span = values[selection.span[0]].reshape(-1)
        compiled = kernels.compiled
        if compiled.all_finite(span.view(np.int64)) if compiled else np.isfinite(span).all():
            continue
        # The span may hold other rooms' rows and free ones, which are no concern here.
        for at, column in zip(*(~np.isfinite(values[selection.ordered])).nonzero(), strict=True):
            row, name = selection.ordered[at], cls._members[column].name
            entity = table.pool.entity[row]
            raise BadValue(f"entity {entity}: {cls.__name__}.{name} is {values[row, column]}")


def locked_axes(table: Table, rows: Rows, locks: Locks) -> Locks:
    """The x, y and rotation locks of any rows, whether or not they have an AxisLock."""
    axes = np.zeros((len(rows), 3), np.bool_)
    if (selection := table.select(AxisLock)).count:
        has = table.within(selection, rows)
        axes[has] = locks[rows[has]]
    return axes


def move(table: Table, dt: float, locks: Locks, kernels: Kernels) -> None:
    """Add each velocity to its position."""
    integrate = kernels.compiled.integrate if kernels.compiled else _integrate
    free = table.select(Position, Velocity, without=(Body, Attached, AxisLock))
    if free.count:
        positions, velocities = table.data(Position), table.data(Velocity)
        whole = positions.view(f"V{positions.itemsize}")  # NumPy copies these much faster
        span, holes = free.span
        if not len(holes):
            integrate(positions[span], velocities[span], dt)
        elif len(holes) < free.count:
            # Moving the strangers too and putting them back beats gathering the rest.
            kept = whole.take(holes)
            with np.errstate(all="ignore"):
                integrate(positions[span], velocities[span], dt)
            whole[holes] = kept
        else:
            moved = positions.take(free.rows)
            integrate(moved, velocities.take(free.rows), dt)
            whole[free.rows] = moved.view(whole.dtype)
    locked = table.select(Position, Velocity, AxisLock, without=(Body, Attached))
    if locked.count:
        rows = locked.rows
        moved, velocities = table.data(Position).take(rows), table.data(Velocity).take(rows)
        velocities.view(np.float64).reshape(-1, 3)[locks.take(rows, axis=0)] = 0
        integrate(moved, velocities, dt)
        table.data(Position)[rows] = moved


def _integrate(positions: Records, velocities: Records, dt: float) -> None:
    for start in range(0, len(positions), _BLOCK):
        p = positions[start : start + _BLOCK].view(np.float64).reshape(-1, 4)
        v = velocities[start : start + _BLOCK].view(np.float64).reshape(-1, 3)
        step = v * dt
        p[:, 0] += step[:, 0]
        p[:, 1] += step[:, 1]
        if (spins := v[:, 2] != 0).any():
            np.add(p[:, 3], step[:, 2], out=p[:, 3], where=spins)
