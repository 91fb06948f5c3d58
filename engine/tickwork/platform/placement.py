"""A window's size on the desktop: fullscreen, and room for a panel. All of it is in points."""

import pygame

from tickwork.platform import sdl
from tickwork.platform.scaling import Size

_COMFORTABLE = 0.85  # of the desktop, which leaves room for a title bar and a task bar
_WIDEST = 0.98  # of the desktop, which leaves room for the window's frame


def opening_size(size: Size, desktop: Size, *, pixel_art: bool) -> Size:
    """The picture's own size, or for pixel art the largest multiple that suits the desktop."""
    fits = int(min(_WIDEST * desktop[0] / size[0], _COMFORTABLE * desktop[1] / size[1]))
    scale = max(1, fits) if pixel_art else 1
    return size[0] * scale, size[1] * scale


class Placement:
    """A change of size waits for as long as the window is fullscreen or maximised."""

    def __init__(self, window: pygame.Window) -> None:
        self._window, self._handle = window, sdl.window_from_id(window.id)
        self._windowed: Size | None = window.size
        """A size that it has now, and that is not fullscreen even if it is the desktop's."""
        self._was_maximised = False
        self._wanted: Size | None = None
        self._margin = self._margin_made = 0, 0
        self._widened: tuple[Size, Size] | None = None
        """The size before room was made for the margin, and after."""

    @property
    def desktop(self) -> pygame.Rect:
        """The display that the window is on."""
        return sdl.display_bounds(self._handle)

    @property
    def fullscreen(self) -> bool:
        """Whether it fills the desktop, by our doing or the window manager's."""
        # SDL has no flag for the second.
        return self._has(sdl.FULLSCREEN) or (self._covers() and self._window.size != self._windowed)

    @fullscreen.setter
    def fullscreen(self, value: bool) -> None:
        if value == self.fullscreen:
            return
        if value:
            self._was_maximised = self._has(sdl.MAXIMISED)
        self._window.set_fullscreen(desktop=True)  # SDL leaves only what it thinks it has entered
        if not value:
            self._window.set_windowed()
            if self._was_maximised:
                self._window.maximize()
            self._windowed, self._was_maximised = self._window.size, False
            self._catch_up()

    def resize(self, size: Size) -> None:
        """Take this size, and room for the margin beside it."""
        self._wanted = size
        self._catch_up()

    def make_room(self, margin: Size) -> None:
        """Grow by a panel's width, and to its height, as far as the desktop allows."""
        self._margin = margin
        self._catch_up()

    def changed(self) -> None:
        """The window has been resized or restored."""
        if self._window.size != self._windowed:
            self._windowed = None
        self._catch_up()

    def _has(self, flags: int) -> bool:
        return bool(sdl.window_flags(self._handle) & flags)

    def _covers(self) -> bool:
        return pygame.Rect(self._window.position, self._window.size) == self.desktop

    def _catch_up(self) -> None:
        if self._wanted is None and self._margin == self._margin_made:
            return
        if self._has(sdl.FULLSCREEN | sdl.MAXIMISED) or self._covers():
            return
        size, desktop = self._window.size, self.desktop
        if self._widened and self._widened[1] == size:  # or the player has sized it
            size = self._widened[0]
        bare = self._wanted or size
        size = (
            max(bare[0], min(bare[0] + self._margin[0], int(_WIDEST * desktop.w))),
            max(bare[1], min(self._margin[1], int(_COMFORTABLE * desktop.h))),
        )
        self._wanted, self._margin_made, self._widened = None, self._margin, (bare, size)
        if size != self._window.size:
            place = pygame.Rect(self._window.position, size)
            self._window.size = self._windowed = size
            if desktop.collidepoint(place.topleft) and not desktop.contains(place):
                self._window.position = place.move_to(center=desktop.center).topleft
