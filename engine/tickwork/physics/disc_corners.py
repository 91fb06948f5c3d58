"""Correcting pymunk's touch between a disc and a polygon's corner.

It takes a centre that is exactly in line with a side to be on that side, and so shoves the disc
sideways by its whole radius. Round numbers often put a disc there.
"""

import pymunk
from pymunk import ContactPoint, ContactPointSet

from tickwork.physics import native


def mend_corner(arbiter: pymunk.Arbiter, first: pymunk.Shape, second: pymunk.Shape) -> bool:
    """Correct the touch of any two shapes, in the arbiter's order. True if it was wrong."""
    disc, polygon = (first, second) if type(first) is pymunk.Circle else (second, first)
    if type(disc) is not pymunk.Circle or not native.is_to_centre(arbiter, disc):
        return False
    if not isinstance(polygon, pymunk.Poly) or disc.sensor or polygon.sensor or not disc.body:
        return False
    centre = disc.body.local_to_world(disc.offset)
    nearest = polygon.point_query(centre)
    if nearest.distance <= 1e-6:
        return False
    normal = (centre - nearest.point).normalized()
    ends, depth = (nearest.point, centre - normal * disc.radius), nearest.distance - disc.radius
    if disc is first:
        normal, ends = -normal, ends[::-1]
    arbiter.contact_point_set = ContactPointSet(normal, (ContactPoint(*ends, depth),))
    return True
