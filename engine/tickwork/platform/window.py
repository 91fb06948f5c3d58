"""The window: shows the picture at any size, letterboxed, copying only what changed.

Its events and its size on the desktop are in points, and all that is drawn is in pixels. On a dense
display a point is more than a pixel.
"""

import contextlib
from collections.abc import Iterator

import pygame

from tickwork.core import checks
from tickwork.core.errors import Refused
from tickwork.platform import sdl, video
from tickwork.platform.placement import Placement, opening_size
from tickwork.platform.scaling import Scaler, Size, letterbox


class Window:
    """A resizable window for a picture of `size` game pixels, shown without OpenGL.

    Without `high_dpi`, macOS and Wayland give it a pixel for each point, which is less to copy.
    """

    vsync = False
    """Whether `finish` may wait for the display."""

    def __init__(
        self, title: str, size: Size, *, pixel_art: bool, fullscreen: bool, high_dpi: bool = False
    ) -> None:
        title = _caption(checks.text("the title", title))
        self._size = self._opened_for = checks.size("the window's size", size, high=16384)
        self._pixel_art = checks.flag("pixel_art", pixel_art)
        fullscreen = checks.flag("fullscreen", fullscreen)
        self._laid_out: object = None
        self._scaler = Scaler()
        self._margin = 0
        self._underlay: pygame.Surface | None = None
        """While something is drawn over the picture, the window as it would be without."""
        with contextlib.ExitStack() as self._closing:
            self._closing.enter_context(video.started())
            desktop = pygame.display.get_desktop_sizes()[0]
            points = opening_size(self._size, desktop, pixel_art=self._pixel_art)
            try:
                self._open: pygame.Window | None = self._create(title, points, high_dpi=high_dpi)
                self._handle: int = sdl.window_from_id(self._open.id)
                self._placement = Placement(self._open)
                self._placement.fullscreen = fullscreen
            except pygame.error as error:
                raise Refused(f"the window cannot be opened: {error}") from None
            self._closing = self._closing.pop_all()

    def _create(self, title: str, points: Size, *, high_dpi: bool) -> pygame.Window:
        centred = pygame.WINDOWPOS_CENTERED
        native = pygame.Window(title, points, centred, resizable=True, allow_high_dpi=high_dpi)
        self._closing.callback(native.destroy)
        native.get_surface()
        return native

    @property
    def native(self) -> pygame.Window:
        """pygame's window."""
        if self._open is None:
            raise Refused("the window is closed")
        return self._open

    @property
    def surface(self) -> pygame.Surface:
        """What `present` paints on. Never keep it: SDL frees the pixels on every resize."""
        return self.native.get_surface()

    @property
    def pixels(self) -> Size:
        """The window's width and height."""
        return self.surface.size

    @property
    def pixel_art(self) -> bool:
        """Whether what it enlarges keeps its hard edges."""
        return self._pixel_art

    @property
    def pixel_ratio(self) -> float:
        """Pixels to a point."""
        return self.pixels[0] / self.native.size[0]

    @property
    def fullscreen(self) -> bool:
        """Whether the window fills the desktop. The desktop's resolution never changes."""
        return self._placement.fullscreen

    @fullscreen.setter
    def fullscreen(self, value: bool) -> None:
        self._placement.fullscreen = checks.flag("fullscreen", value)
        self._laid_out = None

    @property
    def refresh_rate(self) -> int:
        """The display's frames per second; 60 if it does not say."""
        return sdl.refresh_rate(self._handle) or 60

    @property
    def desktop(self) -> Size:
        """The size of the display that it is on, in pixels."""
        width, height = self.to_pixels(self._placement.desktop.size)
        return round(width), round(height)

    @property
    def room(self) -> Size:
        """The pixels that there are for the picture and its border."""
        width, height = self.pixels
        return max(1, width - self._margin), max(1, height)

    @property
    def box(self) -> pygame.Rect:
        """Where the picture is in the window."""
        return letterbox(self._size, self.room, pixel_art=self._pixel_art)

    def fit(self, size: Size) -> Size:
        """Show a game of this size from now on, and say how many pixels it fills."""
        self._size = size
        return self.box.size

    def refit(self, title: str, size: Size, *, pixel_art: bool) -> None:
        """Become the window of another game, changing size only if its picture differs."""
        self.native.title = _caption(title)
        if (size, pixel_art) != (self._opened_for, self._pixel_art):
            self._size = self._opened_for = size
            self._pixel_art, self._laid_out = pixel_art, None
            desktop = self._placement.desktop.size
            self._placement.resize(opening_size(size, desktop, pixel_art=pixel_art))

    def share(self, margin: Size | None) -> None:
        """Let something draw over the picture, and in a margin on its right. None ends that.

        The window grows to hold the margin, as far as the desktop allows. While it is shared,
        `present` reaches the screen only by way of `drawn_over`.
        """
        self._underlay = None if margin is None else pygame.Surface((0, 0))
        (self._margin, height), ratio, self._laid_out = margin or (0, 0), self.pixel_ratio, None
        self._placement.make_room((round(self._margin / ratio), round(height / ratio)))

    @contextlib.contextmanager
    def drawn_over(self) -> Iterator[pygame.Surface]:
        """A shared window's pixels, with the picture as last presented; shown afterwards."""
        screen = self.surface
        if self._underlay is not None:
            screen.blit(self._underlay, (0, 0))
        yield screen
        self._update(None)

    def handle(self, event: pygame.event.Event) -> None:
        """Repaint after a resize or an expose; toggle fullscreen on F11 or Alt+Enter."""
        if event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED, pygame.WINDOWRESTORED):
            self._laid_out = None
            self._placement.changed()
        elif event.type == pygame.KEYDOWN and (
            event.key == pygame.K_F11
            or (event.key == pygame.K_RETURN and getattr(event, "mod", 0) & pygame.KMOD_ALT)
        ):
            self.fullscreen = not self.fullscreen

    def to_pixels(self, pos: tuple[int, int]) -> tuple[float, float]:
        """From the points of a mouse event."""
        (width, height), (across, down) = self.pixels, self.native.size
        return pos[0] * width / across, pos[1] * height / down

    def to_screen(self, pos: tuple[int, int]) -> tuple[float, float] | None:
        """The game's pixel under the position of a mouse event, or None on the border."""
        (x, y), box = self.to_pixels(pos), self.box
        inside = box.left <= x < box.right and box.top <= y < box.bottom
        return self.nearest_on_screen(pos) if inside else None

    def nearest_on_screen(self, pos: tuple[int, int]) -> tuple[float, float]:
        """The game's pixel that is nearest to the position of a mouse event."""
        (x, y), box = self.to_pixels(pos), self.box
        x = max(x, box.left) if x < box.right else box.right - 1
        y = max(y, box.top) if y < box.bottom else box.bottom - 1
        return (x - box.x) * self._size[0] / box.w, (y - box.y) * self._size[1] / box.h

    def to_points(self, area: checks.Area) -> pygame.Rect:
        """Where a rectangle of the game's pixels is in the window."""
        box, ratio, (left, top, width, height) = self.box, self.pixel_ratio, area
        x, y = box.w / self._size[0] / ratio, box.h / self._size[1] / ratio
        return pygame.Rect(box.x / ratio + left * x, box.y / ratio + top * y, width * x, height * y)

    def present(self, framebuffer: pygame.Surface, rects: list[pygame.Rect] | None) -> None:
        """Show these rectangles of the picture; None, a resize or an expose shows all of it."""
        screen = self.surface
        layout = screen.size, framebuffer.size, self._size
        fresh = layout != self._laid_out
        if not fresh and rects is not None and not rects:
            return
        if self._underlay is not None:
            self._underlay = pygame.Surface(screen.size, 0, screen) if fresh else self._underlay
            screen = self._underlay
        if fresh:
            screen.fill("black")
            self._laid_out, self._scaler = layout, Scaler()
        whole, box = framebuffer.get_rect(), self.box
        parts = [whole] if fresh or rects is None else [p for r in rects if (p := whole.clip(r))]
        changed = self._scaler.copy(framebuffer, parts, screen, box, pixel_art=self._pixel_art)
        if self._underlay is None:
            self._update(None if fresh or rects is None else changed)

    def finish(self) -> None:
        """End the frame. Without OpenGL, all that was presented is showing already."""

    def close(self) -> None:
        """Close the window, leaving fonts and sound alone. Closing twice does nothing."""
        self._open = None
        self._closing.close()

    def _update(self, rects: list[pygame.Rect] | None) -> None:
        sdl.update_rects(self._handle, [self.surface.get_rect()] if rects is None else rects)


def _caption(title: str) -> str:
    return title.replace("\0", " ")
