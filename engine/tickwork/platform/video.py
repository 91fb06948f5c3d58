"""Starting SDL's video, and finding out whether there is a screen."""

import contextlib
import os
import sys
from collections.abc import Iterator

import pygame

from tickwork.core.errors import Refused
from tickwork.platform import sdl
from tickwork.platform.stderr import muted_stderr

_SCREENLESS = ("dummy", "offscreen", "evdev")  # SDL's video drivers that show nothing


def display_available() -> bool:
    """Whether a window would appear on a real screen. Leaves nothing open and prints nothing."""
    was_open = pygame.display.get_init()
    available = _start() and has_screen()
    if not was_open:
        pygame.display.quit()
    return available


def may_have_display() -> bool:
    """False if it is plain, without opening anything, that there is none."""
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    return not sys.platform.startswith("linux") or any(map(os.environ.get, hints))


def has_screen() -> bool:
    """Whether the video that has been started shows anything."""
    return pygame.display.get_driver() not in _SCREENLESS


@contextlib.contextmanager
def started() -> Iterator[None]:
    """Have video for a window, and afterwards leave it as it was found."""
    with contextlib.ExitStack() as undo:
        if not pygame.display.get_init():
            undo.callback(pygame.display.quit)
        if not _start() or not (has_screen() or os.environ.get("SDL_VIDEODRIVER")):
            raise Refused(
                "there is no display to open a window on; "
                "call game.step() in place of game.run(), or use `tickwork run --headless`"
            )
        if pygame.display.get_driver() == "x11":
            # Or a plain window goes by way of OpenGL. That is slow without a GPU, sends the whole
            # window for any change, and keeps the first size if it is resized as it opens.
            sdl.set_hint(b"SDL_FRAMEBUFFER_ACCELERATION", b"0")
        pygame.display.set_allow_screensaver(False)  # the system does not count a pad as activity
        yield


def _start() -> bool:
    if pygame.display.get_init():
        return True
    if not may_have_display():
        return False  # or SDL may take over the console of a machine reached through ssh
    # Windows then stretches nothing itself, and measures windows in points, as macOS does.
    sdl.set_hint(b"SDL_WINDOWS_DPI_SCALING", b"1")
    sdl.set_hint(b"SDL_IME_SHOW_UI", b"1")  # an input method draws its own list of candidates
    try:
        with muted_stderr():
            pygame.display.init()
    except pygame.error:
        return False
    return True
