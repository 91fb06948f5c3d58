"""Ray and shape casts, for `Physics.cast`."""

from collections.abc import Iterable

import numpy as np
import pymunk

from tickwork.components.body import layer_names
from tickwork.components.joints.joint import place_rule
from tickwork.components.values import shapes
from tickwork.components.values.vector import Vector2
from tickwork.ecs.arguments import as_id, as_ids
from tickwork.physics import outlines
from tickwork.physics.query.contacts import Hit
from tickwork.physics.solve.solver import Solver
from tickwork.physics.static.seams import ONE_WAY, faces_out
from tickwork.physics.sweeps import sweep


def first_hit(
    solver: Solver,
    start: Iterable[float],
    end: Iterable[float],
    shape: shapes.Shape | None,
    angle: float,
    hits: Iterable[str] | None,
    ignore: int | Iterable[int],
    sensors: bool,
) -> Hit | None:
    """The nearest meeting that counts; of equals, the lowest entity's."""
    a = pymunk.Vec2d(*place_rule("the cast's start", start))
    b = pymunk.Vec2d(*place_rule("the cast's end", end))
    shape = None if shape is None else shapes.shape("the cast's shape", shape)
    layers = None if hits is None else layer_names("hits", hits)
    passed = {0, *(as_ids(ignore).tolist() if isinstance(ignore, Iterable) else [as_id(ignore)])}
    simulation = solver.searchable()
    if simulation is None:
        return None
    if simulation.ground.sites and not solver.table.pool.drawing:
        # In short lengths, or a long diagonal would build all of the box around it.
        places = np.linspace(a, b, min(int(a.get_distance(b) / 64), 4096) + 2)
        reach = a.get_distance(b) / (len(places) - 1) + 1 + (outlines.reach(shape) if shape else 0)
        simulation.ground.cover(np.hstack([places - reach, places + reach]))
    found, seeking = [], simulation.layers.seeking(layers)
    for meeting in sweep(simulation.space, shape, angle, a, b, seeking):
        other, (_, upward) = meeting.shape, meeting.normal
        assert other.body is not None
        entity = simulation.owner(other.body)
        solid = simulation.one_way.blocks(other, None, upward) and (sensors or not other.sensor)
        solid &= other.collision_type != ONE_WAY or meeting.normal.dot(b - a) <= 0
        hidden = meeting.fraction and not faces_out(
            simulation.space, other, meeting.point, meeting.normal, seeking
        )
        if hidden and len(passed) > 1:  # what hides it may be something to pass through
            beside = simulation.space.point_query(meeting.point, 1, seeking)
            hidden = passed.isdisjoint(
                simulation.owner(e.shape.body) for e in beside if e.shape.body
            )
        if solid and not hidden and entity not in passed:
            found.append((meeting.fraction, entity, tuple(meeting.point), tuple(meeting.normal)))
    if not found:
        return None
    fraction, entity, point, normal = min(found)
    return Hit(entity, Vector2(point), Vector2(normal), fraction)
