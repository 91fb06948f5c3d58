"""The window: shows the picture at any size, letterboxed, copying only what changed."""

import contextlib
import os
import sys
import warnings
from collections.abc import Iterator

import pygame

from tickwork.core import checks
from tickwork.core.errors import Refused
from tickwork.platform.scaling import Scaler, Size, letterbox
from tickwork.platform.stderr import muted_stderr

_SCREENLESS = ("dummy", "offscreen", "evdev")  # SDL's video drivers that show nothing
_COMFORTABLE = 0.85  # of the desktop, which leaves room for a title bar and a task bar
_WIDEST = 0.98  # of the desktop, which leaves room for the window's frame


def opening_size(size: Size, desktop: Size, *, pixel_art: bool) -> Size:
    """The picture's own size, or for pixel art the largest multiple that suits the desktop."""
    fits = int(_COMFORTABLE * min(desktop[0] / size[0], desktop[1] / size[1]))
    scale = max(1, fits) if pixel_art else 1
    return size[0] * scale, size[1] * scale


def display_available() -> bool:
    """Whether a window would appear on a real screen. Leaves nothing open and prints nothing."""
    was_open = pygame.display.get_init()
    available = _start_video() and pygame.display.get_driver() not in _SCREENLESS
    if not was_open:
        pygame.display.quit()
    return available


class Window:
    """A resizable window for a picture of `size` pixels. SDL allows one at a time."""

    def __init__(self, title: str, size: Size, *, pixel_art: bool, fullscreen: bool) -> None:
        title = checks.text("the title", title)
        self._size = checks.size("the window's size", size, high=16384)
        self._pixel_art = checks.flag("pixel_art", pixel_art)
        fullscreen = checks.flag("fullscreen", fullscreen)
        self._fullscreen = False
        self._owns_video = not pygame.display.get_init()
        self._open = True
        self._laid_out: Size | None = None
        self._scaler = Scaler()
        self._margin = 0
        self._underlay: pygame.Surface | None = None
        """While something is drawn over the picture, the window as it would be without."""
        self._widened: tuple[Size, Size] | None = None
        """The size before room was made for a margin, and after."""
        asked_for = os.environ.get("SDL_VIDEODRIVER")
        if not _start_video() or (pygame.display.get_driver() in _SCREENLESS and not asked_for):
            if self._owns_video:
                pygame.display.quit()
            raise Refused(
                "there is no display to open a window on; "
                "call game.step() in place of game.run(), or use `tickwork run --headless`"
            )
        self._windowed = opening_size(self._size, self.desktop, pixel_art=self._pixel_art)
        try:
            pygame.display.set_allow_screensaver(True)
            _caption(title)
            _set_size(self._windowed)
            self.fullscreen = fullscreen
        except pygame.error as error:
            self.close()
            raise Refused(f"the window cannot be opened: {error}") from None

    @property
    def fullscreen(self) -> bool:
        """Whether the window fills the desktop. The desktop's resolution never changes."""
        return self._fullscreen

    @fullscreen.setter
    def fullscreen(self, value: bool) -> None:
        if checks.flag("fullscreen", value) != self._fullscreen:
            size = self._screen().get_size()
            if value:
                self._windowed = size
            _switch(fullscreen=bool(value), windowed=self._windowed)
            self._fullscreen, self._laid_out = bool(value), None

    @property
    def refresh_rate(self) -> int:
        """The display's frames per second; 60 if it does not say."""
        try:
            return pygame.display.get_current_refresh_rate() or 60
        except pygame.error:
            return 60

    @property
    def desktop(self) -> Size:
        """The size of the main screen."""
        return pygame.display.get_desktop_sizes()[0]

    @property
    def box(self) -> pygame.Rect:
        """Where the picture is in the window."""
        width, height = self._screen().get_size()
        room = max(1, width - self._margin), height
        return letterbox(self._size, room, pixel_art=self._pixel_art)

    def refit(self, title: str, size: Size, *, pixel_art: bool) -> None:
        """Become the window of another game, changing size only if its picture differs."""
        _caption(title)
        if (size, pixel_art) != (self._size, self._pixel_art):
            self._size, self._pixel_art, self._widened, self._laid_out = size, pixel_art, None, None
            self._windowed = opening_size(size, self.desktop, pixel_art=pixel_art)
            if not self._fullscreen:
                self._resize(self._windowed)
                self._widen((self._margin, 0))

    def share(self, margin: Size | None) -> None:
        """Let something draw over the picture, and in a margin on its right. None ends that.

        The window grows to hold the margin, as far as the desktop allows. While it is shared,
        `present` reaches the screen only by way of `drawn_over`.
        """
        self._underlay = None if margin is None else pygame.Surface((0, 0))
        self._laid_out, margin = None, margin or (0, 0)
        if margin[0] == self._margin:
            return
        self._margin, widened, self._widened = margin[0], self._widened, None
        if not self._fullscreen:
            if widened and widened[1] == self._screen().get_size():  # or the player has sized it
                self._resize(widened[0])
            self._widen(margin)

    @contextlib.contextmanager
    def drawn_over(self) -> Iterator[pygame.Surface]:
        """A shared window's pixels, with the picture as last presented; shown afterwards."""
        screen = self._screen()
        if self._underlay is not None:
            screen.blit(self._underlay, (0, 0))
        yield screen
        pygame.display.flip()

    def handle(self, event: pygame.event.Event) -> None:
        """Repaint after a resize or an expose; toggle fullscreen on F11 or Alt+Enter."""
        if event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED, pygame.WINDOWRESTORED):
            self._laid_out = None
        elif event.type == pygame.KEYDOWN and (
            event.key == pygame.K_F11
            or (event.key == pygame.K_RETURN and getattr(event, "mod", 0) & pygame.KMOD_ALT)
        ):
            self.fullscreen = not self._fullscreen

    def to_screen(self, pos: tuple[int, int]) -> tuple[float, float] | None:
        """The picture's pixel under a position in the window, or None on the border."""
        box = self.box
        if not box.collidepoint(pos):
            return None
        return (pos[0] - box.x) * self._size[0] / box.w, (pos[1] - box.y) * self._size[1] / box.h

    def present(self, framebuffer: pygame.Surface, rects: list[pygame.Rect] | None) -> None:
        """Show these rectangles of the picture; None, a resize or an expose shows all of it."""
        screen = self._screen()
        size = screen.get_size()
        fresh = size != self._laid_out
        if not fresh and rects is not None and not rects:
            return
        box = self.box
        if self._underlay is not None:
            screen = self._underlay = pygame.Surface(size, 0, screen) if fresh else self._underlay
        if fresh:
            screen.fill("black")
            self._laid_out, self._scaler = size, Scaler()
        whole = pygame.Rect((0, 0), self._size)
        parts = [whole] if fresh or rects is None else [p for r in rects if (p := whole.clip(r))]
        changed = self._scaler.copy(framebuffer, parts, screen, box, pixel_art=self._pixel_art)
        if self._underlay is not None:
            return
        if fresh or rects is None:
            pygame.display.flip()
        else:
            pygame.display.update(changed)

    def close(self) -> None:
        """Close the window, leaving fonts and sound alone. Closing twice does nothing."""
        if self._open:
            self._open = False
            pygame.display.quit()  # the only way to close a window made by set_mode
            if not self._owns_video:
                _start_video()

    def _widen(self, margin: Size) -> None:
        now, (most_wide, most_tall) = self._screen().get_size(), self.desktop
        width = max(now[0], min(now[0] + margin[0], int(_WIDEST * most_wide)))
        height = max(now[1], min(margin[1], int(_COMFORTABLE * most_tall)))
        if (width, height) != now:
            self._resize((width, height))
            self._widened = now, (width, height)

    def _resize(self, size: Size) -> None:
        (x, y), desktop = pygame.display.get_window_position(), pygame.Rect((0, 0), self.desktop)
        _set_size(size)
        self._laid_out, place = None, pygame.Rect((x, y), size)
        if desktop.collidepoint(x, y) and not desktop.contains(place):
            pygame.display.set_window_position(place.move_to(center=desktop.center).topleft)

    def _screen(self) -> pygame.Surface:
        # Never kept: SDL frees the pixels on every resize.
        screen = pygame.display.get_surface() if self._open else None
        if screen is None:
            raise Refused("the window is closed")
        return screen


def _caption(title: str) -> None:
    pygame.display.set_caption(title.replace("\0", " "))


def _set_size(size: Size) -> None:
    # The warning is that a tiling window manager chose another size, which is fine.
    with _plain_framebuffer(), warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        pygame.display.set_mode(size, pygame.RESIZABLE)


def _switch(*, fullscreen: bool, windowed: Size) -> None:
    # On X11 set_mode and toggle_fullscreen make a new window, which forgets its place and sees a
    # held F11 as a new press, and a pygame.Window of our own could not be updated in part. The
    # only way to switch the same window is deprecated, so set_mode stands by.
    if borrow := getattr(pygame.Window, "from_display_module", None):
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            if fullscreen:
                borrow().set_fullscreen(desktop=True)
            else:
                borrow().set_windowed()
    elif fullscreen:
        pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
    else:
        pygame.display.set_mode(windowed, pygame.RESIZABLE)


def _start_video() -> bool:
    if pygame.display.get_init():
        return True
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    if sys.platform.startswith("linux") and not any(map(os.environ.get, hints)):
        return False  # or SDL may take over the console of a machine reached through ssh
    try:
        with muted_stderr():
            pygame.display.init()
    except pygame.error:
        return False
    return True


@contextlib.contextmanager
def _plain_framebuffer() -> Iterator[None]:
    """On X11, keep SDL from going by way of OpenGL.

    That is slow without a GPU, sends the whole window for any change, and keeps the first size if
    the window is resized as it opens.
    """
    hint = "SDL_FRAMEBUFFER_ACCELERATION"
    with contextlib.ExitStack() as undo:
        if pygame.display.get_driver() == "x11" and hint not in os.environ:
            os.environ[hint] = "0"
            undo.callback(os.environ.pop, hint)
        yield
