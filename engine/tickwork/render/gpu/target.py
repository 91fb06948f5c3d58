"""Render targets. Their first row is the picture's top, so `gl_FragCoord` counts as pygame does."""

import numpy as np
import pygame

from tickwork.core.errors import Refused
from tickwork.render.batch import Box
from tickwork.render.gpu.device import Device, rectangle


class Target:
    """A texture that can be drawn on: 8 bits a channel, or with `dtype="f2"` half floats."""

    def __init__(self, device: Device, size: tuple[int, int], dtype: str = "f1") -> None:
        if max(size) > device.largest:  # OpenGL would say nothing
            raise Refused(
                f"a picture of {size[0]}x{size[1]} is too large for this graphics driver, whose "
                f"limit is {device.largest} pixels a side"
            )
        self.size = size
        self.texture = device.context.texture(size, 4, dtype=dtype)
        self.texture.repeat_x = self.texture.repeat_y = False
        self.framebuffer = device.context.framebuffer(self.texture)

    def clear(self, red: float, green: float, blue: float, *, clip: Box | None = None) -> None:
        """Fill all of it, or a clip. Levels are from 0 to 1."""
        self.framebuffer.scissor = rectangle(clip, self.size)
        self.framebuffer.clear(red, green, blue, 1.0)

    def read(self, area: tuple[int, int, int, int]) -> pygame.Surface:
        """An opaque copy of a (left, top, width, height)."""
        surface = pygame.Surface(area[2:], 0, 32)
        # Read the other way round, RGBA less its last byte is the surface's word. A blit is slow.
        rgba = np.frombuffer(self.framebuffer.read(area, 4), ">u4").reshape(area[3], area[2])
        np.right_shift(rgba, 8, out=pygame.surfarray.pixels2d(surface).view(np.uint32).T)
        return surface

    def write(self, surface: pygame.Surface, at: tuple[int, int]) -> None:
        """Replace some pixels with those of a surface like `read`'s."""
        words = pygame.surfarray.pixels2d(surface).view(np.uint32).T
        rgba = (words << 8 | 255).astype(">u4", "C")
        self.texture.write(rgba.view(np.uint8), (*at, *surface.size))

    def swap(self, other: "Target") -> None:
        """Exchange pictures with a target of the same size."""
        self.texture, other.texture = other.texture, self.texture
        self.framebuffer, other.framebuffer = other.framebuffer, self.framebuffer
