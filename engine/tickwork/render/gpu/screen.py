"""A window's OpenGL context, and putting a finished picture on its framebuffer."""

from typing import Any

import moderngl
import pygame

from tickwork.render.gpu.device import REPLACE, Device, Shader
from tickwork.render.gpu.target import Target

PRESENT = Shader("screen.vert", "present.frag")


class WindowDevice(Device):
    """The device of a context that has been made already, and is current."""

    def __init__(self, loader: Any) -> None:
        moderngl.init_context(loader)
        super().__init__(moderngl.get_context())
        Device.held = self, loader.release

    def close(self) -> None:
        """Its context is about to be destroyed, with all that was made in it."""
        self.release_window_context()
        Device.held = None


class _Framebuffer:
    """A window's, which ModernGL believes to be of its first size for ever."""

    def __init__(self, screen: moderngl.Framebuffer, size: tuple[int, int]) -> None:
        self._screen, self.size, self.scissor = screen, size, (0, 0, *size)

    def use(self) -> None:
        self._screen.viewport = self._screen.scissor = self.scissor
        self._screen.use()


class Screen:
    """Draws a window's back buffer."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._uploaded: Target | None = None

    def show(
        self, picture: Target, box: pygame.Rect, pixels: tuple[int, int], *, pixel_art: bool
    ) -> None:
        """Stretch a picture over a box of a window of some size."""
        nearest = pixel_art and box.w >= picture.size[0]
        uniforms = {"_picture": picture.texture, "_box": tuple(box), "_nearest": nearest}
        with self._device as device:
            framebuffer: Any = _Framebuffer(device.context.screen, pixels)
            device.draw(PRESENT, framebuffer, uniforms, blend=REPLACE)

    def show_surface(self, surface: pygame.Surface) -> None:
        """Fill the window with a surface of its size."""
        with self._device:
            if self._uploaded is None or self._uploaded.size != surface.size:
                self._uploaded = Target(self._device, surface.size)
            self._uploaded.write(surface, (0, 0))
            self.show(self._uploaded, surface.get_rect(), surface.size, pixel_art=True)
