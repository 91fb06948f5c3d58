"""Finding again the touches of sensors that were moved after the step."""

import math

import numpy as np
from numpy.typing import NDArray

from tickwork.ecs.pool import Ids
from tickwork.physics.simulation import Simulation
from tickwork.physics.solver import Solver
from tickwork.physics.touches import TOUCH, Pairs, Touches


def sense_again(solver: Solver, moved: Ids, before: Touches) -> None:
    """Replace this tick's touches of the sensors among `moved` with those where they now are.

    `before` is the last tick's.
    """
    simulation = solver.searchable()
    if simulation is None:
        return
    rigs = simulation.bodies.rigs
    sensors = [entity for entity in moved.tolist() if entity in rigs and rigs[entity].spec.sensor]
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


def _touching(simulation: Simulation, sensors: list[int]) -> Pairs:
    shapes = [(e, shape) for e in sensors for shape in simulation.bodies.rigs[e].shapes]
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
