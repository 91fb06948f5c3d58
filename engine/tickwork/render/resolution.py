"""How finely text and widgets are rendered while their size on the screen is changing."""

from collections.abc import Hashable
from functools import cached_property

import numpy as np

from tickwork.core.arrays import Floats, reserved
from tickwork.ecs.pool import Rows

_SETTLE = 8
"""Frames. A fast display may show a tick several times."""
_STEPS = 2
"""To each doubling."""


class Resolution:
    """A scale that holds still is kept exactly, and one that is changing is rounded up to a step.

    So a zoom, or a card that swells, has its pictures made a few times and shrunk a little.
    """

    def __init__(self, capacity: int) -> None:
        self.frame = _SETTLE
        self.exact = False
        """Whether the frame is a screenshot, which must not depend on those before it."""
        self._capacity = capacity
        self._views: dict[Hashable, tuple[float, int]] = {}

    @cached_property
    def _rows(self) -> Floats:
        """For each, its last scale and the frame in which that changed."""
        return reserved((self._capacity, 2), np.float64)

    def of_view(self, view: Hashable, scale: float) -> float:
        """For the framebuffer's pixels to one of a view's."""
        if self.exact:
            return scale
        last, since = self._views.get(view, (None, 0))
        if last != scale:
            if len(self._views) > 256:
                self._views.clear()
            _, since = self._views[view] = scale, self.frame if last else 0
        return float(_stepped(scale)) if self.frame - since < _SETTLE else scale

    def of_rows(self, rows: Rows, scales: Floats) -> Floats:
        """For the factors that groups put on some entities."""
        scales = np.maximum(scales, 1e-3)
        if self.exact:
            return scales
        last, since = self._rows.take(rows, axis=0).T
        if np.count_nonzero(changed := last != scales):
            since[changed & (last > 0)] = self.frame
            self._rows[rows] = np.column_stack([scales, since])
        if np.count_nonzero(moving := since > self.frame - _SETTLE):
            return np.where(moving, _stepped(scales), scales)
        return scales


def _stepped(scale: Floats | float) -> Floats:
    steps: Floats = np.exp2(np.ceil(np.log2(scale) * _STEPS - 1e-9) / _STEPS)
    return steps
