"""Whether a driver is fit to draw a game: is it hardware, is it new enough, and is it right?"""

import moderngl
import numpy as np
import pygame

from tickwork.components import Position, Sprite
from tickwork.content.asset_store import AssetStore
from tickwork.content.frame_table import FrameTable
from tickwork.content.sheet import blank
from tickwork.core.arrays import repeated
from tickwork.core.errors import TickworkError
from tickwork.kernels import Kernels
from tickwork.kernels.instance import PAGE
from tickwork.render.backend import Frame, Pass, Setup
from tickwork.render.batch import Batch
from tickwork.render.camera import View
from tickwork.render.commands import Rectangle
from tickwork.render.gpu.backend import GpuBackend
from tickwork.render.gpu.device import Device

_SOFTWARE = (
    *("llvmpipe", "softpipe", "swrast", "swiftshader", "lavapipe"),
    *("software", "gdi generic", "basic render"),
)
"""Words in the names of drivers that draw on the processor, far slower than our own blitters."""
_RED, _GREEN, _BLUE, _WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
_EXPECTED = [[_GREEN, _RED, _BLUE], [_BLUE, (128, 0, 127), _WHITE]]
"""By row: an image turned half round; the background, the image at half alpha, and a rectangle."""


def is_software(device: Device) -> bool:
    """Whether its driver draws on the processor."""
    return any(word in device.name.lower() for word in _SOFTWARE)


def why_unusable(device: Device, *, allow_software: bool = False) -> str | None:
    """Why not to draw on a device, in a few words, or None."""
    if not allow_software and is_software(device):
        return f"the OpenGL driver, {device.name}, is not hardware"
    if device.context.version_code < 330 or device.largest < PAGE:
        return f"the OpenGL driver, {device.name}, is too old"
    try:
        picture = _test_card(device)
    except (moderngl.Error, TickworkError) as error:
        return f"the OpenGL driver, {device.name}, failed: {' '.join(str(error).split())[:200]}"
    if np.abs(pygame.surfarray.array3d(picture).swapaxes(0, 1) - np.array(_EXPECTED)).max() > 3:
        return f"the OpenGL driver, {device.name}, draws wrong pixels"
    return None


def _test_card(device: Device) -> pygame.Surface:
    frame_table, image = FrameTable(AssetStore(None)), blank((2, 1))
    image.fill(_RED)
    image.set_at((1, 0), _GREEN)
    positions = np.array([(1, 0, 0, 180), (2, 1, 0, 0)], Position._dtype)
    sprites = repeated(Sprite(""), 2)
    sprites["image"], sprites["frame"], sprites["alpha"] = 0, frame_table.enter(image), (1, 0.5)
    batch = Batch(positions, sprites, np.arange(2), np.arange(2), numbered=True)
    backend = GpuBackend(Setup(frame_table, Kernels(), (3, 2), True, False), device)
    try:
        backend.prepare(Frame((3, 2), _BLUE, [Pass(View(1.5, 1, 1, 3, 2), batches=[batch])], 0))
        backend.draw()
        backend.paint(Rectangle(pygame.Rect(2, 1, 1, 1), (*_WHITE, 255), 0, 0))
        return backend.read()
    finally:
        backend.close()
