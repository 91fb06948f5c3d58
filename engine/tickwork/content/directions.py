"""The directions that the rows of a sprite sheet face, as angles."""

from collections.abc import Iterable, Sequence
from types import MappingProxyType

from tickwork.core import checks
from tickwork.core.errors import BadValue

Directions = int | Sequence[str | float]

_NAMES = "right", "down_right", "down", "down_left", "left", "up_left", "up", "up_right"
_ANGLES = MappingProxyType({name: 45.0 * i for i, name in enumerate(_NAMES)})


def angles(name: str, directions: Directions, rows: int) -> tuple[float, ...]:
    """Degrees clockwise for each row of a set. A count goes counter-clockwise from the right."""
    what = f"the directions of {name!r}"
    if isinstance(directions, Iterable) and not isinstance(directions, str):
        ways = tuple(
            _ANGLES[checks.choice(what, way, _ANGLES)]
            if isinstance(way, str)
            else checks.number(what, way) % 360
            for way in directions
        )
        if not ways or len(set(ways)) < len(ways):
            raise BadValue(f"{what} must list each row's way once, not {directions!r}")
    else:
        count = checks.whole(what, directions, low=1, high=3600)
        ways = tuple(-360 * row / count % 360 for row in range(count))
    if rows % len(ways):
        raise BadValue(f"{name!r} has {rows} rows, which {len(ways)} directions do not divide")
    return ways if len(ways) > 1 else ()
