"""Arrays that shaders index, held in textures, since OpenGL 3.3 and ES 3.0 share nothing larger."""

from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray

from tickwork.core.errors import Refused
from tickwork.kernels.instance import ROW
from tickwork.render.gpu.device import Device


class DataTexture:
    """Entries of four 32-bit words, or as told. A shader reads one with `_fetch(table, i)`."""

    def __init__(self, device: Device, components: int = 4, dtype: str = "u4") -> None:
        self._device, self._components, self._dtype = device, components, dtype
        self._entry = components * np.dtype(dtype).itemsize
        self.texture = self._made(1)

    def write(self, values: NDArray[Any]) -> None:
        """Replace its contents with the bytes of a contiguous array."""
        data = values.reshape(-1).view(np.uint8)
        rows, rest = divmod(len(data) // self._entry, ROW)
        if rows >= self.texture.height:
            if rows >= self._device.largest:
                most = self._device.largest * ROW
                raise Refused(f"this graphics driver cannot draw more than {most:,} things at once")
            self.texture = self._made(min(rows + rows // 2 + 1, self._device.largest))
        split = rows * ROW * self._entry
        if rows:
            self.texture.write(data[:split], (0, 0, ROW, rows))
        if rest:
            self.texture.write(data[split:], (0, rows, rest, 1))

    def _made(self, rows: int) -> Any:
        texture = self._device.context.texture((ROW, rows), self._components, dtype=self._dtype)
        texture.filter = moderngl.NEAREST, moderngl.NEAREST
        return texture
