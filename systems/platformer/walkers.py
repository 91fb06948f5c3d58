"""A room's platformers for the length of one step: a few one by one, or a crowd as arrays.

The rules are written once, for both, with `core.elementwise`.
"""

import ctypes
import functools
import struct
from collections.abc import Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from tickwork.components import Body, Expired, Force, Inertia, Platformer, Position, Velocity
from tickwork.core.elementwise import ON_ARRAYS, ON_NUMBERS, Operations
from tickwork.core.errors import BadValue
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table
from tickwork.physics.query.ground_probes import BodyLookup, surface_velocity
from tickwork.physics.settings import Settings
from tickwork.physics.solve.simulation import Simulation

STILL = 0.5
"""Pixels a second, below which a speed away from the ground is only the solver's error."""
INSTANT = 1e-9
"""Seconds that rounding may leave on a timer."""
_FARTHEST = 1e9
"""Pixels, beyond which a float is too coarse to find the ground by."""
_FEW = 16
"""Up to this many, going one by one is quicker than arrays."""

_FIELDS: list[tuple[str, str, int | None]] = [
    (member.name + suffix, member.name, axis)
    for member in Platformer._members
    for suffix, axis in (
        (("_x", 0), ("_y", 1)) if issubclass(member.ctype, ctypes.Array) else (("", None),)
    )
]
"""Each attribute, the field of `Platformer` that it is, and which half of a pair."""
_NAMES = [name for name, _, _ in _FIELDS]
_RECORD = struct.Struct("".join(Platformer._dtype[field].base.char for _, field, _ in _FIELDS))
_XY = struct.Struct("2d")


class Walkers:
    """One platformer with numbers for attributes, or many with arrays.

    It has every field of `Platformer`, with `_x` and `_y` for a pair, and these: `entity`, `x`,
    `y`, `vx`, `vy`, `force_x`, `force_y`, `mass`, `reach`, `gravity_scale`, `upright` (the cosine
    of the steepest slope that it can stand on) and `heading` (`move`, from wherever it comes).
    A rule may keep more on it for the step.
    """

    ops: ClassVar[Operations]

    def __init__(self, table: Table, simulation: Simulation, settings: Settings, dt: float) -> None:
        self.table, self.simulation, self.settings, self.dt = table, simulation, settings, dt
        self.substep = dt / settings.effort.substeps

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...

    def load_motion(self) -> None:
        """Read the position, velocity and force."""
        raise NotImplementedError

    def store_motion(self) -> None:
        """Write them back."""
        raise NotImplementedError

    def store(self) -> None:
        """Write back the fields of `Platformer`."""
        raise NotImplementedError

    def velocity_of(self, entity: Any, x: Any, y: Any) -> tuple[Any, Any]:
        """How fast an entity's surface moves at a world point."""
        raise NotImplementedError

    def mass_of(self, entity: Any) -> Any:
        """0 for whatever is immovable."""
        raise NotImplementedError

    def each(self, which: Any) -> Iterator["Walkers"]:
        """Those that are flagged, one by one, for what has no form as arrays."""
        raise NotImplementedError

    def ground_velocity(self) -> tuple[Any, Any]:
        """How fast the ground moves under the feet; 0 in the air."""
        return self.velocity_of(self.ground, self.x + self.foot_x, self.y + self.foot_y)

    def slope(self) -> Any:
        """Pixels that the ground falls for each pixel to the right."""
        return -self.ground_normal_x / self.ground_normal_y

    def run_down(self, timer: Any) -> Any:
        """What is left of some seconds after this step."""
        left = timer - self.dt
        return self.ops.where(left > INSTANT, left, 0.0)

    def _begin(self, movable: Any) -> None:
        ops = self.ops
        self.load_motion()
        self.heading = ops.clip(ops.where(self.move, self.move, self.steered), -1.0, 1.0)
        lost = (abs(self.x) > _FARTHEST) | (abs(self.y) > _FARTHEST)
        if not ops.any(lost | ops.no(movable)):
            return
        for each in self.each(ops.no(movable)):
            raise BadValue(
                f"entity {each.entity}: a Platformer needs a Body that can move, "
                "with a mass above 0"
            )
        for each in self.each(lost):
            axis = "x" if abs(each.x) > _FARTHEST else "y"
            raise BadValue(
                f"entity {each.entity}: Position.{axis} is {getattr(each, axis)}, and a "
                f"Platformer needs it within ±{_FARTHEST:g}"
            )


class One(Walkers):
    """One platformer."""

    ops = ON_NUMBERS
    _values: ClassVar[Any] = attrgetter(*_NAMES)

    def read(self, row: int) -> "One":
        """Take it from its row."""
        pool, bodies = self.table.pool, self.simulation.bodies
        column = pool.column(Platformer)
        values = _RECORD.unpack_from(column.memory, row * column.size)
        vars(self).update(zip(_NAMES, values, strict=True))
        self.row, self.entity = row, pool.entity_at[row]
        self._columns = pool.column(Position), pool.column(Velocity), pool.column(Force)
        rigid = bodies.rigid_bodies[self.entity]
        self.mass, self.gravity_scale, self.reach = (
            rigid.spec.mass,
            rigid.spec.tuning[3],
            rigid.reach,
        )
        self.upright = _upright(self.max_slope)
        self._begin(rigid.dynamic)
        return self

    def load_motion(self) -> None:
        (places, speeds, forces), row = self._columns, self.row
        self.x, self.y = _XY.unpack_from(places.memory, row * places.size)
        self.vx, self.vy = _XY.unpack_from(speeds.memory, row * speeds.size)
        self.force_x, self.force_y = _XY.unpack_from(forces.memory, row * forces.size)

    def store_motion(self) -> None:
        (places, speeds, forces), row = self._columns, self.row
        _XY.pack_into(places.memory, row * places.size, self.x, self.y)
        _XY.pack_into(speeds.memory, row * speeds.size, self.vx, self.vy)
        _XY.pack_into(forces.memory, row * forces.size, self.force_x, self.force_y)

    def store(self) -> None:
        column = self.table.pool.column(Platformer)
        _RECORD.pack_into(column.memory, self.row * column.size, *One._values(self))

    def velocity_of(self, entity: int, x: float, y: float) -> tuple[float, float]:
        return surface_velocity(self.simulation.bodies.motion_of(entity), x, y)

    def mass_of(self, entity: int) -> float:
        rigid = self.simulation.bodies.rigid_bodies.get(entity)
        return rigid.spec.mass if rigid and rigid.dynamic else 0.0

    def each(self, which: bool) -> Iterator[Walkers]:
        return iter((self,) if which else ())


class Crowd(Walkers):
    """Many platformers, in id order."""

    ops = ON_ARRAYS

    def read(self, rows: Rows) -> "Crowd":
        """Take them from their rows."""
        self._rows, self._records = rows, self.table.data(Platformer).take(rows)
        for name, field, axis in _FIELDS:
            values = self._records[field]
            setattr(self, name, values if axis is None else values[:, axis])
        self._read = {name: getattr(self, name) for name in _NAMES}
        self.entity, self._lookup = self.table.pool.entity.take(rows), BodyLookup(self.simulation)
        self.mass = self.table.data(Inertia)["mass"][rows]
        movable, self.reach, self.gravity_scale = self._lookup.fields(
            self.entity, "mass", "reach", "gravity_scale"
        )
        self.upright = _upright.__wrapped__(self.max_slope)
        self._begin(movable)
        return self

    def load_motion(self) -> None:
        column = self.table.pool.column
        (self.x, self.y), (self.vx, self.vy), (self.force_x, self.force_y) = (
            column(cls).floats.take(self._rows, axis=0).T[:2] for cls in (Position, Velocity, Force)
        )

    def store_motion(self) -> None:
        pairs = (self.x, self.y), (self.vx, self.vy), (self.force_x, self.force_y)
        for cls, (x, y) in zip((Position, Velocity, Force), pairs, strict=True):
            floats = self.table.pool.column(cls).floats
            floats[self._rows, 0], floats[self._rows, 1] = x, y

    def store(self) -> None:
        records = self._records.copy()  # one field's new value may be a view of another
        for name, field, axis in _FIELDS:
            if (value := getattr(self, name)) is not self._read[name]:
                (records[field] if axis is None else records[field][:, axis])[...] = value
        whole = f"V{records.itemsize}"
        self.table.data(Platformer).view(whole)[self._rows] = records.view(whole)

    def velocity_of(self, entity: Any, x: Any, y: Any) -> tuple[Any, Any]:
        return surface_velocity(self._lookup.fields(entity, "motion")[0].T, x, y)

    def mass_of(self, entity: Any) -> Any:
        return self._lookup.fields(entity, "mass")[0]

    def each(self, which: Any) -> Iterator[Walkers]:
        if not len(chosen := which.nonzero()[0]):
            return
        arrays = {name: v for name, v in vars(self).items() if isinstance(v, np.ndarray)}
        arrays = {name: v for name, v in arrays.items() if name[0] != "_"}
        columns = [values.take(chosen).tolist() for values in arrays.values()]
        changes: dict[str, Any] = {}
        for at, values in zip(chosen.tolist(), zip(*columns, strict=True), strict=True):
            one = One.__new__(One)
            vars(one).update(vars(self))
            vars(one).update(before := dict(zip(arrays, values, strict=True)))
            yield one
            for name, old in before.items():
                if (new := getattr(one, name)) is not old:
                    if name not in changes:
                        changes[name] = arrays[name].copy()
                    changes[name][at] = new
        vars(self).update(changes)


def walkers_of(
    table: Table, simulation: Simulation, settings: Settings, dt: float
) -> list[Walkers]:
    """A room's platformers, in id order."""
    rows = table.select(Platformer, Body, Position, without=(Expired,)).ordered
    if len(rows) > _FEW:
        return [Crowd(table, simulation, settings, dt).read(rows)]
    return [One(table, simulation, settings, dt).read(row) for row in rows.tolist()]


@functools.lru_cache(maxsize=256)
def _upright(max_slope: Any) -> Any:
    cosine = np.cos(np.radians(max_slope)) - 1e-6
    return cosine if cosine.ndim else float(cosine)
