"""Positions and the camera between two ticks, for a display that is out of step with them."""

import numpy as np

from tickwork.components import Position
from tickwork.display.camera import Camera, View, pose, take_cut
from tickwork.ecs.pool import Pool, Records


class Interpolation:
    """Remembers where everything was before a tick. It is no part of the game's state."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._before = np.zeros((0, 4))
        self._camera: Camera | None = None
        self._view: View | None = None
        self.blend = 1.0
        """How far from the last tick but one (0) to the last (1) the picture is."""

    def note(self, camera: Camera) -> None:
        """Call before a tick."""
        column, top = self._pool.column(Position), self._pool.top
        self._before = column.bytes[:top].view(np.float64).copy()
        column.fresh[:top] = False
        self._camera, self._view = camera, pose(camera)
        take_cut(camera)

    def positions(self) -> Records:
        """The Position records to draw, by row."""
        column = self._pool.column(Position)
        if self.blend >= 1:
            return column.data
        now = column.bytes[: self._pool.top].view(np.float64).copy()
        known = min(len(now), len(self._before))
        with np.errstate(invalid="ignore"):  # rows that are not in use may hold anything
            back = self._before[:known] - now[:known]
            back[:, 2] = 0  # depth does not blend
            if back[:, 3].any():
                back[:, 3] = (back[:, 3] + 180) % 360 - 180
            back[column.fresh[:known]] = 0
            now[:known] += back * (1 - self.blend)
        return now.reshape(-1).view(Position._dtype)

    def view(self, camera: Camera) -> View:
        """The camera's pose to draw from."""
        now, before = pose(camera), self._view
        if take_cut(camera) and camera is self._camera:
            before = self._view = None
        if self.blend >= 1 or camera is not self._camera or before is None:
            return now
        # The same sum as for positions, so that a followed sprite holds still on screen.
        x, y, zoom = (now[i] + (before[i] - now[i]) * (1 - self.blend) for i in range(3))
        return View(x, y, zoom, now.width, now.height)
