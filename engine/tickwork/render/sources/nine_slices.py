"""Nine-slice sprites, each as one picture.

Nine quads would show their seams wherever a panel is turned, translucent or zoomed by a fraction.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pygame

from tickwork.components.graphics.nine_slice import LARGEST, Borders
from tickwork.content.frame_table import FrameTable
from tickwork.content.sheet import blank
from tickwork.content.slices import borders_at
from tickwork.core.errors import BadValue, TickworkError, blame
from tickwork.ecs.interning import text_of
from tickwork.ecs.pool import Records
from tickwork.render.batch import Batch
from tickwork.render.camera import View
from tickwork.render.effects.derived import Derived


class NineSlices:
    """Makes a picture for each frame, size and borders, however many sprites share them."""

    def __init__(self, frame_table: FrameTable, *, pixel_art: bool) -> None:
        self._frame_table, self._smooth = frame_table, not pixel_art
        self._derived = Derived(frame_table, pixel_art=pixel_art)

    def evict(self) -> None:
        """Call once before each frame."""
        self._derived.evict()

    def apply(self, batch: Batch, rules: Records, view: View | None) -> None:
        """Change a batch of copies to show the sizes in a `NineSlice` record for each row.

        Given a view, no picture is made for what is outside it.
        """
        frame_table, s, p = self._frame_table, batch.sprites, batch.positions
        frames = frame_table.numbers(s, batch.entities)
        sizes = np.nan_to_num([rules["width"], rules["height"]]).clip(0, LARGEST)
        shown = s["visible"] & sizes.all(axis=0)
        if view is not None:
            with np.errstate(invalid="ignore", over="ignore"):  # the back end names these
                reach = ((np.abs(s["anchor"].T - 0.5) + 0.5) * sizes + 16).sum(axis=0) * s["scale"]
                shown &= ~(np.abs(p["x"] - view.x) > reach + view.width / view.zoom / 2)
                shown &= ~(np.abs(p["y"] - view.y) > reach + view.height / view.zoom / 2)
        whole, at = np.maximum(np.floor(sizes + 0.5), 1), shown.nonzero()[0]
        keys = np.vstack([s["image"], frames, whole, rules["repeat"], rules["borders"].T])
        numbers: dict[tuple[int, ...], int] = {}
        for i, key in zip(at.tolist(), map(tuple, keys.T[at].astype(int).tolist()), strict=True):
            if key not in numbers:
                try:
                    numbers[key] = self._number(*key)
                except TickworkError as error:
                    raise blame(error, batch.entities[i]) from None
            frames[i] = numbers[key]
        s["image"], s["frame"], s["visible"], s["stretch"] = 0, frames, shown, (sizes / whole).T
        batch.numbered = True

    def _number(
        self, image: int, frame: int, width: int, height: int, repeat: int, *given: int
    ) -> int:
        w, h = int(self._frame_table.width[frame]), int(self._frame_table.height[frame])
        if min(given) < 0:
            slices = self._frame_table.asset_store.sheet(text_of(image)).slices
            in_sheet = frame - int(self._frame_table.first[image])
            given = borders_at(slices, in_sheet, (w, h)) or ()
        size = width, height
        borders = _fitting(text_of(image), (w, h), size, given)
        return self._derived.number(frame, _sliced, size, borders, bool(repeat), self._smooth)


def nine_sliced(
    name: str, image: pygame.Surface, size: tuple[int, int], given: Borders | None, *, smooth: bool
) -> pygame.Surface:
    """An image at a size, for what keeps its own pictures."""
    return _sliced(image, size, _fitting(name, image.size, size, given), False, smooth)


def _fitting(
    name: str, own: tuple[int, int], size: tuple[int, int], given: Sequence[int] | None
) -> Borders:
    """The borders that are given, if they suit the image, or else its thirds."""
    (w, h), (width, height) = own, size
    left, top, right, bottom = borders = tuple(given or (w // 3, h // 3) * 2)
    if (left + right >= w and width > w) or (top + bottom >= h and height > h):
        problem = "leave it no middle"
    elif left + right > w or top + bottom > h:
        problem = "do not fit it"
    else:
        return left, top, right, bottom
    raise BadValue(f"{name!r} is {w}x{h}, and NineSlice.borders {borders} {problem}")


def _sliced(
    image: pygame.Surface, size: tuple[int, int], borders: Borders, repeat: bool, smooth: bool
) -> pygame.Surface:
    pixels = pygame.surfarray.array2d(image).view(np.uint32).T
    for axis in 1, 0:
        near, far = borders[1 - axis], borders[3 - axis]
        pixels = _resized(pixels.swapaxes(0, axis), size[1 - axis], near, far, repeat, smooth)
        pixels = pixels.swapaxes(0, axis)
    result = blank(size)
    pygame.surfarray.pixels2d(result).view(np.uint32).T[...] = pixels
    return result


def _resized(
    rows: Records, length: int, near: int, far: int, repeat: bool, smooth: bool
) -> Records:
    """Rows of ARGB, made into `length` rows. Borders that have no room shrink together."""
    shrink = min(length / max(near + far, 1), 1)
    start = math.floor(near * shrink + 0.5)
    stop = start if shrink < 1 else length - far
    result = np.empty((length, rows.shape[1]), np.uint32)
    old, new = pairwise((0, near, len(rows) - far, len(rows))), pairwise((0, start, stop, length))
    for third, (source, target) in enumerate(zip(old, new, strict=True)):
        part, out = rows[slice(*source)], result[slice(*target)]
        if not len(out):
            continue
        if len(part) == len(out) or (part == part[0]).all():
            out[...] = part[: len(out) if len(part) == len(out) else 1]
        elif repeat and third == 1:
            out[...] = part[np.arange(len(out)) % len(part)]
        elif smooth:
            out[...] = _interpolated(part, len(out))
        else:
            out[...] = part[(2 * np.arange(len(out)) + 1) * len(part) // (2 * len(out))]
    return result


def _interpolated(rows: Records, length: int) -> Records:
    """By Pillow, which weighs colours by their alpha, so that clear pixels leave no dark fringe."""
    from PIL import Image

    width = rows.shape[1]
    image = Image.frombytes("RGBA", (width, len(rows)), rows.tobytes())
    resized = image.resize((width, length), Image.Resampling.BILINEAR)
    return np.frombuffer(resized.tobytes(), np.uint32).reshape(length, width)
