"""`fit="expand"`: a game whose size follows the shape of its window."""

from typing import Annotated

import msgspec

from tickwork.app.loop import Observer
from tickwork.app.rooms.rooms import Rooms
from tickwork.components import Resized
from tickwork.input.controls import Change
from tickwork.plugin.options import Options
from tickwork.render.camera import Camera, adapt
from tickwork.render.density import Size
from tickwork.render.renderer import Renderer
from tickwork.state.parts import Part

LARGEST = 8192
"""Of either side of a game."""
_Side = Annotated[int, msgspec.Meta(ge=1, le=LARGEST)]


def expanded(size: Size, window: Size, *, pixel_art: bool) -> Size:
    """A game's size once it has grown to fill a window.

    Pixel art is enlarged by a whole number, so it may have room to grow along both axes.
    """
    scale = min(window[0] / size[0], window[1] / size[1])
    if pixel_art and scale >= 1:
        width, height = (side // int(scale) for side in window)
    else:
        width, height = (round(side / scale) for side in window)
    return min(width, LARGEST), min(height, LARGEST)


class Resizing(Observer):
    """A resource. The window's size is input to a tick, and the game's size is state."""

    def __init__(self, renderer: Renderer, rooms: Rooms, options: Options) -> None:
        self._renderer, self._rooms, self._options = renderer, rooms, options
        self.expands = options.fit == "expand"
        self.window: Size | None = None
        """The size to give the next tick."""
        self.taken: Size | None = None
        """The window's size, if it changed the game's in this tick."""
        self.part = Part(tuple[_Side, _Side] | None, self._saved, self._restore, optional=True)

    def size_for(self, window: Size) -> Size:
        """The game's size in a window."""
        return expanded(self._options.size, window, pixel_art=self._options.pixel_art)

    def took(self, changes: list[Change]) -> None:
        """Grow or shrink, and tell every room."""
        window, self.window, self.taken = self.window, None, None
        if window is None:
            return
        if (size := self.size_for(window)) != (before := self._renderer.size):
            self.taken, self._renderer.size = window, size
            for room in self._rooms.all.values():
                adapt(room.resources[Camera], before)
                room.events.pending[Resized] = [Resized(*size)]  # a frozen room needs only the last

    def _saved(self) -> Size | None:
        return None if self._renderer.size == self._options.size else self._renderer.size

    def _restore(self, size: Size | None) -> None:
        own, self.window = self._options.size, None
        # The game may have been given another size, or another fit, since it was saved.
        fits = size and self.expands and size[0] >= own[0] and size[1] >= own[1]
        self._renderer.size = size if size and fits else own
