"""Taking hold of ladders, climbing them and stepping off."""

from typing import Any

from tickwork.physics.query.ground_probes import MARGIN
from tickwork.physics.query.tile_probes import ladder_at, stance
from tickwork.systems.platformer.teleports import look_down
from tickwork.systems.platformer.walkers import STILL, Walkers

_CENTRING = 15.0
"""The share of its distance from a ladder's middle that a climber makes up in a second."""


def take_hold(walkers: Walkers) -> None:
    """Before the step: find who is on a ladder. It keeps `aside`, the pixels to its middle."""
    ops, speed = walkers.ops, walkers.climb_speed + STILL
    pushed = (walkers.vx != walkers.last_velocity_x) | (walkers.vy != walkers.last_velocity_y)
    thrown = pushed & ((abs(walkers.vx) > speed) | (abs(walkers.vy) > speed))
    walkers.on_ladder = walkers.on_ladder & ops.no(walkers.helpless | thrown)
    walkers.aside, walkers.through = walkers.x * 0.0, walkers.on_ladder
    # Not on the way up from a jump, or holding the key would undo a jump off the ladder.
    reaching = (walkers.climb != 0) & (walkers.on_ground | (walkers.vy > -speed))
    for w in walkers.each(walkers.on_ladder | (reaching & ops.no(walkers.helpless))):
        simulation, (x, waist, feet) = w.simulation, _stance(w)
        below = feet + (margin := _margin(w))
        if w.climb > 0:
            span = below if w.on_ground else waist, below
        else:
            span = waist, feet if w.on_ladder else feet - margin
        if (ladder := ladder_at(simulation, w.entity, x, *span)) is None:
            w.on_ladder = False
            continue
        if not w.on_ladder:
            w.vx = w.vy = w.carried = w.coyote_left = 0.0
        w.on_ladder, w.on_ground, w.ground, w.rising = True, False, 0, False
        w.aside, below = ladder[0] - x, below + w.climb_speed * w.dt
        w.through = ladder_at(simulation, w.entity, x, below, below) is not None


def climb(w: Walkers) -> tuple[Any, Any]:
    """The acceleration that a climber's arms give; none for the others."""
    where, clip, speed = w.ops.where, w.ops.clip, w.climb_speed
    down = clip(w.climb, -1.0, 1.0)
    # A key that is still held from the run-up must not take it straight off again.
    upright = (down != 0) & (abs(down) >= abs(w.heading))
    vx = where(upright, clip(w.aside * _CENTRING, -speed, speed), w.heading * speed)
    return (
        where(w.on_ladder, (vx - w.vx) / w.dt, 0.0),
        where(w.on_ladder, (down * speed - w.vy) / w.dt, 0.0),
    )


def let_go(walkers: Walkers) -> None:
    """After the step: stand those that have come to a floor, or to a ladder's top."""
    for w in walkers.each(walkers.on_ladder):
        x, waist, feet = _stance(w)
        slop, passing = w.simulation.space.collision_slop, w.climb > 0 and w.through
        if w.on_ground and w.climb >= 0 and not passing:
            w.on_ladder = False
            continue
        w.on_ground, w.ground, w.ground_normal_x, w.ground_normal_y = False, 0, 0.0, -1.0
        if passing or ladder_at(w.simulation, w.entity, x, waist, feet - slop):
            continue
        w.on_ladder, reach = False, max(w.start_y - w.y, 0.0) + _margin(w)
        if top := ladder_at(w.simulation, w.entity, x, feet - slop, feet + reach):
            w.simulation.one_way.dropping.discard(w.simulation.bodies.rigid_bodies[w.entity].body)
            w.last_place_y = w.y = w.y + top[1] - feet + slop / 2
            w.last_velocity_y = w.vy = 0.0
            look_down(w)


def _stance(w: Walkers) -> tuple[float, float, float]:
    """The x and y of its middle, and the y of its feet."""
    x, waist, feet = stance(w.simulation, w.entity)
    return w.x + x, w.y + waist, w.y + feet


def _margin(w: Walkers) -> float:
    """Pixels beyond which its feet are not just resting in the floor."""
    return float(max(MARGIN, 2 * w.simulation.space.collision_slop))
