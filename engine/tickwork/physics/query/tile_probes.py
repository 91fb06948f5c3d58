"""Finding the ladders and the sensor tiles that a body is in."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
import pymunk

from tickwork.components import Body, Circle, Position, Tilemap
from tickwork.core.checks import Point
from tickwork.core.errors import NotFound
from tickwork.physics import outlines
from tickwork.physics.query.placed_tiles import PlacedTile, placed
from tickwork.physics.solve.simulation import Simulation
from tickwork.physics.solve.solver import Solver
from tickwork.physics.static.tiles import TileChunks


def stance(simulation: Simulation, entity: int) -> tuple[float, float, float]:
    """Pixels from a body's `Position` to its middle, across and down, and down to its feet."""
    rigid = simulation.bodies.rigid_bodies[entity]
    shape, angle = rigid.spec.shape, rigid.body.angle
    radius = shape.r if isinstance(shape, Circle) else 0
    points = [shape.offset] if radius else outlines.corners(shape)
    xs, ys = zip(*(pymunk.Vec2d(*point).rotated(angle) for point in points), strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, max(ys) + radius


def ladder_at(
    simulation: Simulation, entity: int, x: float, top: float, bottom: float
) -> Point | None:
    """The top middle of the highest ladder tile on an upright line, of those that a body hits."""
    found, own = [], None
    for site in simulation.ground.sites.values():
        source, (left, up) = site.source, site.corner
        if not (isinstance(source, TileChunks) and source.ladders):
            continue
        if at := source.ladder(x - left, top - up, bottom - up):
            own = own or simulation.bodies.rigid_bodies[entity].shapes[0].filter
            if not own.rejects_collision(simulation.layers.filter(source.layer, None)):
                found.append((up + at[1], left + at[0]))
    return min(found)[::-1] if found else None


def sensed(solver: Solver, entity: int) -> list[PlacedTile]:
    """As `Physics.tiles_touching`."""
    table = solver.table
    if not {Body, Position} <= table.archetype_of(entity).types:
        cause = "has no Body and Position" if entity in table.rows else "is not in this room"
        raise NotFound(f"entity {entity} cannot touch tiles, because it {cause}; see tiles_at")
    simulation = solver.searchable()
    if not (simulation and simulation.sensing and table.alive(entity)):
        return []
    shapes = rigid.shapes if (rigid := simulation.bodies.rigid_bodies.get(entity)) else []
    if simulation.ground.unfinished and not table.pool.drawing:
        simulation.ground.cover(np.array([tuple(shape.bb) for shape in shapes]))
    cells = set[tuple[int, int, int]]()
    for shape in shapes:
        for other, _ in simulation.space.shape_query(shape):
            owner = simulation.owner(other.body) if hasattr(other, "cells") and other.body else 0
            if tilemap := table.find(owner, Tilemap):
                left, top = tilemap._first
                within = _cells(simulation.space, shape, other)
                cells.update((owner, top + row, left + column) for column, row in within)
    return [placed(e, table.fetch(e, Tilemap), column, row) for e, row, column in sorted(cells)]


def _cells(
    space: pymunk.Space, shape: pymunk.Shape, sensor: pymunk.Shape
) -> Iterator[tuple[int, int]]:
    """Those of a sensor's cells that a shape, which overlaps it, is in."""
    block, box, own = sensor.cells, sensor.bb, shape.bb
    size = [(box[i + 2] - box[i]) / (block[i + 2] - block[i]) for i in (0, 1)]
    spans = [
        range(
            max(math.floor((own[i] - box[i]) / size[i]), 0),
            min(math.ceil((own[i + 2] - box[i]) / size[i]), block[i + 2] - block[i]),
        )
        for i in (0, 1)
    ]
    cells = list(product(*spans))
    probe = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
    square = pymunk.Poly.create_box(probe, (size[0], size[1]))
    for column, row in cells:
        probe.position = box[0] + (column + 0.5) * size[0], box[1] + (row + 0.5) * size[1]
        if len(cells) == 1 or any(found.shape is shape for found in space.shape_query(square)):
            yield block[0] + column, block[1] + row
