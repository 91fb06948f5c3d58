"""Cutting lines into square cells of the framebuffer, each with the segments that touch it.

A back end then paints a cell as it would a sprite, and no two cells of a line overlap.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tickwork.components.graphics.viewpoint import turned
from tickwork.core.arrays import Floats, runs
from tickwork.ecs.pool import Rows
from tickwork.kernels.layout import NUDGE
from tickwork.render.camera import View
from tickwork.render.lines import Lines

_FAR = 1 << 14
"""Pixels beyond which a segment is cut short, so that single precision will do."""
_OFF_THE_TIE = 0.013, 0.007
"""Moves a hard edge off the centres of pixels, where it so often is."""


class Cells(NamedTuple):
    """Cell `i` is touched by `segments[members[starts[i] : starts[i + 1]]]`."""

    line: Rows
    left: Rows
    top: Rows
    starts: Rows
    members: Rows
    segments: NDArray[np.float32]
    """Shape (n, 8), on the framebuffer: x, y, radius and alpha, then the change in each."""


@np.errstate(invalid="ignore", over="ignore", divide="ignore")  # what overflows is left out
def cells_of(lines: Lines, view: View, side: int, *, smooth: bool) -> Cells:
    """The cells in view, which are `side` pixels square."""
    ends = _on_framebuffer(lines.segments, view, smooth)
    x0, y0, r0, _, x1, y1, r1, _ = ends
    reach = np.maximum(r0, r1) + 0.5
    seen = np.isfinite(x1 - x0 + y1 - y0)
    for a, b, length in (x0, x1, view.width), (y0, y1, view.height):
        seen &= (np.maximum(a, b) > -reach) & (np.minimum(a, b) < length + reach)
    owner = lines.owner
    if not seen.all():
        ends, owner, reach = ends.compress(seen, axis=1), owner[seen], reach[seen]
    if np.abs(ends).max(initial=0) > _FAR:
        _shorten(ends, reach, view)
    ends[4:] -= ends[:4]
    across, down = -(-view.width // side), -(-view.height // side)
    segment, cell = _touched(ends[[0, 1, 4, 5]] / side, reach / side, across, down)
    # One sort of values, which is several times faster than an argsort.
    bits = len(owner).bit_length()
    keys = np.sort((owner.take(segment) * (across * down) + cell) << bits | segment)
    members, keys = keys & (1 << bits) - 1, keys >> bits
    changes = np.ones(len(keys) + 1, np.bool_)
    np.not_equal(keys[1:], keys[:-1], out=changes[1:-1])
    starts = changes.nonzero()[0]
    line, cell = np.divmod(keys.take(starts[:-1]), across * down)
    row, column = np.divmod(cell, across)
    segments = np.ascontiguousarray(ends.T, np.float32)
    return Cells(line, column * side, row * side, starts, members, segments)


def _on_framebuffer(segments: Floats, view: View, smooth: bool) -> Floats:
    ends = segments.copy()
    x, y, radius = ends[0::4], ends[1::4], ends[2::4]
    x[...], y[...] = turned((x - view.x) * view.zoom, (y - view.y) * view.zoom, -view.angle)
    x += view.width / 2
    y += view.height / 2
    radius *= view.zoom
    if not smooth:
        # An even line keeps to whole pixels, so that its shape holds as it moves.
        even, width = radius[0] == radius[1], np.maximum(np.floor(2 * radius[0] + 0.5), 1)
        radius[...] = np.where(even, width / 2, np.maximum(radius, 0.5))
        centre = width % 2 / 2
        for values, hair in zip((x, y), _OFF_THE_TIE, strict=True):
            values[...] = np.where(even, np.floor(values + NUDGE - centre) + centre, values) + hair
    return ends


def _shorten(ends: Floats, reach: Floats, view: View) -> None:
    """Slide each far end along its segment, to where it is just too far to be seen."""
    for near, far in (ends[:4], ends[4:]), (ends[4:], ends[:4]):
        for axis, length in enumerate((view.width, view.height)):
            limit = far[axis].clip(-reach - 1, length + reach + 1)
            share = np.nan_to_num((limit - near[axis]) / (far[axis] - near[axis]), nan=1).clip(0, 1)
            cut = np.abs(far[axis] - limit) > _FAR
            far[...] = np.where(cut, near + (far - near) * share, far)
            far[axis] = np.where(cut, limit, far[axis])


def _touched(paths: Floats, reach: Floats, across: int, down: int) -> tuple[Rows, Rows]:
    """Pairs of a segment and a cell that it may touch, found row by row. Lengths are in cells."""
    _, y, _, dy = paths
    segment, row = _spanned(y, y + dy, reach, down)
    (x, y, dx, dy), reach = paths.take(segment, axis=1), reach.take(segment)
    dy = np.where(dy == 0, 1e-12, dy)
    enter, leave = (((edge - y) / dy).clip(0, 1) for edge in (row - reach, row + 1 + reach))
    strip, column = _spanned(x + dx * enter, x + dx * leave, reach, across)
    return segment.take(strip), row.take(strip) * across + column


def _spanned(a: Floats, b: Floats, reach: Floats, count: int) -> tuple[Rows, Rows]:
    first = (np.minimum(a, b) - reach).clip(0, count).astype(np.intp)
    stop = (np.maximum(a, b) + reach + 1).clip(0, count).astype(np.intp)
    return runs(first, stop - first)
