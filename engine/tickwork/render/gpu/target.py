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
        pixels = self.framebuffer.read(area, 4)
        surface.blit(pygame.image.frombuffer(pixels, area[2:], "RGBX"))
        return surface

    def write(self, surface: pygame.Surface, at: tuple[int, int]) -> None:
        """Replace some pixels with an opaque surface's."""
        pixels = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), "<u4") | np.uint32(255 << 24)
        self.texture.write(pixels, (*at, *surface.size))

    def swap(self, other: "Target") -> None:
        """Exchange pictures with a target of the same size."""
        self.texture, other.texture = other.texture, self.texture
        self.framebuffer, other.framebuffer = other.framebuffer, self.framebuffer
