"""Validators for what users pass in. Each returns the value in its stored form, or raises."""

import math
import operator
from collections.abc import Collection, Iterable
from numbers import Real
from typing import Any

import numpy as np

from tickwork.core.errors import BadType, BadValue, suggest

Point = tuple[float, float]
Area = tuple[float, float, float, float]
"""Left, top, width and height."""
_PLAIN = frozenset({float, int})


def number(
    what: str, value: Any, *, low: float = -math.inf, high: float = math.inf, above: bool = False
) -> float:
    """A finite number from `low` to `high`; with `above`, `low` itself is refused."""
    if type(value) in _PLAIN and low < value <= high and -1e300 < value < 1e300:
        return float(value)
    if type(value) not in _PLAIN and not isinstance(value, Real):
        raise BadType(f"{what} must be a number, not {value!r}")
    try:
        result = float(value)
    except OverflowError:
        result = math.inf
    if not math.isfinite(result):
        raise BadValue(f"{what} must be finite, not {result}")
    if result < low or (above and result == low):
        raise BadValue(f"{what} must be {'above' if above else 'at least'} {low:g}, not {value}")
    if result > high:
        raise BadValue(f"{what} must be at most {high:g}, not {value}")
    return result


def positive(what: str, value: Any, *, high: float = math.inf) -> float:
    """A finite number above zero."""
    return number(what, value, low=0, high=high, above=True)


def whole(what: str, value: Any, *, low: int = -(2**63), high: int = 2**63 - 1) -> int:
    """An integer from `low` to `high`."""
    try:
        result = operator.index(value)
    except TypeError:
        raise BadType(f"{what} must be a whole number, not {value!r}") from None
    if result < low:
        raise BadValue(f"{what} must be at least {low}, not {result}")
    if result > high:
        raise BadValue(f"{what} must be at most {high}, not {result}")
    return result


def flag(what: str, value: Any) -> bool:
    """True or False; 1 and 0 are taken for them."""
    if value is True or value is False:
        return value
    if isinstance(value, int | np.bool_ | np.integer) and value in (0, 1):
        return bool(value)
    raise BadType(f"{what} must be True or False, not {value!r}")


def text(what: str, value: Any) -> str:
    """A string that can be drawn, saved and printed."""
    if type(value) is str and value.isascii():
        return value
    if not isinstance(value, str):
        raise BadType(f"{what} must be a string, not {value!r}")
    if not value.isascii():
        try:
            value.encode("utf-8")
        except UnicodeEncodeError:
            raise BadValue(f"{what} must be valid Unicode, and {value!r} has a surrogate") from None
    return str.__str__(value)


def choice(what: str, value: Any, options: Collection[str]) -> str:
    """One of a few names."""
    if (name := text(what, value)) not in options:
        raise BadValue(f"{what} cannot be {value!r}{suggest(value, options)}")
    return name


def items(what: str, value: Any, count: int, form: str) -> tuple[Any, ...]:
    """Exactly `count` things; `form` shows the user what was expected."""
    if type(value) is tuple and len(value) == count:
        return value
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise BadType(f"{what} must be {form}, not {value!r}")
    result = tuple(value)
    if len(result) != count:
        raise BadValue(f"{what} must be {form}, not {value!r}")
    return result


def point(what: str, value: Any) -> Point:
    """Two finite numbers."""
    x, y = items(what, value, 2, "(x, y)")
    return number(what, x), number(what, y)


def area(what: str, value: Any) -> Area:
    """A rectangle with no negative side, from four numbers or a `pygame.Rect`."""
    x, y, w, h = items(what, value, 4, "(left, top, width, height)")
    return (
        number(what, x),
        number(what, y),
        number(f"the width of {what}", w, low=0),
        number(f"the height of {what}", h, low=0),
    )


def size(what: str, value: Any, *, high: int) -> tuple[int, int]:
    """A width and a height in whole pixels."""
    w, h = items(what, value, 2, "(width, height)")
    return whole(what, w, low=1, high=high), whole(what, h, low=1, high=high)
