"""Positions and the camera between two ticks, for a display that is out of step with them."""

from collections.abc import Callable, Iterable

import numpy as np

from tickwork.components import Position
from tickwork.components.attachments.hierarchy import POSE, hierarchy
from tickwork.core.arrays import Floats
from tickwork.ecs.pool import Pool, Records
from tickwork.ecs.table import Table
from tickwork.render.camera import Camera, View, pose, shaken, take_cut

_CHUNK = 8192
"""Rows blended at a time: few enough to stay in the processor's cache between passes."""


class Interpolation:
    """Remembers where everything was before a tick. It is no part of the game's state."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._before = np.zeros((0, 4))
        self._between = np.zeros((0, 4))
        self._camera: Camera | None = None
        self._view: View | None = None
        self.tables: Callable[[], Iterable[Table]] = tuple
        """The rooms that are shown."""
        self.blend = 1.0
        """How far from the last tick but one (0) to the last (1) the picture is."""

    def note(self, camera: Camera) -> None:
        """Call before a tick."""
        column, top = self._pool.column(Position), self._pool.top
        if len(self._before) != top:
            self._before = np.empty((top, 4))
        self._before[...] = self._now()
        column.fresh[:top] = False
        self._camera, self._view = camera, pose(camera)
        take_cut(camera)

    def positions(self) -> Records:
        """The Position records to draw, by row."""
        now = self._now()
        if self.blend >= 1:
            return now.reshape(-1).view(Position._dtype)
        jumped = self._pool.column(Position).fresh[: len(now)].copy()
        for table in self.tables():
            hierarchy(table).pass_down(jumped)
        if len(self._between) != len(now):
            self._between = np.empty_like(now)
        known = min(len(now), len(self._before))
        with np.errstate(invalid="ignore", over="ignore"):  # unused rows may hold anything
            for start in range(0, known, _CHUNK):
                rows = slice(start, min(start + _CHUNK, known))
                back = np.subtract(self._before[rows], now[rows], out=self._between[rows])
                back[:, 2] = 0  # depth does not blend
                if np.count_nonzero(back[:, 3] != 0):
                    back[:, 3] -= 360 * np.floor((back[:, 3] + 180) / 360)  # the short way round
                if np.count_nonzero(fresh := jumped[rows]):
                    back[fresh] = 0
                back *= 1 - self.blend
                back += now[rows]
        self._between[known:] = now[known:]
        return self._between.reshape(-1).view(Position._dtype)

    def _now(self) -> Floats:
        """The Position column, or if any child has yet to catch up, a copy in which it has."""
        now = column = self._pool.column(Position).floats[: self._pool.top]
        for table in self.tables():
            rows, poses = hierarchy(table).behind()
            if len(rows):
                now = now.copy() if now is column else now
                now[rows[:, None], POSE] = poses
        return now

    def view(self, camera: Camera) -> View:
        """The camera's pose to draw from."""
        now, before = pose(camera), self._view
        if take_cut(camera) and camera is self._camera:
            before = self._view = None
        if self.blend >= 1 or camera is not self._camera or before is None:
            return shaken(camera, now)
        # The same sum as for positions, so that a followed sprite holds still on screen.
        x, y, zoom = (now[i] + (before[i] - now[i]) * (1 - self.blend) for i in range(3))
        return shaken(camera, View(x, y, zoom, now.width, now.height))
