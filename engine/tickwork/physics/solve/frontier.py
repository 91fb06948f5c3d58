"""Building the ground ahead of the bodies."""

import numpy as np

from tickwork.core.arrays import Floats, any_of
from tickwork.physics.solve.batch import VX, VY, X, Y
from tickwork.physics.solve.bodies import Bodies
from tickwork.physics.static.ground import Ground

_MARGIN = 32.0
"""Pixels."""
_LEEWAY = 24.0
"""Pixels that a body may move, and as many that its speed may add, before it is looked at again."""


class Frontier:
    """Looks for unbuilt ground near the bodies only when one may have come near some."""

    def __init__(self, ground: Ground, bodies: Bodies) -> None:
        self._ground, self._bodies = ground, bodies
        self._known: tuple[object, ...] = ()
        self._middle: Floats = np.zeros((0, 6))
        self._leeway: Floats = self._middle

    def advance(self, dt: float) -> None:
        """Build the ground that any body could reach in a step of `dt` seconds."""
        ground, state = self._ground, self._bodies.state
        if not ground.unfinished:
            return
        known, motion = (self._bodies.plan, ground.version, dt), state["motion"]
        if known == self._known and not any_of(abs(motion - self._middle) > self._leeway):
            return
        place, speed = motion[:, X : Y + 1], np.maximum(abs(motion[:, VX]), abs(motion[:, VY]))
        # Twice over and both ways, since it may be struck or bounce.
        reach = (state["reach"] + 2 * dt * speed + _MARGIN)[:, None]
        close = ground.unbuilt_under(_boxes(place, reach + 2 * _LEEWAY + 1)) & ~state["static"]
        leeway = np.inf, _LEEWAY, _LEEWAY, _LEEWAY / (2 * dt), _LEEWAY / (2 * dt), np.inf
        self._known, self._middle, self._leeway = known, motion.copy(), np.array(leeway)
        if any_of(close):
            ground.cover(_boxes(place[close], reach[close]))
            self._leeway = np.where(close[:, None], 0, self._leeway)


def _boxes(places: Floats, reaches: Floats) -> Floats:
    return np.concatenate([places - reaches, places + reaches], axis=1)
