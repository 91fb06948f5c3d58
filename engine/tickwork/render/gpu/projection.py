"""From a view to what the packer and the shaders need of it."""

from typing import Any

from tickwork.components.graphics.viewpoint import enclosing, turned
from tickwork.render.camera import View
from tickwork.render.gpu.packing import Window

_SLACK = 2
"""Pixels beyond the framebuffer's edge from which rounding and smoothing may reach it."""


def window_of(view: View) -> Window:
    """The upright box of the world that holds all that a view shows."""
    across, down = enclosing(view.width / 2 + _SLACK, view.height / 2 + _SLACK, view.angle)
    return Window(view.x, view.y, across / view.zoom, down / view.zoom)


def projection(view: View, centre: tuple[float, float] | None = None) -> dict[str, Any]:
    """Uniforms for points that are measured from `centre`, by default the view's own.

    Measuring from nearby is what lets single precision do, however large the world is.
    """
    x, y = (centre[0] - view.x, centre[1] - view.y) if centre else (0, 0)
    zoom, (x, y) = view.zoom, turned(x, y, -view.angle)
    matrix = *turned(zoom, 0, -view.angle), *turned(0, zoom, -view.angle)
    origin = view.width / 2 + x * zoom, view.height / 2 + y * zoom
    return {"_view": matrix, "_origin": origin, "_zoom": zoom, "_turn": view.angle}
