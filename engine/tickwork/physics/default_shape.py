"""The shape that a `Body` takes from its `Sprite`."""

import functools

import numpy as np

from tickwork.components import Box, Circle, Polygon, Sprite
from tickwork.components.values.shapes import Shape
from tickwork.content.asset_store import AssetStore
from tickwork.content.primitive import Primitive
from tickwork.core.checks import Point
from tickwork.core.errors import BadValue

_Pose = tuple[Point, float, Point, bool, bool]
"""A sprite's stretch, scale, anchor and flips."""


def default_shape(sprite: Sprite | None, asset_store: AssetStore) -> Shape:
    """Its box, or the edge of its disc or polygon."""
    if sprite is None:
        raise BadValue("a Body needs a shape, or a Sprite to take one from")
    stretch = (1.0, 1.0) if sprite._stretch[:] == [1, 1] else sprite.stretch  # type: ignore[attr-defined]
    pose = stretch, sprite.scale, sprite.anchor, sprite.flip_x, sprite.flip_y
    if shape := _of_figure(sprite.image, pose):
        return shape
    sheet = asset_store.sheet(sprite.image)
    frame = min(max(sprite.frame, 0), len(sheet.frames) - 1)
    pose = *pose[:2], sheet.anchor(frame, pose[2]), *pose[3:]
    return _shape(sheet.frames[frame].get_size(), None, pose)


@functools.lru_cache(maxsize=256)
def _of_figure(name: str, pose: _Pose) -> Shape | None:
    figure = Primitive.named(name)
    return _shape(figure.get_size(), figure, pose) if figure else None


def _shape(size: tuple[int, int], figure: Primitive | None, pose: _Pose) -> Shape:
    stretch, scale, anchor, flip_x, flip_y = pose
    across, down = stretch[0] * scale, stretch[1] * scale
    w, h = across * size[0], down * size[1]
    x, y = (0.5 - anchor[0]) * w, (0.5 - anchor[1]) * h
    offset = -x if flip_x else x, -y if flip_y else y
    if figure and figure.round and w == h:
        return Circle(w / 2, offset=offset)
    if figure and (figure.polygon or figure.round):
        factors = np.array([-across if flip_x else across, -down if flip_y else down])
        # Rounded, since the way through the anchor leaves an error in the last bits.
        return Polygon(((figure.edge * factors + offset).round(9) + 0.0).tolist())
    return Box(w, h, offset=offset)
