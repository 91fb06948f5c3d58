"""Before the step: those that the game has moved forget the ground that they have left."""

import numpy as np

from tickwork.physics.query.ground_probes import ground_under
from tickwork.systems.platformer.walkers import Walkers


def notice_teleports(walkers: Walkers) -> None:
    """Look again at where each moved walker stands."""
    own = walkers.own
    moved = (walkers.place != own["last_place"]).any(axis=1) & (own["last_substep"] > 0)
    if not moved.any():
        return
    reach, upright = walkers.census.field("reach", walkers.ids), walkers.upright()
    ground, stood = own["ground"].copy(), own["on_ground"].copy()
    for i in (moved & stood).nonzero()[0].tolist():
        entity, place = int(walkers.ids[i]), tuple(walkers.place[i].tolist())
        found = ground_under(walkers.simulation, entity, place, reach[i], upright[i])
        own["on_ground"][i] = found is not None
        own["ground"][i] = found.ground if found else 0
        own["ground_normal"][i] = found.normal if found else (0, -1)
        own["foot"][i] = np.subtract(found.point, place) if found else 0
    # A nudge keeps its coyote time, and a portal its momentum, unless the game sets the speed.
    far = np.hypot(*(walkers.place - own["last_place"]).T) > reach
    own["coyote_left"][moved & far & ~own["on_ground"]] = 0
    own["steep"][moved & far] = own["on_wall"][moved & far] = 0
    vx = walkers.velocity[:, 0]
    reset = moved & ((vx == 0) | (vx != own["last_velocity"][:, 0]))
    own["carried"][reset & ~(own["on_ground"] & (own["ground"] == ground))] = 0
