"""Positions and views between two ticks, for a display that is out of step with them."""

from collections.abc import Callable, Iterable

import numpy as np

from tickwork.components import Attached, Position
from tickwork.components.attachments.hierarchy import POSE, hierarchy
from tickwork.components.graphics.viewpoint import Pose, Viewpoint, pose, shaken, take_cut
from tickwork.components.graphics.viewport import viewports
from tickwork.core.arrays import Floats
from tickwork.ecs.pool import Pool, Records
from tickwork.ecs.table import Table

_CHUNK = 8192
"""Rows blended at a time: few enough to stay in the processor's cache between passes."""


class Interpolation:
    """Remembers where everything was before a tick. It is no part of the game's state."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._before = np.zeros((0, 4))
        self._between = np.zeros((0, 4))
        self._poses: dict[int, tuple[Viewpoint, Pose]] = {}
        """By `id`, which holding each view keeps from being used again."""
        self.tables: Callable[[], Iterable[Table]] = tuple
        """The rooms that are shown."""
        self.blend = 1.0
        """How far from the last tick but one (0) to the last (1) the picture is."""

    def note(self, camera: Viewpoint) -> None:
        """Call before a tick."""
        column, top = self._pool.column(Position), self._pool.top
        if len(self._before) != top:
            self._before = np.empty((top, 4))
        self._before[...] = _floats(self._now())
        column.fresh[:top] = False
        views = [camera, *(each for table in self.tables() for each in viewports(table).values())]
        self._poses = {id(view): (view, pose(view)) for view in views}
        for view in views:
            take_cut(view)

    def positions(self) -> Records:
        """The Position records to draw, by row."""
        records = self._now()
        if self.blend >= 1:
            return records
        now = _floats(records)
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

    def _now(self) -> Records:
        """The Position column, or if any child has yet to catch up, a copy in which it has."""
        now = column = self._pool.column(Position).data[: self._pool.top]
        for table in self.tables() if Attached in self._pool.columns else ():
            rows, poses = hierarchy(table).behind()
            if len(rows):
                now = _floats(now).copy().reshape(-1).view(now.dtype) if now is column else now
                _floats(now)[rows[:, None], POSE] = poses
        return now

    def pose(self, view: Viewpoint) -> Pose:
        """The pose to draw a view from."""
        now = pose(view)
        if take_cut(view):
            self._poses.pop(id(view), None)
        if self.blend >= 1 or id(view) not in self._poses:
            return shaken(view, now)
        before, back = self._poses[id(view)][1], 1 - self.blend
        if view._frame() != now.rect and not view._following:  # a moving clip only uncovers
            before = before.centred_on(now.rect)
        # The same sum as for positions, so that a followed sprite holds still on screen.
        x, y, zoom = (a + (b - a) * back for a, b in zip(now[:3], before[:3], strict=True))
        angle = now.angle + ((before.angle - now.angle + 180) % 360 - 180) * back
        return shaken(view, Pose(x, y, zoom, angle, now.rect))


def _floats(positions: Records) -> Floats:
    return positions.view(np.float64).reshape(-1, 4)
