"""`Renderer`: takes the scene's frames to a back end."""

from collections.abc import Callable, Sequence

from tickwork.components.graphics.viewpoint import pose
from tickwork.components.graphics.viewport import viewports
from tickwork.render.backend import Backend, Display, Frame, Setup
from tickwork.render.background import Background
from tickwork.render.camera import Camera
from tickwork.render.density import Density, Size
from tickwork.render.interpolation import Interpolation
from tickwork.render.scene import Scene, Shown


class Renderer:
    """The work of Erase, Draw and Update, whichever back end does the painting."""

    def __init__(
        self,
        scene: Scene,
        background: Background,
        interpolation: Interpolation,
        seconds: Callable[[], float],
        setup: Setup,
        make_backend: Callable[[Setup], Backend],
    ) -> None:
        self.scene = scene
        self.background = background
        self.interpolation = interpolation
        self.size, self.pixel_art = setup.size, setup.pixel_art
        self.density = Density(self.size, self.size)
        """Of the last frame."""
        self.native = False
        """Whether to draw at the window's density, and not have the window scale the picture."""
        self._prepared = False
        self.asked_pixels: Size | None = None
        """The size of the framebuffer while a screenshot is drawn."""
        self.cameras: object = None
        """While a game's own systems draw, `camera_poses` as the frame was prepared."""
        self.rooms: Sequence[Shown] = ()
        """What to draw, back to front."""
        interpolation.tables = lambda: (room.table for room in self.rooms)
        self.window: Display | None = None
        self.erase_due = False
        """Whether this frame's Erase is still to come."""
        self.frames = 0
        """How many have been prepared."""
        self.rectangles: list[float] = []
        """Those that `Canvas` has queued: left, top, width, height, 0xRRGGBB and line for each."""
        self._seconds, self._setup, self.make_backend = seconds, setup, make_backend
        self._backend: Backend | None = None

    @property
    def backend(self) -> Backend:
        """The back end, made when it is first needed, and given any queued rectangles."""
        if self._backend is None:
            self._backend = self.make_backend(self._setup)
            self._backend.attach(self.window)
        if self.rectangles:
            command, self.rectangles = self.density.rectangles(self.rectangles), []
            if len(command.colours):
                self._backend.paint(command)
        return self._backend

    def use(self, make_backend: Callable[[Setup], Backend]) -> None:
        """Draw with another back end from the next frame."""
        if make_backend is self.make_backend:
            return
        if self._backend:
            self._backend.close()
        self._backend, self.make_backend, self._prepared = None, make_backend, False

    def attach(self, window: Display | None) -> None:
        """Start or stop showing the picture in a window."""
        self.window = window
        if self._backend:
            self._backend.attach(window)

    def erase(self) -> None:
        """Work out what the frame shows, and have the back end prepare for it."""
        self.erase_due = False
        backend, seconds, background = self.backend, self._seconds(), self.background.resolve()
        if (sizes := (self.size, self._pixels())) != (self.density.size, self.density.pixels):
            self.density = Density(*sizes)
        self.scene.density = self.density.scale
        self.scene.resolution.exact = self.asked_pixels is not None
        frame_table, loads = self.scene.frame_table, -1
        while loads != (loads := frame_table.pivoted_loads):  # an image's pivots load with it
            passes = self.scene.passes(self.rooms, self.interpolation, seconds, backend.tile_chunk)
            self.density.apply(passes)
            backend.prepare(Frame(self.density.pixels, background, passes, seconds))
        self.cameras = self.cameras and self.camera_poses()
        self.frames, self._prepared = self.frames + 1, True

    def _pixels(self) -> Size:
        shown = self.window.fit(self.size) if self.window else self.size
        if self.pixel_art:
            return self.size
        return self.asked_pixels or (shown if self.native else self.size)

    @property
    def outdated(self) -> bool:
        """Whether there is no picture yet, or the next would have another size than the last."""
        return not self._prepared or self._pixels() != self.density.pixels

    def camera_poses(self) -> object:
        """Where each shown room's views look, to compare with another moment."""
        views = ((room.resources[Camera], *viewports(room.table).values()) for room in self.rooms)
        return [pose(view) for each in views for view in each]

    def draw(self) -> None:
        """Paint the frame."""
        self.backend.draw()

    def update(self) -> None:
        """Show it in the window."""
        if self.window:
            self.backend.present()
