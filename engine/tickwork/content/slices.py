"""Slices: named rectangles of a sheet, which may move from frame to frame."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tickwork.content.names import composed
from tickwork.core import checks
from tickwork.core.checks import Point

KEY_BYTES = 512
"""What a key counts for against the limit on unpacked size."""
_FAR = 1 << 24

Rect = tuple[int, int, int, int]
"""Left, top, width and height, in pixels of a frame."""


class SliceKey(NamedTuple):
    """Where a slice is from one frame on."""

    frame: int
    bounds: Rect
    """Without a width or a height while the slice is hidden."""
    centre: Rect | None = None
    """The middle of a nine-slice, from the frame's corner as `bounds` is."""
    pivot: tuple[int, int] | None = None
    """From the frame's corner too."""


Slices = Mapping[str, Sequence[SliceKey]]
"""Each one's keys, in order of frame."""


def slice_key(
    frame: int, bounds: Sequence[int], centre: Sequence[int] | None, pivot: Sequence[int] | None
) -> SliceKey:
    """A key as Aseprite writes it, with the centre and the pivot from the slice's own corner."""
    x, y, w, h = _pixels("a slice's bounds", bounds)
    key = SliceKey(frame, (x, y, w, h))
    if centre and min(centre[2:]) > 0:
        left, top, wide, tall = _pixels("its centre", centre)
        key = key._replace(centre=(x + left, y + top, wide, tall))
    if pivot:
        left, top = _pixels("its pivot", pivot)
        key = key._replace(pivot=(x + left, y + top))
    return key


def _pixels(what: str, numbers: Sequence[int]) -> list[int]:
    return [checks.whole(what, each, low=-_FAR, high=_FAR) for each in numbers]


def by_name(slices: Iterable[tuple[str, Iterable[SliceKey]]]) -> Slices:
    """A file's slices. A name used again becomes "blade 2", "blade 3" and so on."""
    named: dict[str, Sequence[SliceKey]] = {}
    uses: dict[str, int] = {}
    for stem, keys in slices:
        name = stem = composed(stem) or "Slice"
        while name in named:
            uses[stem] = uses.get(stem, 1) + 1
            name = f"{stem} {uses[stem]}"
        named[name] = sorted(keys, key=lambda key: key.frame)
    return named


def key_at(keys: Sequence[SliceKey], frame: int) -> SliceKey | None:
    """What holds on a frame; None before the first key, and while the slice is hidden."""
    at = bisect_right(keys, frame, key=lambda key: key.frame)
    return keys[at - 1] if at and min(keys[at - 1].bounds[2:]) > 0 else None


def pivots_of(slices: Slices, sizes: Sequence[tuple[int, int]]) -> dict[int, Point]:
    """For frames of some sizes, the pivot of a slice that fills each, as a fraction of it."""
    pivots = {}
    for keys in slices.values():
        for frame, (width, height) in enumerate(sizes) if any(key.pivot for key in keys) else ():
            if (key := key_at(keys, frame)) and key.pivot and key.bounds == (0, 0, width, height):
                pivots[frame] = key.pivot[0] / width, key.pivot[1] / height
    return pivots


def borders_at(slices: Slices, frame: int, size: tuple[int, int]) -> Rect | None:
    """A frame's left, top, right and bottom, by its only nine-slice or by one that fills it."""
    nines = [key for keys in slices.values() if (key := key_at(keys, frame)) and key.centre]
    if len(nines) > 1:
        nines = [key for key in nines if key.bounds == (0, 0, *size)]
    if not nines or not nines[0].centre:
        return None
    x, y, w, h = nines[0].centre
    return max(x, 0), max(y, 0), max(size[0] - x - w, 0), max(size[1] - y - h, 0)
