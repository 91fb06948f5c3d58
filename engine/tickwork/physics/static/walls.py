"""The walls of `Physics.enclose`, as pymunk's shapes."""

import pymunk

from tickwork.physics import native
from tickwork.physics.collision_types import UNCHECKED
from tickwork.physics.layers import Layers
from tickwork.physics.settings import Enclosure

_THICK = 1000.0
"""Pixels, so that nothing passes through."""


def build_wall(enclosure: Enclosure, side: str) -> tuple[pymunk.Body, pymunk.Shape]:
    """One side's wall, with a body of its own so that a contact can name it."""
    left, top, width, height = enclosure.area
    right, bottom = left + width, top + height
    boxes = {
        "left": (left - _THICK, top - _THICK, left, bottom + _THICK),
        "right": (right, top - _THICK, right + _THICK, bottom + _THICK),
        "top": (left - _THICK, top - _THICK, right + _THICK, top),
        "bottom": (left - _THICK, bottom, right + _THICK, bottom + _THICK),
    }
    body = native.Body(body_type=pymunk.Body.STATIC)
    wall = pymunk.Poly.create_box_bb(body, pymunk.BB(*boxes[side]))
    wall.friction, wall.elasticity = enclosure.friction, enclosure.elasticity
    wall.filter, wall.collision_type = Layers.walls, UNCHECKED
    return body, wall
