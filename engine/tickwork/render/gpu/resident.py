"""Batches that stay on the GPU between frames: the visible part of each tile map."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from tickwork.kernels.instance import FRAME_MASK
from tickwork.render.batch import Batch, Box
from tickwork.render.camera import View
from tickwork.render.gpu.packing import Window
from tickwork.render.gpu.projection import projection
from tickwork.render.gpu.quads import Drawer, Quads
from tickwork.render.gpu.target import Target


def can_stay(batch: Batch) -> bool:
    """Whether it never changes, and no sprite can come between its parts."""
    return batch.static and isinstance(batch.sort_y, int)


def original(batch: Batch) -> Batch:
    """What to keep for a batch, which may be a moved copy."""
    return batch.source[0] if batch.source else batch


class Resident:
    """One such batch, packed, sorted and uploaded once."""

    def __init__(self, batch: Batch, view: View, quads: Quads) -> None:
        self.quads, self._centre = quads, (view.x, view.y)
        quads.clear()
        quads.add(batch, Window(view.x, view.y))
        quads.finish()
        instances = quads.instances
        self.frames = np.bincount(instances.core[: instances.count, 2] & FRAME_MASK).nonzero()[0]
        self.place: tuple[float, int, int] | None = None
        """The z, sorting y and rank of the whole, if any of it shows."""
        if instances.count:
            self.place = instances.depths.item(0), instances.levels.item(0), quads.ranks().item(0)

    def projection(self, batch: Batch, view: View) -> dict[str, Any]:
        """The uniforms that show it as its batch, or as a moved copy of that."""
        _, x, y = batch.source or (batch, 0, 0)
        return projection(view, (self._centre[0] + x, self._centre[1] + y))

    def drawer(self, batch: Batch, view: View) -> Drawer:
        """What draws it in a view."""
        return partial(self._draw, self.projection(batch, view))

    def _draw(
        self, own: Mapping[str, Any], target: Target, uniforms: Mapping[str, Any], clip: Box | None
    ) -> None:
        self.quads.draw(target, {**uniforms, **own}, clip)
