"""Which actor is under the pointer, from the components alone, so that nothing need be drawn."""

import numpy as np

from tickwork.components import Actor, ClipRect, Overlay, Parallax, Position, Sprite
from tickwork.content.catalogue import Catalogue
from tickwork.content.figure import Figure
from tickwork.content.sheet import Picture
from tickwork.display.camera import Camera
from tickwork.ecs.checks import Point
from tickwork.ecs.table import Table
from tickwork.kernels.layout import NUDGE

_OPAQUE = 128
"""The least alpha of a pixel that stops the pointer."""


class Picker:
    """Mirrors the way that `Scene` places and orders sprites."""

    def __init__(self, catalogue: Catalogue, *, y_sort: bool) -> None:
        self._catalogue, self._y_sort = catalogue, y_sort

    def pick(self, table: Table, camera: Camera, pointer: Point) -> int | None:
        """The topmost clickable actor with an opaque pixel at a screen pixel."""
        rows = table.select(Actor, Position, Sprite).rows
        actors, s = table.data(Actor).take(rows), table.data(Sprite).take(rows)
        seen = actors["hotspot"] | s["visible"] & (s["alpha"] > 0)
        wanted = actors["clickable"] & seen & (s["scale"] > 0)
        if not wanted.any():
            return None
        rows, s, catalogue = rows[wanted], s[wanted], self._catalogue
        p, ids = table.data(Position).take(rows), table.pool.entity.take(rows)
        frames = catalogue.numbers(s, ids)
        size = np.stack([catalogue.width.take(frames), catalogue.height.take(frames)], axis=1)
        size *= s["scale"][:, None]
        pixel = np.floor(pointer) + 0.5
        overlay = table.within(table.select(Overlay), rows)
        at = np.where(overlay[:, None], pixel, camera.to_world(*pixel))
        place = np.stack([p["x"], p["y"]], axis=1)
        with np.errstate(invalid="ignore", over="ignore"):  # PhysicsSolve names a bad Position
            if (distant := table.select(Actor, Parallax)).count:
                far = table.within(distant, rows)
                rule = table.data(Parallax).take(rows)
                for axis, name in enumerate("xy"):
                    travel = _centre(camera, axis)
                    travel -= camera._size[axis] / 2
                    place[:, axis] += np.where(far & ~overlay, travel * (1 - rule[name]), 0)
                    repeats = far & rule[f"repeat_{name}"]
                    flip = np.where(s[f"flip_{name}"], -1, 1)
                    middle = place[:, axis] + flip * (0.5 - s["anchor"][:, axis]) * size[:, axis]
                    copy = np.floor((at[:, axis] - middle) / size[:, axis] + 0.5)
                    place[:, axis] += np.where(repeats, copy * size[:, axis], 0)
            (x, y), angle = (at - place).T, np.radians(p["angle"])
            cos, sin = np.cos(angle).round(12), np.sin(angle).round(12)
            local = np.stack([x * cos + y * sin, y * cos - x * sin], axis=1)
            local[np.stack([s["flip_x"], s["flip_y"]], axis=1)] *= -1
            local = local / size + s["anchor"]
            inside = ((local >= 0) & (local < 1)).all(axis=1)
        if camera.clip and not _covers(camera.clip, pixel.tolist()):
            inside &= overlay
        hits = inside.nonzero()[0]
        depth = np.floor(place[hits, 1] + NUDGE) * self._y_sort
        for i in hits[np.lexsort((ids[hits], depth, p["z"][hits], overlay[hits]))][::-1].tolist():
            clip = table.find(int(ids[i]), ClipRect)
            if clip and not _covers((clip.x, clip.y, clip.width, clip.height), pixel.tolist()):
                continue
            if _opaque(catalogue.pictures[frames[i]], *local[i].tolist()):
                return int(ids[i])
        return None


def _centre(camera: Camera, axis: int) -> float:
    return camera.view[axis] + camera.view[axis + 2] / 2


def _covers(area: tuple[float, ...], pixel: list[float]) -> bool:
    return all(area[i] < pixel[i] <= area[i] + area[i + 2] for i in (0, 1))


def _opaque(picture: Picture | None, u: float, v: float) -> bool:
    """Whether a picture is solid at a point, given as fractions of its size."""
    assert picture is not None
    if isinstance(picture, Figure):
        return picture.covers(u, v)
    return picture.get_at((int(u * picture.width), int(v * picture.height))).a >= _OPAQUE
