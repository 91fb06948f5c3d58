"""Forces and impulses on one body."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from tickwork.components import Force, Position, Velocity
from tickwork.core import checks
from tickwork.core.errors import NotFound
from tickwork.ecs.arguments import as_id
from tickwork.physics.solve.solver import Solver

if TYPE_CHECKING:
    from tickwork.physics.rigid_body import BodySpec


def add_force(
    solver: Solver, entity: int, force: Iterable[float], at: Iterable[float] | None, torque: float
) -> None:
    """Add to a body's `Force`."""
    (x, y), torque = checks.point("the force", force), checks.number("the torque", torque)
    if spec := _movable(solver, entity := as_id(entity)):
        torque += _leverage(solver, entity, spec, at, x, y)
        total = solver.table.fetch(entity, Force)
        total.x, total.y, total.torque = total.x + x, total.y + y, total.torque + torque


def add_impulse(
    solver: Solver, entity: int, impulse: Iterable[float], at: Iterable[float] | None
) -> None:
    """Add to a body's `Velocity`, by its mass and moment."""
    x, y = checks.point("the impulse", impulse)
    if spec := _movable(solver, entity := as_id(entity)):
        spin = math.degrees(_leverage(solver, entity, spec, at, x, y) / spec.moment)
        velocity = solver.table.fetch(entity, Velocity)
        velocity.x += 0 if spec.locks[0] else x / spec.mass
        velocity.y += 0 if spec.locks[1] else y / spec.mass
        velocity.spin += 0 if spec.locks[2] else spin


def _movable(solver: Solver, entity: int) -> "BodySpec | None":
    """None for a body that is immovable or killed, which a push rightly does nothing to."""
    table = solver.table
    table.allow("push a body", in_block=True)
    spec = solver.simulation.spec(entity)
    if spec is None and (table.alive(entity) or entity not in table.rows):
        cause = "has no Body and Position" if table.alive(entity) else "is not in this room"
        raise NotFound(f"entity {entity} cannot be pushed, because it {cause}")
    return spec if spec and spec.dynamic else None


def _leverage(
    solver: Solver, entity: int, spec: "BodySpec", at: Iterable[float] | None, x: float, y: float
) -> float:
    if at is None:
        return 0
    (px, py), (ox, oy) = checks.point("at", at), spec.origin
    place: Position = solver.table.fetch(entity, Position)
    cos, sin = math.cos(radians := math.radians(place.angle)), math.sin(radians)
    return (px - place.x - ox * cos + oy * sin) * y - (py - place.y - ox * sin - oy * cos) * x
