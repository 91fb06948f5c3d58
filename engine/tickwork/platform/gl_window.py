"""A window with an OpenGL context, which the GPU back end draws on directly."""

import contextlib
from collections.abc import Iterator

import pygame

from tickwork.core.errors import Refused
from tickwork.platform import sdl
from tickwork.platform.scaling import Size
from tickwork.platform.stderr import muted_stderr
from tickwork.platform.window import Window
from tickwork.render.gpu.screen import Screen, WindowDevice
from tickwork.render.gpu.target import Target

_ATTRIBUTES = {
    pygame.GL_CONTEXT_MAJOR_VERSION: 3,
    pygame.GL_CONTEXT_MINOR_VERSION: 3,
    pygame.GL_CONTEXT_PROFILE_MASK: pygame.GL_CONTEXT_PROFILE_CORE,
    pygame.GL_CONTEXT_FLAGS: pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG,  # which macOS insists on
    pygame.GL_RED_SIZE: 8,
    pygame.GL_GREEN_SIZE: 8,
    pygame.GL_BLUE_SIZE: 8,
    pygame.GL_DEPTH_SIZE: 0,
}


class _Context:
    """SDL's context, in the form that ModernGL takes."""

    def __init__(self, window: int) -> None:
        self._window, self._context = window, sdl.current_context()

    def load_opengl_function(self, name: str) -> int:
        return sdl.gl_function(name.encode()) or 0

    def __enter__(self) -> None:
        if sdl.make_current(self._window, self._context):  # which is free if it is current
            raise Refused(f"the window's OpenGL context is lost: {pygame.get_error()}")

    def __exit__(self, *_: object) -> None:
        """It stays current, since a switch makes the driver finish its work."""

    def release(self) -> None:
        sdl.make_current(self._window, None)


class GlWindow(Window):
    """It opens hidden, so that its `device` can be tried first.

    Whatever is painted in software, such as the inspector, goes on a surface that is uploaded.
    """

    def _create(self, title: str, points: Size, *, high_dpi: bool) -> pygame.Window:
        # `Surface.convert_alpha` refuses to work until some window has had a surface.
        (plain := pygame.Window(size=(1, 1), hidden=True)).get_surface()
        plain.destroy()
        for attribute, value in _ATTRIBUTES.items():
            pygame.display.gl_set_attribute(attribute, value)
        flags = {"opengl": True, "hidden": True, "resizable": True, "allow_high_dpi": high_dpi}
        with muted_stderr():
            native = pygame.Window(title, points, pygame.WINDOWPOS_CENTERED, **flags)
        self._closing.callback(native.destroy)
        self.device = WindowDevice(_Context(sdl.window_from_id(native.id)))
        self._closing.callback(self.device.close)
        self.vsync = sdl.set_swap_interval(1) == 0
        self._screen = Screen(self.device)
        self._surface = pygame.Surface((0, 0), 0, 32)
        self._unread: Target | None = None
        self._drawn = False
        return native

    @property
    def surface(self) -> pygame.Surface:
        """What `present` paints on."""
        if self._surface.size != self.pixels:
            self._surface = pygame.Surface(self.pixels, 0, 32)
        return self._surface

    @property
    def pixels(self) -> Size:
        """The window's width and height."""
        return sdl.drawable_size(sdl.window_from_id(self.native.id))

    def show(self, target: Target) -> None:
        """Present a picture that is on this window's device."""
        if self._underlay is None:
            self._screen.show(target, self.box, self.pixels, pixel_art=self._pixel_art)
            self._drawn, self._laid_out = True, None
        else:
            self._unread = target

    @contextlib.contextmanager
    def drawn_over(self) -> Iterator[pygame.Surface]:
        """The picture is read back only now, so that Update's time is what it is in play."""
        if target := self._unread:
            with self.device:
                self._unread, picture = None, target.read((0, 0, *target.size))
            self.present(picture, None)
        with super().drawn_over() as screen:
            yield screen

    def finish(self) -> None:
        """Swap the buffers, which is where vsync waits."""
        if self._drawn:
            with self.device:
                self.native.flip()
        self._drawn = False

    def _update(self, rects: list[pygame.Rect] | None) -> None:
        self._screen.show_surface(self.surface)
        self._drawn = True
