"""The few calls of SDL that pygame does not offer."""

import ctypes
import sys
from collections.abc import Sequence
from ctypes import POINTER, byref, c_char_p, c_int, c_uint32, c_void_p
from typing import Any

import pygame

FULLSCREEN, MAXIMISED = 0x1, 0x80

# The copy that pygame has loaded. Windows finds it by name, and others among a module's imports.
_library = ctypes.PyDLL("SDL2.dll" if sys.platform == "win32" else pygame.window.__file__)


def function(name: str, result: Any, *arguments: Any) -> Any:
    """One of SDL's functions. It holds the GIL."""
    return ctypes.PYFUNCTYPE(result, *arguments)((f"SDL_{name}", _library))


class _DisplayMode(ctypes.Structure):
    _fields_ = (("format", c_uint32), ("size", c_int * 2), ("rate", c_int), ("data", c_void_p))


set_hint = function("SetHint", c_int, c_char_p, c_char_p)
key_at = function("GetKeyFromScancode", c_int, c_int)
pad_type = function("GameControllerTypeForIndex", c_int, c_int)
window_from_id = function("GetWindowFromID", c_void_p, c_uint32)
window_flags = function("GetWindowFlags", c_uint32, c_void_p)
current_context = function("GL_GetCurrentContext", c_void_p)
make_current = function("GL_MakeCurrent", c_int, c_void_p, c_void_p)
gl_function = function("GL_GetProcAddress", c_void_p, c_char_p)
set_swap_interval = function("GL_SetSwapInterval", c_int, c_int)
_drawable_size = function("GL_GetDrawableSize", None, c_void_p, POINTER(c_int), POINTER(c_int))
_display_of = function("GetWindowDisplayIndex", c_int, c_void_p)
_display_mode = function("GetCurrentDisplayMode", c_int, c_int, c_void_p)
_display_bounds = function("GetDisplayBounds", c_int, c_int, c_void_p)
_update_rects = function("UpdateWindowSurfaceRects", c_int, c_void_p, c_void_p, c_int)


def drawable_size(window: int) -> tuple[int, int]:
    """An OpenGL window's size in pixels, which on a dense display are smaller than its points."""
    width, height = c_int(), c_int()
    _drawable_size(window, byref(width), byref(height))
    return width.value, height.value


def refresh_rate(window: int) -> int:
    """Of the display that a window is on, or 0 if it does not say."""
    _display_mode(_display_of(window), byref(mode := _DisplayMode()))
    return int(mode.rate)


def display_bounds(window: int) -> pygame.Rect:
    """Of the display that a window is on, in points."""
    _display_bounds(_display_of(window), bounds := (c_int * 4)())
    return pygame.Rect(*bounds)


def update_rects(window: int, rects: Sequence[pygame.Rect]) -> None:
    """Show some parts of a window's surface."""
    numbers = (c_int * (4 * len(rects)))(*(number for rect in rects for number in rect))
    _update_rects(window, numbers, len(rects))
