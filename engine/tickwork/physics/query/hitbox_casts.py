"""Casts against entities that have a `Hitbox` and no `Body`."""

import numpy as np
import pymunk
from pymunk import Vec2d

from tickwork.components.values.shapes import Shape
from tickwork.components.values.vector import Vector2
from tickwork.ecs.pool import Ids
from tickwork.physics import outlines
from tickwork.physics.pieces import CIRCLE, Pieces
from tickwork.physics.query.contacts import Hit
from tickwork.physics.sweeps import sweep_among


def first_hitbox(
    pieces: Pieces, ids: Ids, start: Vec2d, end: Vec2d, shape: Shape | None, angle: float
) -> Hit | None:
    """The nearest hit with a piece whose entity in `ids` is not 0; of equals, the lowest's."""
    way, length = (end - start).normalized_and_length()
    (dx, dy), x, y = way if length else (1, 0), pieces.x - start.x, pieces.y - start.y
    reach = np.hypot(pieces.reach_x, pieces.reach_y) + (outlines.reach(shape) if shape else 0)
    along, aside = x * dx + y * dy, np.abs(x * dy - y * dx)
    soonest = along - reach
    near = ((aside <= reach) & (along >= -reach) & (soonest <= length) & (ids != 0)).nonzero()[0]
    holder, best = pymunk.Body(body_type=pymunk.Body.KINEMATIC), None
    for at in near[soonest[near].argsort()].tolist():
        if best and soonest[at] > best.fraction * length:
            break
        other, entity = _as_shape(holder, pieces, at), int(ids[at])
        for hit in sweep_among([other], shape, angle, start, end):
            if not best or (hit.fraction, entity) < (best.fraction, best.entity):
                best = Hit(entity, Vector2(hit.point), Vector2(hit.normal), hit.fraction)
    return best


def _as_shape(holder: pymunk.Body, pieces: Pieces, at: int) -> pymunk.Shape:
    x, y = float(pieces.x[at]), float(pieces.y[at])
    made: pymunk.Shape
    if pieces.quad[at] == CIRCLE:
        made = pymunk.Circle(holder, float(pieces.half_w[at]), (x, y))
    else:
        corners = np.hstack(pieces.corners(np.array([at]))).tolist()
        made = pymunk.Poly(holder, [(x + u, y + v) for u, v in corners])
    made.cache_bb()
    return made
