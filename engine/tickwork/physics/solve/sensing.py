"""The touches of attached sensors, where their parents turn out to be after a step."""

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Attached, Body, Position
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.ecs.pool import Ids
from tickwork.physics.solve.solver import STILL, Solver
from tickwork.physics.solve.touches import TOUCH, Pairs, Touches

if TYPE_CHECKING:
    from tickwork.physics.solve.simulation import Simulation

_ASTRAY = 1e-6
"""Pixels or degrees."""


def catch_up(solver: Solver, before: Touches, dt: float) -> None:
    """Find again the touches of those that are not with their parents, which have changed speed.

    `before` is the touches of `dt` seconds ago.
    """
    table, simulation = solver.table, solver.built
    carried = table.select(Attached, Body, Position)
    if not (carried.count and simulation and dt > STILL):
        return
    rows, family = carried.ordered, hierarchy(table)
    stepped, due = table.data(Position).take(rows), family.positions(rows)
    astray = (
        (np.abs(due.view(np.float64) - stepped.view(np.float64)) > _ASTRAY)
        .reshape(-1, 4)
        .any(axis=1)
    )
    if simulation.guided:  # the step took these to where a fade or a walk puts them
        astray &= ~np.isin(table.pool.entity[family.roots(rows)], list(simulation.guided))
    if astray.any():
        _sense_again(solver, carried.ids[astray], before)


def _sense_again(solver: Solver, moved: Ids, before: Touches) -> None:
    simulation = solver.searchable()
    if simulation is None:
        return
    rigid_bodies = simulation.bodies.rigid_bodies
    sensors = [
        entity
        for entity in moved.tolist()
        if entity in rigid_bodies and rigid_bodies[entity].spec.sensor
    ]
    if not sensors:
        return

    def theirs(pairs: Pairs) -> NDArray[np.bool_]:
        return np.isin(pairs["a"], sensors) | np.isin(pairs["b"], sensors)

    def merged(stepped: Pairs, found: Pairs) -> Pairs:
        pairs = np.concatenate([stepped[~theirs(stepped)], found], dtype=TOUCH)
        return pairs.take(np.lexsort((pairs["b"], pairs["a"])))

    now, earlier = _touching(simulation, sensors), before.touching[theirs(before.touching)]
    stepped = solver.touches
    solver.touches = Touches.known(
        merged(stepped.began, _lacking(now, earlier)),
        merged(stepped.touching, now),
        merged(stepped.parted, _lacking(earlier, now)),
    )


def _touching(simulation: "Simulation", sensors: list[int]) -> Pairs:
    shapes = [(e, shape) for e in sensors for shape in simulation.bodies.rigid_bodies[e].shapes]
    if simulation.ground.sites:
        simulation.ground.cover(np.array([tuple(shape.bb) for _, shape in shapes]))
    found = []
    for entity, shape in shapes:
        for other, touch in simulation.space.shape_query(shape):
            assert other.body is not None
            if (owner := simulation.owner(other.body)) not in (0, entity):
                x, y = touch.normal if entity < owner else -touch.normal
                found.append((min(entity, owner), max(entity, owner), x + 0.0, y + 0.0))
    # One record for each pair, whatever order pymunk gave its shapes in.
    normals = {(a, b): (x, y) for a, b, x, y in sorted(found)}
    return np.array([(*pair, (math.nan,) * 2, n, 0) for pair, n in normals.items()], TOUCH)


def _lacking(pairs: Pairs, others: Pairs) -> Pairs:
    known = set(others[["a", "b"]].tolist())
    return pairs[np.array([pair not in known for pair in pairs[["a", "b"]].tolist()], np.bool_)]
