"""Imports pygame without its greeting, and leaves the environment variables unchanged."""

import importlib
import os

_before = {
    name: os.environ.get(name) for name in ("PYGAME_HIDE_SUPPORT_PROMPT", "SDL_VIDEO_X11_WMCLASS")
}
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
try:
    importlib.import_module("pygame")
finally:
    for _name, _value in _before.items():
        if _value is None:
            os.environ.pop(_name, None)
        else:
            os.environ[_name] = _value
