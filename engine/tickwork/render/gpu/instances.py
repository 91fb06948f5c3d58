"""Growing arrays of instances, laid out as kernels/instance.py says, and their copy on the GPU."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.core.arrays import Floats, Ints, grown
from tickwork.kernels.instance import ANCHORED, CLIPPED, MULTIPLIES, SHAPED
from tickwork.render.gpu.data_texture import DataTexture
from tickwork.render.gpu.device import Device

Words = NDArray[np.uint32]
_ARRAYS = "core", "shape", "extra", "depths", "levels", "picked"


class Instances:
    """Quads in the order they were added. The GPU is given the order of painting apart."""

    def __init__(self, device: Device) -> None:
        self.core: Words = np.zeros((0, 4), np.uint32)
        self.shape: Words = np.zeros((0, 4), np.uint32)
        self.extra: Words = np.zeros((0, 4), np.uint32)
        self.depths: Floats = np.zeros(0)
        """Each one's z."""
        self.levels: Ints = np.zeros(0, np.int32)
        """Each one's sorting y."""
        self.picked: Ints = np.zeros(0, np.int32)
        """Each one's row in its batch."""
        self._tables = (
            DataTexture(device),
            DataTexture(device),
            DataTexture(device),
            DataTexture(device, 1),
        )
        self._line_tables = DataTexture(device), DataTexture(device, 1)
        self.clear()

    def clear(self) -> None:
        """Start again."""
        self.count = self._shapes = self._extras = 0
        self._segments: list[NDArray[np.float32]] = []
        self._members: list[Words] = []
        self.multiplies = False
        """Whether any has that flag."""

    def room(self, count: int) -> list[NDArray[Any]]:
        """The space for `count` more in each array. Say with `added` how much was filled."""
        if (end := self.count + count) > len(self.core):
            for name in _ARRAYS:
                setattr(self, name, grown(getattr(self, name), end))
        return [getattr(self, name)[self.count : end] for name in _ARRAYS]

    def added(self, count: int, flags: int) -> slice:
        """Take in what was written to `room`, given every flag that it has. Returns its place."""
        self.count += count
        self.multiplies |= bool(flags & MULTIPLIES)
        if flags & SHAPED:
            self._shapes = self.count
        if flags & (ANCHORED | CLIPPED):
            self._extras = self.count
        return slice(self.count - count, self.count)

    def add_segments(self, segments: NDArray[np.float32], members: NDArray[Any]) -> int:
        """Take in segments of lines, and cells' lists of them. Returns where the lists start."""
        first = sum(map(len, self._members))
        self._members.append((members + sum(map(len, self._segments))).astype(np.uint32))
        self._segments.append(segments)
        return first

    def upload(self, order: Words | None) -> None:
        """Copy to the GPU as much of each array as will be read."""
        arrays = self.core[: self.count], self.shape[: self._shapes], self.extra[: self._extras]
        for table, values in zip(self._tables, (*arrays, order), strict=True):
            if values is not None and len(values):
                table.write(values)
        if self._segments:
            segments, members = self._line_tables
            segments.write(np.concatenate(self._segments))
            members.write(np.concatenate(self._members))

    @property
    def uniforms(self) -> dict[str, Any]:
        """What the quads' shaders read."""
        names = "_cores", "_shapes", "_extras", "_order", "_segments", "_members"
        tables = *self._tables, *self._line_tables
        return {name: table.texture for name, table in zip(names, tables, strict=True)}
