"""Combining a pass's lights, and multiplying the picture by them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.core.sparse import Cells
from tickwork.render.backend import Lights
from tickwork.render.batch import Box
from tickwork.render.camera import View
from tickwork.render.gpu.data_texture import DataTexture
from tickwork.render.gpu.device import MULTIPLY, Device, Shader
from tickwork.render.gpu.projection import projection, window_of
from tickwork.render.gpu.target import Target
from tickwork.render.walls import Wall

LIGHT, LIT = Shader("light.vert", "light.frag"), Shader("screen.vert", "lit.frag")
_FINEST = 800
"""Pixels on the map's shorter side. Light is smooth, and each pixel of it looks for walls."""


class LightMap:
    """All the lights are one draw call, and their walls stay on the GPU until they change."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._map: Target | None = None
        self._lights, self._walls = DataTexture(device), DataTexture(device)
        self._cells = DataTexture(device, 1, "u1")
        self._grids: list[Cells] = []

    def shine(self, target: Target, lights: Lights, view: View, clip: Box | None) -> None:
        """Light the picture."""
        coarse = -(-min(target.size) // _FINEST)
        size = -(-target.size[0] // coarse), -(-target.size[1] // coarse)
        if self._map is None or self._map.size != size:
            self._map = Target(self._device, size, "f2")
        self._map.clear(1, 1, 1)
        if len(shown := _in_view(lights, view)):
            self._lights.write(_entries(lights, shown, view))
            reach = lights.centres[:, shown], lights.radius[shown]
            walls = [part for wall in lights.walls for part in wall.dense_parts(*reach)]
            uniforms = {
                **projection(view),
                **self._blocking(walls, view),
                "_target": target.size,  # the map is the same picture, with fewer pixels
                "_lights": self._lights.texture,
            }
            darkness = self._map.framebuffer
            self._device.draw(LIGHT, darkness, uniforms, blend=MULTIPLY, quads=len(shown))
        walled = bool(lights.walls)
        ambient = tuple(level / 255 for level in lights.ambient)
        uniforms = {"_darkness": self._map.texture, "_ambient": ambient, "_soften": walled}
        self._device.draw(LIT, target.framebuffer, uniforms, blend=MULTIPLY, clip=clip)

    def _blocking(self, walls: Sequence[Wall], view: View) -> dict[str, Any]:
        grids = [wall.solid for wall in walls]
        if grids and list(map(id, grids)) != list(map(id, self._grids)):
            self._cells.write(np.concatenate([grid.reshape(-1) for grid in grids]))
        self._grids = grids
        entries, start = np.zeros((len(walls), 12), np.uint32), 0
        for entry, (solid, tiling) in zip(entries, walls, strict=True):
            steps = *tiling.step_to_cells(1, 0), *tiling.step_to_cells(0, 1)
            entry.view(np.float32)[:7] = *steps, *tiling.to_cells(view.x, view.y), tiling.side
            entry[8:11] = solid.shape[1], solid.shape[0], start
            start += solid.size
        self._walls.write(entries)
        tables = {"_walls": self._walls.texture, "_cells": self._cells.texture}
        return {**tables, "_wall_count": len(walls)}


def _in_view(lights: Lights, view: View) -> NDArray[np.intp]:
    """The indices of the lights that reach the view."""
    centres, radius = lights.centres - [[view.x], [view.y]], lights.radius
    _, _, reach_x, reach_y = window_of(view)
    near = (np.abs(centres[0]) < reach_x + radius) & (np.abs(centres[1]) < reach_y + radius)
    shown: NDArray[np.intp] = (near & (radius > 0)).nonzero()[0]
    return shown


def _entries(lights: Lights, shown: NDArray[np.intp], view: View) -> NDArray[np.float32]:
    """Some of the lights, as `light.vert` reads them."""
    entries = np.zeros((len(shown), 8), np.float32)
    entries[:, :2], entries[:, 2] = lights.centres.T[shown] - [view.x, view.y], lights.radius[shown]
    entries[:, 3], entries[:, 4:7] = lights.power[shown], lights.colour[shown] / 255
    return entries
