"""Before the step: those that the game has moved forget the ground that they have left."""

import math

from tickwork.physics.query.ground_probes import ground_under
from tickwork.systems.platformer.walkers import Walkers


def notice_teleports(walkers: Walkers) -> None:
    """Look again at where each moved walker stands."""
    moved = (walkers.x != walkers.last_place_x) | (walkers.y != walkers.last_place_y)
    for w in walkers.each(moved & (walkers.last_substep > 0)):
        ground = w.ground
        if w.on_ground:
            look_down(w)
        # A nudge keeps its coyote time, and a portal its momentum, unless the game sets the speed.
        if math.hypot(w.x - w.last_place_x, w.y - w.last_place_y) > w.reach:
            w.steep = w.on_wall = w.last_wall = 0
            if not w.on_ground:
                w.coyote_left = 0.0
        if (w.vx == 0 or w.vx != w.last_velocity_x) and not (w.on_ground and w.ground == ground):
            w.carried = 0.0


def look_down(w: Walkers) -> None:
    """Find what one walker stands on, just where it is."""
    found = ground_under(w.simulation, w.entity, (w.x, w.y), w.reach, w.upright)
    w.on_ground, w.ground = found is not None, found.ground if found else 0
    w.ground_normal_x, w.ground_normal_y = found.normal if found else (0.0, -1.0)
    x, y = found.point if found else (w.x, w.y)
    w.foot_x, w.foot_y = x - w.x, y - w.y
