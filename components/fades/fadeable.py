"""Which fields can fade, and their values as plain numbers."""

import ctypes
import functools
import inspect
import re
from collections.abc import Iterable
from dataclasses import is_dataclass
from numbers import Integral, Real
from typing import Any

from tickwork.components.attachments.attached import Attached
from tickwork.components.graphics.viewpoint import Viewpoint
from tickwork.components.position import Position
from tickwork.components.values.colour import rgb_or_rgba
from tickwork.components.velocity import Velocity
from tickwork.core import checks
from tickwork.core.errors import BadField, BadType, BadValue, suggest
from tickwork.ecs.fields import Choice, Entity, Field, Name, OptionalEntity
from tickwork.ecs.keywords import field_hint, public
from tickwork.ecs.naming import is_built_in
from tickwork.ecs.packed import Packed

Value = float | tuple[float, ...]
WITH_XY = Position, Velocity, Attached
"""The packed types whose `xy` fades as their `x` and `y`."""
_ONLY = "only numbers, points and colours fade"


def numbers(what: str, value: Any) -> tuple[float, ...]:
    """A number, a point or a colour as one to four floats."""
    if isinstance(value, str):
        value = rgb_or_rgba(what, value)
    parts = tuple(value) if isinstance(value, Iterable) else (value,)
    if not 0 < len(parts) <= 4 or any(
        isinstance(part, bool) or not isinstance(part, Real) for part in parts
    ):
        raise BadType(f"{what} cannot fade to or from {value!r}: {_ONLY}")
    return tuple(checks.number(what, part, low=-(2**53), high=2**53) for part in parts)


class Numbers(Field[Value | None, Any]):
    """A packed number, point or colour, or None: how many numbers it has, then the numbers."""

    ctype = ctypes.c_double * 5  # the width is part of the save format
    limits = None

    def encode(self, value: Any) -> tuple[float, ...]:
        parts = () if value is None else numbers(self.label, value)
        return (len(parts), *parts)

    def decode(self, stored: Any) -> Value | None:
        parts = tuple(stored[1 : 1 + int(stored[0])])
        return parts[0] if len(parts) == 1 else parts or None


def fitted(cls: type, field: str, value: Any) -> tuple[tuple[float, ...], bool]:
    """A value as the field would hold it, and whether the field takes only whole numbers."""
    usual = type(value) in (int, str) or (type(value) is float and value != 0)  # which has a sign
    return (_remembered if usual and is_built_in(cls) else _fitted)(cls, field, value)


def _fitted(cls: type, field: str, value: Any) -> tuple[tuple[float, ...], bool]:
    what = f"{cls.__name__}.{field}"
    if issubclass(cls, Packed):
        value = _packed(cls, field, value)
    elif field == "xy" and issubclass(cls, Viewpoint):
        value = checks.point(what, value)
    elif field not in getattr(cls, "_internal", ()) and (
        rule := getattr(cls, "_rules", {}).get(field)
    ):
        value = rule(what, value)
        if isinstance(value, str):
            raise BadType(f"{what} is text: {_ONLY}")
    else:
        return _plain(cls, field, value)
    return numbers(what, value), _whole(value)


_remembered = functools.lru_cache(maxsize=256, typed=True)(_fitted)


def is_preference(cls: type, field: str) -> bool:
    """Whether a field is the player's rather than state, so that no fade may keep its value."""
    return field in getattr(cls, "_preferences", ())


def _whole(value: Any) -> bool:
    parts = value if isinstance(value, Iterable) else (value,)
    return all(isinstance(part, Integral) for part in parts)


def _packed(cls: type[Packed], field: str, value: Any) -> Any:
    members, what = {member.name: member for member in cls._members}, f"{cls.__name__}.{field}"
    if field == "xy" and cls in WITH_XY:
        return checks.point(what, value)
    if field not in (known := public(cls, members)):
        known += ["xy"] * (cls in WITH_XY)
        raise BadField(f"{cls.__name__} has no field {field!r}{suggest(field, known)}")
    member = members[field]
    if member.ctype is ctypes.c_bool or isinstance(
        member.field, Name | Choice | Entity | OptionalEntity
    ):
        raise BadType(f"{what} cannot fade: {_ONLY}")
    if member.field is None:
        return checks.number(what, value)
    return member.field.decode(member.field.encode(value))


def _plain(cls: type, field: str, value: Any) -> tuple[tuple[float, ...], bool]:
    """The same for a field with no rule, where only its annotation says what it holds."""
    what, hints = f"{cls.__name__}.{field}", _hints(cls)
    declared = is_dataclass(cls) or hasattr(cls, "_rules") or cls.__module__.startswith("tickwork")
    if field not in hints and isinstance(getattr(cls, field, None), property):
        raise BadField(f"{what} can only be read, so it cannot fade")
    if field not in hints and declared:
        raise BadField(f"{cls.__name__} has no field {field!r}{field_hint(cls, field, hints)}")
    options = getattr(cls, "__dataclass_params__", None)
    if issubclass(cls, tuple) or (options and options.frozen):
        raise BadType(f"{what} cannot fade, because {cls.__name__} is frozen")
    words = set(re.findall(r"\w+", str(hints.get(field, "")))) - {"class", "None"}
    if words in ({"str"}, {"bool"}):
        raise BadType(f"{what} cannot fade: {_ONLY}")
    if words in ({"int"}, {"float"}):
        value = (checks.whole if "int" in words else checks.number)(what, value)
    parts = numbers(what, value)
    if words & {"float", "Point", "Vector2", "Vector3", "FRect"}:
        return parts, False
    colour = isinstance(value, str) or (len(parts) > 2 and _whole(value))
    whole = colour or bool(words & {"int", "Color", "Rect"})
    if whole and any(part % 1 for part in parts):
        raise BadValue(f"{what} takes whole numbers, not {value!r}")
    return parts, whole


def _hints(cls: type) -> dict[str, Any]:
    """The annotation of each public field and writable property."""
    hints: dict[str, Any] = dict.fromkeys(getattr(cls, "_rules", ()), "")
    for base in reversed(cls.__mro__):
        hints |= inspect.get_annotations(base)
        for name, member in vars(base).items():
            if isinstance(member, property) and member.fset:
                hints[name] = getattr(member.fget, "__annotations__", {}).get("return", "")
    return {name: hints[name] for name in public(cls, hints) if not name.startswith("_")}
