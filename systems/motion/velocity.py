"""Moving what has a Velocity and no Body."""

import sys

import numpy as np
from numpy.typing import NDArray

from tickwork.clock.time import Step
from tickwork.components import Attached, AxisLock, Body, Expired, Position, Velocity
from tickwork.core.errors import BadValue
from tickwork.ecs.pool import Records, Rows
from tickwork.ecs.selection import Selection
from tickwork.ecs.table import Table
from tickwork.kernels import Kernels
from tickwork.physics.solve.solver import Solver

Locks = NDArray[np.bool_]
"""Whether x, y and rotation are locked, as three columns."""

_WHOLE = f"V{Position._dtype.itemsize}"
"""A record as one lump, which NumPy copies much faster."""
_IN_MEMORY = 150_000
"""Rows from which these light loops wait on main memory, and so gain from another core."""
_ONE_BY_ONE = 12
"""Movers up to which a Python loop is quickest."""
_FEW = 500
"""Rows up to which looking at each number's first byte is quicker than a call to NumPy."""
_TOP = slice(7 if sys.byteorder == "little" else 0, None, 8)
"""The bytes with the sign and most of the exponent, which is all ones in what is not finite."""
_BLOCK = 8192
"""Rows worked on at a time, so that NumPy's passes over them stay in the processor's cache."""


def check_finite(table: Table, kernels: Kernels) -> None:
    """Raise for a position or velocity that is NaN or infinite."""
    if few := table.derived(_few_bytes):
        tops = b"".join(few)[_TOP]
        if 0x7F not in tops and 0xFF not in tops:
            return
    for cls in (Position, Velocity):
        selection = table.select(cls)
        if not selection.count:
            continue
        values = table.pool.column(cls).floats
        if _all_finite(values[selection.span[0]].reshape(-1), kernels):
            continue
        # The span may hold other rooms' rows and free ones, which are no concern here.
        for at, field in zip(*(~np.isfinite(values[selection.ordered])).nonzero(), strict=True):
            row, name = selection.ordered[at], cls._members[field].name
            entity = table.pool.entity[row]
            raise BadValue(f"entity {entity}: {cls.__name__}.{name} is {values[row, field]}")


def _few_bytes(table: Table) -> list[memoryview]:
    """The runs of rows that hold every position and velocity, unless they are long."""
    spans = {cls: table.select(cls).span[0] for cls in (Position, Velocity)}
    if any(span.stop - span.start > _FEW for span in spans.values()):
        return []
    return [table.pool.column(cls).window(s.start, s.stop) for cls, s in spans.items() if s.stop]


def _all_finite(values: NDArray[np.float64], kernels: Kernels) -> bool:
    if not (compiled := kernels.compiled):
        return bool(np.isfinite(values).all())
    bits = values.view(np.int64)
    return all(
        kernels.workers.split(
            len(bits), lambda part: compiled.all_finite(bits[part]), _IN_MEMORY * 4
        )
    )


def locked_axes(table: Table, rows: Rows, locks: Locks) -> Locks:
    """The x, y and rotation locks of any rows, whether or not they have an AxisLock."""
    axes = np.zeros((len(rows), 3), np.bool_)
    if (selection := table.select(AxisLock)).count:
        has = table.within(selection, rows)
        axes[has] = locks[rows[has]]
    return axes


def move(table: Table, step: Step, solver: Solver, kernels: Kernels) -> None:
    """Add each velocity to its position."""
    if not (movers := table.derived(_movers)):
        return
    free, locked = movers
    dt, locks = step.dt, solver.locks
    integrate = kernels.compiled.integrate if kernels.compiled else _integrate

    def gathered(rows: Rows, velocities: Records) -> None:
        moved = table.data(Position).take(rows)
        integrate(moved, velocities, rows[:0], dt)
        table.data(Position).view(_WHOLE)[rows] = moved.view(_WHOLE)

    if free.count <= _ONE_BY_ONE:
        places, speeds = table.pool.column(Position).live, table.pool.column(Velocity).live
        for row in free.listed:
            place, speed = places[row], speeds[row]
            place.x += speed.x * dt
            place.y += speed.y * dt
            if speed.spin:
                place.angle += speed.spin * dt
    else:
        span, holes = free.span
        if len(holes) < free.count:  # passing over the strangers in between beats gathering
            p, v, holes = table.data(Position)[span], table.data(Velocity)[span], holes - span.start

            def run(part: slice) -> None:
                inside = holes[slice(*holes.searchsorted((part.start, part.stop)))] - part.start
                integrate(p[part], v[part], inside, dt)

            if kernels.compiled and len(p) >= _IN_MEMORY:
                kernels.workers.split(len(p), run)
            else:
                integrate(p, v, holes, dt)
        else:
            gathered(free.rows, table.data(Velocity).take(free.rows))
    if locked.count:
        velocities = table.data(Velocity).take(locked.rows)
        velocities.view(np.float64).reshape(-1, 3)[locks.take(locked.rows, axis=0)] = 0
        gathered(locked.rows, velocities)


def _movers(table: Table) -> tuple[Selection, Selection] | None:
    """Those without an AxisLock and those with one, if there are any."""
    free = table.select(Position, Velocity, without=(Body, Attached, AxisLock, Expired))
    locked = table.select(Position, Velocity, AxisLock, without=(Body, Attached, Expired))
    return (free, locked) if free.count or locked.count else None


def _integrate(positions: Records, velocities: Records, holes: Rows, dt: float) -> None:
    kept = positions.view(_WHOLE).take(holes)  # strangers are moved with the rest, and put back
    p = positions.view(np.float64).reshape(-1, 4)
    v = velocities.view(np.float64).reshape(-1, 3)
    with np.errstate(all="ignore"):
        for start in range(0, len(p), _BLOCK):
            block, speed = p[start : start + _BLOCK], v[start : start + _BLOCK]
            step = speed * dt
            # As complex numbers, x and y are added in one pass.
            place = block[:, :2].view(np.complex128)[:, 0]
            place += step[:, :2].view(np.complex128)[:, 0]
            if (spins := speed[:, 2] != 0).any():
                np.add(block[:, 3], step[:, 2], out=block[:, 3], where=spins)
    positions.view(_WHOLE)[holes] = kept
