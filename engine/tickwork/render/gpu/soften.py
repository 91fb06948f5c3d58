"""The small, blurred copies of a room's picture that blur and bloom are made from."""

from typing import Any

from tickwork.render.effects import bloom
from tickwork.render.effects.room_filters import BLUR_CELL, reduced
from tickwork.render.gpu.device import REPLACE, Device, Shader
from tickwork.render.gpu.target import Target

REDUCE = Shader("screen.vert", "reduce.frag")
SPREAD = Shader("screen.vert", "spread.frag")
_Area = tuple[int, int, int, int]
_MOST_TARGETS = 64
"""A window that is being resized wants new sizes in every frame."""


class Softener:
    """Keeps the targets that they are drawn on."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._targets: dict[tuple[tuple[int, int], int, Shader], Target] = {}

    def uniforms(self, name: str, picture: Target, area: _Area, density: float) -> dict[str, Any]:
        """Draw whatever a built-in effect reads besides the picture."""
        if len(self._targets) > _MOST_TARGETS:
            self._targets.clear()
        if name == "blur":
            soft = self._reduce(picture, area, reduced(area[2:], BLUR_CELL * density), 0)
            for level in range(2):
                soft = self._spread(soft, None, 1 / 3, level)
            return {"_soft": soft.texture}
        if name == "bloom":
            size = reduced(area[2:], bloom.CELL * density)
            soft = self._levels(self._reduce(picture, area, size, 0, bright=True), 1)
            return {"_soft": soft.texture, "_gain": bloom.GAIN / bloom.LEVELS}
        return {}

    def _levels(self, finer: Target, level: int) -> Target:
        coarser = None
        if level < bloom.LEVELS:
            width, height = size = reduced(finer.size, 2)
            half = self._reduce(finer, (0, 0, 2 * width, 2 * height), size, level)
            coarser = self._levels(half, level + 1)
        return self._spread(finer, coarser, 1 / 4, level)

    def _reduce(
        self, source: Target, area: _Area, size: tuple[int, int], level: int, bright: bool = False
    ) -> Target:
        given = {"_picture": source.texture, "_area": area, "_bright": bright}
        return self._draw(REDUCE, size, level, given)

    def _spread(self, source: Target, coarser: Target | None, side: float, level: int) -> Target:
        given = {"_picture": source.texture, "_coarser": (coarser or source).texture}
        given |= {"_share": float(coarser is not None), "_side": side}
        return self._draw(SPREAD, source.size, level, given)

    def _draw(
        self, shader: Shader, size: tuple[int, int], level: int, given: dict[str, Any]
    ) -> Target:
        if (key := (size, level, shader)) not in self._targets:
            self._targets[key] = Target(self._device, size, "f2")
        self._device.draw(shader, self._targets[key].framebuffer, given, blend=REPLACE)
        return self._targets[key]
