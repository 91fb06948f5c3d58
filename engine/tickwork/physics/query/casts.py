"""Ray and shape casts, for `Physics.cast`."""

from collections.abc import Iterable
from operator import itemgetter

import numpy as np
import pymunk

from tickwork.components import Body, Hitbox
from tickwork.components.body import layer_names
from tickwork.components.joints.joint import place_rule
from tickwork.components.values import shapes
from tickwork.components.values.vector import Vector2
from tickwork.core.arrays import Floats
from tickwork.ecs.arguments import as_id, as_ids
from tickwork.physics import outlines
from tickwork.physics.collision_types import ONE_WAY
from tickwork.physics.query.contacts import Hit
from tickwork.physics.query.hitbox_casts import first_hitbox
from tickwork.physics.query.overlap_queries import OverlapQueries
from tickwork.physics.solve.simulation import Simulation
from tickwork.physics.solve.solver import Solver
from tickwork.physics.static.seams import faces_out
from tickwork.physics.sweeps import SweepHit, sweep

_LEG = 64.0
"""Pixels of a cast that are looked at first."""
_STRIDE = 64.0
_Found = tuple[float, int, tuple[float, ...], tuple[float, ...]]


def first_hit(
    solver: Solver,
    start: Iterable[float],
    end: Iterable[float],
    shape: shapes.Shape | None,
    angle: float,
    hits: Iterable[str] | None,
    ignore: int | Iterable[int],
    sensors: bool,
    finder: OverlapQueries | None,
) -> Hit | None:
    """The nearest hit that counts; of equals, the lowest entity's. A `finder` adds hitboxes."""
    a = pymunk.Vec2d(*place_rule("the cast's start", start))
    b = pymunk.Vec2d(*place_rule("the cast's end", end))
    shape = None if shape is None else shapes.shape("the cast's shape", shape)
    layers = None if hits is None else layer_names("hits", hits)
    passed = {0, *(as_ids(ignore).tolist() if isinstance(ignore, Iterable) else [as_id(ignore)])}
    boxed = None
    if finder and solver.table.select(Hitbox).count:
        pieces = finder.all_hitboxes(without=(Body,))
        ids = solver.table.pool.entity[pieces.row]
        boxed = first_hitbox(pieces, ids * ~np.isin(ids, list(passed)), a, b, shape, angle)
    simulation = solver.searchable()
    if simulation is None:
        return boxed
    found: list[_Found] = []
    if boxed:
        found.append((boxed.fraction, boxed.entity, tuple(boxed.point), tuple(boxed.normal)))
    seeking, length, done = simulation.layers.seeking(layers), a.get_distance(b), 0.0
    radius = outlines.reach(shape) if shape else 0
    # A leg at a time, each longer than the last, so that what lies beyond a hit costs nothing.
    while done < 1 and not (found and min(found)[0] <= done):
        since, done = done, min(4 * done + _LEG / max(length, _LEG), 1)
        leg = a.interpolate_to(b, since), b if done == 1 else a.interpolate_to(b, done)
        if not solver.table.pool.drawing and simulation.ground.may_lack(*leg, radius + _STRIDE + 1):
            simulation.ground.cover(_boxes(*leg, radius))
        swept = sweep(simulation.space, shape, angle, a, b, seeking, leg)
        found += _first(simulation, swept, b - a, seeking, passed, sensors)
    if not found:
        return None
    fraction, entity, point, normal = min(found)
    return Hit(entity, Vector2(point), Vector2(normal), fraction)


def _boxes(a: pymunk.Vec2d, b: pymunk.Vec2d, radius: float) -> Floats:
    """Short lengths of a path, or a long diagonal would build all of the box around it."""
    length = a.get_distance(b)
    count = min(int(length / _STRIDE), 4096) + 1
    places = np.arange(count + 1)[:, None] * ((b - a) / count) + a
    reach = length / count + 1 + radius
    return np.concatenate([places - reach, places + reach], axis=1)


def _first(
    simulation: Simulation,
    swept: Iterable[SweepHit],
    path: pymunk.Vec2d,
    seeking: pymunk.ShapeFilter,
    passed: set[int],
    sensors: bool,
) -> list[_Found]:
    """The nearest hits that count."""
    found: list[_Found] = []
    for hit in sorted(swept, key=itemgetter(0)):
        if found and hit.fraction > found[0][0]:
            break
        other, (_, upward) = hit.shape, hit.normal
        assert other.body is not None
        entity = simulation.owner(other.body)
        solid = simulation.one_way.blocks(other, None, upward) and (sensors or not other.sensor)
        solid &= other.collision_type != ONE_WAY or hit.normal.dot(path) <= 0
        if not solid or entity in passed:
            continue
        hidden = hit.fraction and not faces_out(
            simulation.space, other, hit.point, hit.normal, seeking
        )
        if hidden and len(passed) > 1:  # what hides it may be something to pass through
            beside = simulation.space.point_query(hit.point, 1, seeking)
            hidden = passed.isdisjoint(
                simulation.owner(e.shape.body) for e in beside if e.shape.body
            )
        if not hidden:
            found.append((hit.fraction, entity, tuple(hit.point), tuple(hit.normal)))
    return found
