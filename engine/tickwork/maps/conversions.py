"""Making an editor's value into the type that a bundle function's annotation names."""

import dataclasses
import functools
import operator
import re
import typing
from collections.abc import Iterable, Mapping
from enum import Enum, Flag
from pathlib import Path
from types import UnionType
from typing import Any

import msgspec
import pygame

from tickwork.content.names import composed
from tickwork.core.ids import BuiltId

_BUILT = (pygame.Color, pygame.Vector2, Path)
_COLOURS = (pygame.Color, tuple[int, int, int], tuple[int, int, int, int])
_REFUSALS = (ValueError, TypeError)


@functools.lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """One spelling for "Max Speed", "maxSpeed" and "max_speed"."""
    return re.sub(r"[\W_]", "", composed(name)).casefold()


class Converter:
    """Converts the values of one object. Raises `ValueError` or `TypeError` for a misfit."""

    def __init__(self) -> None:
        self.unused: list[str] = []
        """The members of Tiled classes for which a dataclass has no field."""

    def convert(self, value: Any, wanted: Any, *, member: bool = False) -> Any:
        """The value as a type. A `member` of a class has lost its own type if it is from JSON."""
        if type(value) is BuiltId:  # which msgspec would make a plain number
            plain = self.convert(int(value), wanted, member=member)
            return value if type(plain) is int else plain
        origin, arguments = typing.get_origin(wanted), typing.get_args(wanted)
        if origin in (typing.Union, UnionType):
            return self._first_fit(value, arguments, member)
        if member and wanted in _COLOURS and re.fullmatch("#[0-9a-fA-F]{8}", str(value)):
            value = tuple(bytes.fromhex(value[3:] + value[1:3]))
        if isinstance(value, Mapping) and (fields := _fields(wanted)) is not None:
            return wanted(**self._members(value, wanted, fields))
        if isinstance(value, Mapping) and origin in (dict, Mapping) and arguments:
            return {key: self.convert(v, arguments[1], member=True) for key, v in value.items()}
        if isinstance(value, list) and arguments and arguments[1:] in ((), (...,)):
            items = [self.convert(each, arguments[0], member=member) for each in value]
            return msgspec.convert(items, origin)
        if wanted in _BUILT:
            return wanted(value)
        try:
            return msgspec.convert(_meant(value, wanted), wanted, dec_hook=_build)
        except msgspec.ValidationError as error:
            raise ValueError(str(error)) from None

    def _first_fit(self, value: Any, options: Iterable[Any], member: bool) -> Any:
        def rank(option: Any) -> int:
            if isinstance(value, str) and isinstance(option, type) and issubclass(option, Enum):
                return 0
            if isinstance(value, str) and member and option in _COLOURS and value.startswith("#"):
                return 0
            return 1 if option is type(value) else 2

        causes = []
        for option in sorted(options, key=rank):
            try:
                return self.convert(value, option, member=member)
            except _REFUSALS as error:
                causes.append(error)
        raise causes[0]

    def _members(
        self, value: Mapping[str, Any], wanted: type, fields: Mapping[str, tuple[Any, bool]]
    ) -> dict[str, Any]:
        names, found = {fold(name): name for name in fields}, {}
        for key, each in value.items():
            if (name := names.get(fold(key))) is None:
                self.unused.append(f"{wanted.__name__}.{key}")
            elif each is not None or fields[name][1]:
                try:
                    found[name] = self.convert(each, fields[name][0], member=True)
                except _REFUSALS as error:
                    raise ValueError(f"its {key!r}: {error}") from None
        return found


def _fields(wanted: Any) -> dict[str, tuple[Any, bool]] | None:
    """A dataclass's parameters, each with its annotation and whether it is required."""
    if not (isinstance(wanted, type) and dataclasses.is_dataclass(wanted)):
        return None
    own = [field for field in dataclasses.fields(wanted) if field.init]
    try:
        hints = typing.get_type_hints(wanted, include_extras=True)
    except NameError:  # a class local to a function cannot be reached, so cannot be checked
        hints = {field.name: field.type for field in own if not isinstance(field.type, str)}
    return {
        f.name: (hints.get(f.name, Any), f.default is f.default_factory is dataclasses.MISSING)
        for f in own
    }


def _meant(value: Any, wanted: Any) -> Any:
    """What an editor means, where msgspec would refuse: 3.0 for 3, or an enum member's name."""
    if isinstance(value, tuple) and len(value) == 4 and wanted == tuple[int, int, int]:
        return value[:3]  # a colour
    if isinstance(value, float) and value.is_integer() and wanted is int:
        return int(value)
    if isinstance(value, Path) and wanted is str:
        return value.stem  # as an asset is named
    if isinstance(value, str) and isinstance(wanted, type) and issubclass(wanted, Enum):
        members = {fold(name): member.value for name, member in wanted.__members__.items()}
        names = [fold(name) for name in value.split(",") if name]
        if issubclass(wanted, Flag) and all(name in members for name in names):
            return functools.reduce(operator.or_, (members[name] for name in names), 0)
        return members.get(fold(value), value)
    return value


def _build(wanted: type, value: Any) -> Any:
    return wanted(value) if wanted in _BUILT else value
