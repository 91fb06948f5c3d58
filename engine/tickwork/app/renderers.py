"""Choosing a back end, with a window and without. Each is imported when it is first used."""

import os
import sys
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from tickwork import kernels
from tickwork.core import checks
from tickwork.core.errors import Refused
from tickwork.kernels import Kernels
from tickwork.plugin.options import Options
from tickwork.render.backend import Backend, Setup
from tickwork.render.renderer import Renderer

if TYPE_CHECKING:
    from tickwork.platform.window import Window
    from tickwork.render.gpu.device import Device

NAMES = "auto", "gpu", "compiled", "sdl"
VARIABLE = "TICKWORK_RENDERER"


def software(setup: Setup) -> Backend:
    """The software back end, with the compiled blitter if the loops are loaded."""
    from tickwork.render.software.backend import SoftwareBackend

    return SoftwareBackend(setup)


def _sdl(setup: Setup) -> Backend:
    return software(setup._replace(kernels=Kernels()))


def _gpu(setup: Setup, device: "Device | None" = None) -> Backend:
    from tickwork.render.gpu.backend import GpuBackend

    return GpuBackend(setup, device)


def _gpu_if_any(setup: Setup) -> Backend:
    return software(setup) if headless_problem() else _gpu(setup)


def headless_problem() -> Refused | None:
    """Why the GPU cannot be used without a window, if it cannot."""
    from tickwork.render.gpu.device import headless

    try:
        headless()
    except Refused as error:
        return error
    return None


class RendererChoice:
    """A resource: which renderer was asked for, and which one that comes to."""

    def __init__(self, renderer: Renderer, loops: Kernels, options: Options) -> None:
        self._renderer, self._kernels, self._options = renderer, loops, options
        self._asked: str | None = None
        self._on_window: partial[Backend] | None = None
        """While an OpenGL window is open, what makes a back end on its device."""
        self._had_gpu = False

    @property
    def name(self) -> str:
        """The one that draws the next picture."""
        make = self._renderer.make_backend
        if make in (_gpu, self._on_window) or (make is _gpu_if_any and not headless_problem()):
            return "gpu"
        return "compiled" if make is not _sdl and self._kernels.usable else "sdl"

    def choose(self, name: str, what: str = "the renderer") -> None:
        """Draw with this one from the next frame."""
        checks.choice(what, name, NAMES)
        if name == "compiled" and not kernels.available():
            off = os.environ.get(kernels.SWITCH) == "0"
            cure = f"unset {kernels.SWITCH}" if off else "install the `fast` extra"
            raise Refused(f"the compiled renderer needs Numba: {cure}")
        if name == "gpu" and not self._on_window and (problem := headless_problem()):
            from tickwork.platform.video import display_available

            if self._renderer.window or not display_available():  # a new window may still have it
                raise problem
        self._asked, self._kernels.required = name, name == "compiled"
        self._apply()

    def choose_from_environment(self) -> None:
        """Take the player's choice, if there is one."""
        if name := os.environ.get(VARIABLE, "").strip().lower():
            self.choose(name, VARIABLE)

    def open_window(self, *, fullscreen: bool) -> "Window":
        """A window with OpenGL if that is wanted and fit to use, and otherwise a plain one."""
        from tickwork.platform import video
        from tickwork.platform.window import Window

        options = self._options
        if self._asked not in ("compiled", "sdl") and video.display_available():
            try:
                if window := self._open_gl_window(fullscreen=fullscreen):
                    return window
            except Exception as error:  # a driver can fail in any way, and the game must still run
                reason = " ".join(str(error).split()) or type(error).__name__
                if self._asked == "gpu":
                    raise Refused(f"the gpu renderer needs OpenGL 3.3: {reason}") from None
                print(f"Drawing in software: {reason}", file=sys.stderr)
        dense = bool(options.native_resolution) and not options.pixel_art
        return Window(
            options.title,
            options.size,
            pixel_art=options.pixel_art,
            fullscreen=fullscreen,
            high_dpi=dense,
        )

    def _open_gl_window(self, *, fullscreen: bool) -> "Window | None":
        from tickwork.platform.gl_window import GlWindow
        from tickwork.render.gpu import check

        title, size, pixel_art = self._options.title, self._options.size, self._options.pixel_art
        with ExitStack() as undo:
            window = GlWindow(title, size, pixel_art=pixel_art, fullscreen=False, high_dpi=True)
            undo.callback(window.close)
            if self._asked is None and check.is_software(window.device):
                return None  # nothing has gone wrong, and nobody asked
            if reason := check.why_unusable(window.device, allow_software=self._asked == "gpu"):
                raise Refused(reason)
            window.native.show()
            window.fullscreen = fullscreen
            undo.pop_all()
        return window

    def attach(self, window: "Window | None") -> None:
        """Start or stop drawing in a window. Stop before it closes, as its textures go with it."""
        self._had_gpu |= self._on_window is not None
        device = getattr(window, "device", None)
        self._on_window = device and partial(_gpu, device=device)
        self._apply()
        self._renderer.attach(window)

    def _apply(self) -> None:
        asked, renderer = self._asked, self._renderer
        if asked in ("compiled", "sdl"):
            renderer.use(_sdl if asked == "sdl" else software)
        elif self._on_window or asked == "gpu":
            renderer.use(self._on_window or _gpu)
        else:  # so that a screenshot after the window shows what the window did
            renderer.use(_gpu_if_any if self._had_gpu else software)
        native = self._options.native_resolution
        renderer.native = (
            renderer.make_backend in (_gpu, self._on_window) if native is None else native
        )
