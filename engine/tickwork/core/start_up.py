"""Importing the engine quickly and quietly."""

import gc
import importlib
import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def importing() -> Iterator[None]:
    """Pause the garbage collector, since imports make many objects and next to no garbage."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        _import_pygame()
        yield
    finally:
        if enabled:
            # Through the frozen set into the oldest generation, or they would all be scanned now.
            gc.freeze()
            gc.unfreeze()
            gc.enable()


def _import_pygame() -> None:
    """Without its greeting, and leaving the environment variables as they were."""
    names = "PYGAME_HIDE_SUPPORT_PROMPT", "SDL_VIDEO_X11_WMCLASS"
    before = {name: os.environ.get(name) for name in names}
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    try:
        importlib.import_module("pygame")
    finally:
        for name, value in before.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
