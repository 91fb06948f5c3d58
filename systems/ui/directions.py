"""The one rule for what the arrows lead to, among widgets and among what the keys can drag."""

from collections.abc import Iterable
from typing import TypeVar

from tickwork.core.checks import Area

Way = tuple[int, int]
"""One of the four directions, as an x and a y."""
_Thing = TypeVar("_Thing")


def next_along(origin: Area, way: Way, others: Iterable[tuple[_Thing, Area]]) -> _Thing | None:
    """Of some things with their boxes, the next one way from a box. Of equals, the first."""
    scored = ((score, thing) for thing, area in others if (score := _score(origin, area, way)))
    return min(scored, key=lambda each: each[0], default=((), None))[1]


def middle(area: Area) -> tuple[float, float]:
    """The centre of a box."""
    return float(area[0] + area[2] / 2), float(area[1] + area[3] / 2)


def _score(origin: Area, other: Area, way: Way) -> tuple[float, ...] | None:
    """Lower is better: in line before out of line, then near before far. None if it is behind."""
    axis, sign = abs(way[1]), sum(way)
    (start, length), (at, size) = ((a[1 - axis], a[3 - axis]) for a in (origin, other))
    aside = max(at - start - length, start - at - size)
    (start, length), (at, size) = ((a[axis], a[axis + 2]) for a in (origin, other))
    gap = at - start - length if sign > 0 else start - at - size
    apart = [there - here for here, there in zip(middle(origin), middle(other), strict=True)]
    # Boxes that overlap, as the cards of a hand do, go by their centres.
    if gap <= -min(length, size) / 2 and not (aside < 0 and sign * apart[axis] > 0.5):
        return None
    # Up and down must not pass over a row that is out of line.
    far = max(gap, 0) + max(aside, 0) / (8 if axis else 1)
    return aside >= 0 and not axis, far, sign * apart[axis] * (gap < 0), abs(apart[1 - axis])
