"""Where the last frame's instances were on screen, for the inspector."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pygame

from tickwork.content.frame_table import FrameTable
from tickwork.content.primitive import Primitive
from tickwork.kernels.instance import (
    ANCHORED,
    CELL,
    CLIPPED,
    FLIP_X,
    FLIP_Y,
    FRAME_MASK,
    LINE,
    SHAPED,
)
from tickwork.render.backend import Pass
from tickwork.render.batch import Box
from tickwork.render.gpu.quads import Quads

_FAINT = 16
"""The least alpha that counts as something to point at."""


class Placed:
    """Some quads as `quad.vert` places them, front first. Points are complex numbers."""

    def __init__(
        self, quads: Quads, view: Mapping[str, Any], clip: Box, frame_table: FrameTable, of: Pass
    ) -> None:
        instances, items = quads.instances, np.zeros(quads.instances.count, np.bool_)
        for at, owner, _ in quads.parts:
            items[at] = isinstance(owner, int)
        order = quads.order[::-1]
        order = order[~items[order]]
        core, extra = instances.core[order], instances.extra[order]
        flags = core[:, 2:3]
        shape = np.where(flags & SHAPED, instances.shape[order].view(np.float32), (1, 1, 0, 0))
        anchor = np.where(flags & ANCHORED, extra.view(np.float32)[:, :2], 0.5)
        self._frame_table, self._frames = frame_table, core[:, 2] & FRAME_MASK
        cells = self._cells = self._frames == LINE
        self._frames[cells], shape[cells] = 0, (1, 1, view["_turn"], 0)
        size = np.column_stack([frame_table.width[self._frames], frame_table.height[self._frames]])
        self._size = size * shape[:, :2] * np.where(flags & (FLIP_X, FLIP_Y), -1, 1) * view["_zoom"]
        self._way = np.exp(1j * np.radians(shape[:, 2] - view["_turn"]))
        at = core.view(np.float32)[:, :2] @ np.reshape(view["_view"], (2, 2)) + view["_origin"]
        self._centre = at @ (1, 1j) + ((0.5 - anchor) * self._size) @ (1, 1j) * self._way
        self._centre[cells], self._size[cells] = core.view(np.float32)[cells, :2] @ (1, 1j), CELL
        (w, h), cos, sin = np.abs(self._size.T) / 2, np.abs(self._way.real), np.abs(self._way.imag)
        x, y, w, h = self._centre.real, self._centre.imag, w * cos + h * sin, w * sin + h * cos
        own = np.where(flags & CLIPPED, extra.view(np.uint16)[:, 4:], clip)
        low = np.maximum(np.maximum(np.column_stack([x - w, y - h]), own[:, :2]), clip[:2])
        high = np.minimum(np.minimum(np.column_stack([x + w, y + h]), own[:, 2:]), clip[2:])
        self._low, self._high = np.floor(low + 0.5).astype(int), np.floor(high + 0.5).astype(int)
        self._shown = (self._low < self._high).all(axis=1)
        self._entities = of.entities(quads.ranks()[order])
        self.depths, self.levels = instances.depths[order], instances.levels[order]

    def overlapping(self, probe: pygame.Rect) -> Iterator[tuple[int, int]]:
        """The index and entity of each whose box meets a rectangle."""
        meets = (self._low < probe.bottomright) & (self._high > probe.topleft)
        at = (self._shown & meets.all(axis=1)).nonzero()[0]
        return zip(at.tolist(), self._entities[at].tolist(), strict=True)

    def paints(self, i: int, probe: pygame.Rect) -> bool:
        """Whether one has pixels in a rectangle."""
        picture, part = self._frame_table.pictures[self._frames[i]], probe.clip(self._box([i]))
        if picture is None or self._cells[i]:
            return False
        x, y = np.mgrid[part.left : part.right, part.top : part.bottom].reshape(2, -1) + 0.5
        local = (x + 1j * y - self._centre[i]) / self._way[i]
        uv = np.column_stack([local.real, local.imag]) / self._size[i] + 0.5
        uv = uv[((uv >= 0) & (uv < 1)).all(axis=1)]
        if isinstance(picture, Primitive):
            return any(picture.covers(u, v) for u, v in uv.tolist())
        pixels = (uv * picture.size).astype(int).tolist()
        return any(picture.get_at(pixel).a >= _FAINT for pixel in pixels)

    def box_of(self, entity: int) -> pygame.Rect | None:
        """The box round an entity's."""
        at = (self._shown & (self._entities == entity)).nonzero()[0].tolist()
        return self._box(at) if at else None

    def _box(self, at: list[int]) -> pygame.Rect:
        low, high = self._low[at].min(axis=0), self._high[at].max(axis=0)
        return pygame.Rect(low.tolist(), (high - low).tolist())
