"""From a room's camera and viewports to what the passes and the sources need of each."""

import math
from typing import NamedTuple

from tickwork.components.graphics.viewpoint import Pose, Viewpoint, enclosing, overlap
from tickwork.components.graphics.viewport import CAMERA, Viewport, name_of_view, viewports
from tickwork.core.checks import Point
from tickwork.ecs.table import Table
from tickwork.render.backend import Pass
from tickwork.render.batch import edges
from tickwork.render.camera import Camera, View, travel
from tickwork.render.interpolation import Interpolation


class Shot(NamedTuple):
    """One view in one frame."""

    out: Pass
    """Its pass, still empty."""
    seen: View
    """See `Layer.view`."""
    travel: Point = (0, 0)
    name: str | None = None
    """For `ShownIn`. The overlay has none."""
    lit: bool = True


def shots(table: Table, camera: Camera, interpolation: Interpolation) -> list[Shot]:
    """A room's camera, then those of its viewports that are on the screen."""
    found = [_shot(camera, camera, interpolation.pose(camera))]
    for viewport in viewports(table).values():
        if all(overlap(viewport.rect, camera._size)[2:]):
            found.append(_shot(viewport, camera, interpolation.pose(viewport)))
    return found


def overlay_shot(size: tuple[int, int]) -> Shot:
    """The screen itself."""
    screen = View(size[0] / 2, size[1] / 2, 1.0, *size)
    return Shot(Pass(screen), screen)


def _shot(view: Viewpoint, camera: Camera, at: Pose) -> Shot:
    size, angle = camera._size, at.angle % 360
    if view is camera and not (angle or camera.clip):
        seen = View(at.x, at.y, at.zoom, *size, angle)
        return Shot(Pass(seen), seen, (at.x - size[0] / 2, at.y - size[1] / 2), CAMERA)
    whole = part = at
    if at.rect != (0, 0, *size):
        whole, part = at.centred_on((0, 0, *size)), at.centred_on(overlap(at.rect, size))
    out = Pass(View(whole.x, whole.y, at.zoom, *size, angle))
    lit = True
    if isinstance(view, Viewport):
        out.clip, out.background, lit = edges(view.rect), True, view.lit
    elif camera.clip:
        out.clip = edges(camera.clip)
    seen = out.view
    if angle or part is not whole:
        width, height = map(math.ceil, enclosing(*part.rect[2:], angle))
        seen = View(part.x, part.y, at.zoom, width, height)
    return Shot(out, seen, travel(camera, at), name_of_view(view), lit)
