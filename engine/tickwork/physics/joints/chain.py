"""A chain, a rope that collides, or a bridge: bodies hinged end to end."""

import math
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from tickwork.components import Body, Hinge, Position
from tickwork.components.joints.joint import end_rule, near_rule, place_rule
from tickwork.core import checks
from tickwork.core.checks import Point
from tickwork.core.errors import BadValue
from tickwork.ecs.bundles import Bundle, unpack
from tickwork.ecs.world import World

if TYPE_CHECKING:
    from pymunk import Vec2d


def chain(
    world: World,
    a: int | Point,
    b: int | Point,
    *,
    links: int,
    link: Bundle,
    sag: float = 0,
    anchor_a: Point = (0, 0),
    anchor_b: Point = (0, 0),
    break_force: float | None = None,
) -> list[int]:
    """Spawn `links` copies of `link` from `a` to `b`, joined by hinges, and return them in order.

    Each end is an entity or a fixed point. `link` needs a Body, and is laid with its x axis
    along the chain. The middle starts `sag` pixels below the straight line.
    """
    from pymunk import Vec2d  # a game without bodies never imports pymunk

    a, b = end_rule("a chain's a", a), end_rule("a chain's b", b)
    links = checks.whole("a chain's links", links, low=1, high=10_000)
    sag = near_rule("a chain's sag", sag)
    anchor_a, anchor_b = place_rule("anchor_a", anchor_a), place_rule("anchor_b", anchor_b)
    break_force = Hinge._rules["break_force"]("a chain's break_force", break_force)
    parts = unpack((link,))
    if Body not in parts:
        raise BadValue("a chain's link needs a Body")
    start, stop = _place(world, a, Vec2d(*anchor_a)), _place(world, b, Vec2d(*anchor_b))
    if start == stop:
        raise BadValue(f"a chain's ends must be apart, but both are at {tuple(start)}")
    shares = [count / links for count in range(links + 1)]
    pins = [start.interpolate_to(stop, t) + Vec2d(0, 4 * sag * t * (1 - t)) for t in shares]
    z = parts.pop(Position, Position()).z
    entities, halves = [], []
    for one, other in pairwise(pins):
        place = Position(*(one + other) / 2, z=z, angle=(other - one).angle_degrees)
        entities.append(world.spawn(place, *parts.values()))
        halves.append(math.dist(one, other) / 2)
    behind, anchor = a, anchor_a
    for entity, half in zip(entities, halves, strict=True):
        hinge = Hinge(entity, behind, anchor_a=(-half, 0), anchor_b=anchor, break_force=break_force)
        world.spawn(hinge)
        behind, anchor = entity, (half, 0)
    world.spawn(replace(hinge, b=b, anchor_a=anchor, anchor_b=anchor_b))
    return entities


def _place(world: World, end: int | Point, anchor: "Vec2d") -> "Vec2d":
    if not isinstance(end, int):
        return anchor + end
    world.get(end, Body)  # raises now, while nothing has been spawned
    at = world.get(end, Position)
    return anchor.rotated_degrees(at.angle) + (at.x, at.y)  # noqa: RUF005 (vectors)
