"""Deserialising the values of writing.py, and applying a game's migrations to them.

A user's class is filled in without calling it, so a file cannot make a game's code run.
"""

import dataclasses
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from enum import Enum, Flag
from functools import partial
from typing import Any

import msgspec
import numpy as np

from tickwork.components import Fade
from tickwork.components.element import Element
from tickwork.components.graphics.text import Marked
from tickwork.components.values.markup import with_icons
from tickwork.core.errors import TickworkError, near_miss
from tickwork.ecs.naming import display_name, is_built_in
from tickwork.ecs.packed import Packed
from tickwork.ecs.watched import Validated
from tickwork.state.classes import field_names
from tickwork.state.migration import Converter, FieldRename, Fields, Route
from tickwork.state.patches import Patch
from tickwork.state.references import References
from tickwork.state.registry import Registry
from tickwork.state.schema import (
    DEEPEST,
    Description,
    Descriptions,
    SaveError,
    Shared,
    is_snapshot,
    unpack,
)
from tickwork.state.sharing import lists_in
from tickwork.state.writing import GEOMETRY, SEQUENCES, SETS, Mark

_CONTAINERS = {mark: cls for cls, mark in (SEQUENCES | SETS).items()}
_GEOMETRY = {mark: cls for cls, mark in GEOMETRY.items()}


class Reader:
    """Builds values. Malformed ones raise ordinary errors, which the caller turns into its own."""

    def __init__(
        self, registry: Registry, route: Route, types: Descriptions, shared: Shared
    ) -> None:
        self.route, self.references = route, References(route)
        self.dropped: set[str] = set()
        """The saved fields that their types no longer have."""
        self.objects: dict[int, Any] = {}
        """The shared objects, by their numbers in `Shared`."""
        self.live: list[tuple[int, Any]] = []
        """An entity, and the copy that stands for one of its packed components until it is back."""
        self.has_snapshots = False
        """Whether any value has been the bytes of a `world.snapshot`."""
        self.new_ids: Mapping[int, int] | None = None
        """For a state from `Writer.marks_ids`, the ids that are to change."""
        self._registry, self._types, self._shared = registry, types, shared
        self._known: dict[str, tuple[type | None, list[Converter]]] = {}
        self._patches: dict[str, Patch] = {}
        self._numbers: dict[int, tuple[int, list[Any]]] = {}
        """By the id of a shared object's flat form, its number, and that form to keep it alive."""
        for name, saved in types.items():  # first, since one's annotations may bring another
            if now := route.follow(name)[0]:
                registry.search(now, saved.module)

    def resolve(self, name: str) -> tuple[type | None, list[Converter]]:
        """The class for a saved name (None if it was dropped), and the changes to its fields."""
        if name not in self._known:
            now, converters = self.route.follow(name)
            saved = self._types.get(name, Description())
            cls = None if now is None else self._registry.find(now, saved.module)
            self._known[name] = cls, converters
            if cls is not None:
                self._patches[name] = Patch(name, saved, cls, self.route)
        return self._known[name]

    @property
    def met(self) -> set[type]:
        """The types that have been read so far."""
        return {cls for cls, _ in self._known.values() if cls is not None}

    def check_route(self, *, whole: bool) -> None:
        """Hold the migrations to the `whole` of the game's types, or to those that were met."""
        if self.route:
            for name in self.route.new_names() if whole else ():
                self._registry.search(name)
            types = self._registry.known.values() if whole else self.met
            fields = {
                self._registry.name(c): field_names(c) or getattr(c, "__members__", ())
                for c in types
            }
            self.route.check(fields, whole=whole)

    def check_columns(self, name: str, samples: Fields) -> None:
        """Raise if a packed type seems to have renamed one of these saved fields."""
        self._patches[name].check(samples)

    def rows(self, label: str, data: bytes) -> list[Any]:
        """An encoded list, with its elements still flat."""
        rows: list[Any] = unpack(data, list)
        if places := dict(self._shared.get(label, ())):
            for place, flat in enumerate(lists_in(rows)):
                if place in places:
                    self._numbers[id(flat)] = places[place], flat
        return rows

    def component(self, name: str, fields: Collection[str], row: list[Any]) -> Any:
        """An object from one row of a group."""
        built = self.instance(name, dict(zip(fields, map(self.value, row), strict=True)))
        return self._one(row, built) if self._numbers else built

    def value(self, flat: Any, depth: int = 0) -> Any:
        """One value."""
        if type(flat) is not list:
            if type(flat) is bytes:
                self.has_snapshots |= is_snapshot(flat)
            elif not (flat is None or isinstance(flat, int | float | str)):
                if type(flat) is msgspec.msgpack.Ext and self.new_ids is not None:
                    return self.new_ids.get(entity := int.from_bytes(flat.data), entity)
                raise SaveError(f"it holds a bare {type(flat).__name__}, which no save does")
            return flat
        built = self._marked(flat, depth)
        return self._one(flat, built) if self._numbers else built

    def _one(self, flat: list[Any], built: Any) -> Any:
        """The object that was built first, of those that were one when they were saved."""
        if id(flat) not in self._numbers:
            return built
        number = self._numbers[id(flat)][0]
        if number < 0:  # an entity has several packed components, so each place gets a stand-in
            self.live.append((-number, built))
            return built
        first = self.objects.setdefault(number, built)
        return first if type(first) is type(built) else built

    def _marked(self, flat: list[Any], depth: int) -> Any:
        mark, *rest = flat
        if mark == Mark.BIG_INT:
            return int.from_bytes(*rest, signed=True)
        if depth >= DEEPEST:
            raise SaveError(f"its data nests more than {DEEPEST} deep")
        if mark == Mark.OBJECT:
            name, fields = rest
            return self.instance(name, {key: self.value(v, depth + 1) for key, v in fields.items()})
        if mark == Mark.MEMBER:
            name, member = rest
            return self._member(name, self.value(member, depth))
        if mark == Mark.ARRAY:
            dtype, shape, data = rest
            return np.frombuffer(data, numeric(dtype)).reshape(shape).copy()
        values = [self.value(each, depth + 1) for each in rest]
        if mark == Mark.DICT:
            return dict(zip(values[::2], values[1::2], strict=True))
        if mark == Mark.DEQUE:
            return deque(values[1:], values[0])
        return _GEOMETRY[mark](*values) if mark in _GEOMETRY else _CONTAINERS[mark](values)

    def instance(self, name: str, fields: Fields) -> Any:
        """An object from its saved fields. New ones take their defaults; old ones are dropped."""
        cls, converters = self.resolve(name)
        if cls is None:
            return None
        fields, idle = _converted(name, fields, converters)
        names = field_names(cls)
        if names is None:
            raise SaveError(f"{display_name(cls)} is no longer a tag or a dataclass")
        if idle and (lost := sorted(fields.keys() - {*names})):
            raise SaveError(
                f"a migration renames {name}.{idle[0]}, which it lacks, while its {lost[0]!r} "
                f"would be lost{near_miss(idle[0], lost) or '; if that is meant, use drop_field'}"
            )
        self._patches[name].check(fields)
        self.dropped.update(f"{display_name(cls)}.{key}" for key in fields if key not in names)
        values = {key: fields[key] if key in fields else default(cls, key) for key in names}
        if issubclass(cls, Fade):
            values["kind"], values["field"] = self._faded(values["kind"], values["field"])
        if self.route and issubclass(cls, Element) and values.get("bind"):
            kind, field = values["bind"]
            now, field, _ = self.route.field(kind, field)
            values["bind"] = now and (now, field)  # a widget outlives a resource that was dropped
        self.references.follow(cls, values)
        if is_built_in(cls) or issubclass(cls, Packed):
            return self._validated(cls, values)
        if issubclass(cls, tuple):
            return tuple.__new__(cls, values.values())
        thing: Any = object.__new__(cls)
        for key, value in values.items():
            object.__setattr__(thing, key, value)
        return thing

    def follows_fades(self, cls: type) -> bool:
        """Whether a type names another's field, which a migration may have changed."""
        return bool(self.route) and issubclass(cls, Fade)

    def _faded(self, kind: str, field: str) -> tuple[str, str]:
        now, field, converted = self.route.field(kind, field)
        if now is None:
            return kind, field  # it ends when it finds nothing to move
        cls = self._registry.search(now) if converted else None
        if cls and field not in (field_names(cls) or ()) and not hasattr(cls, field):
            raise SaveError(
                f"it has a fade of {now}.{field}, a field that a migration converts away: give "
                'the fade its new field and values with convert("Fade", ...)'
            )
        return now, field

    def _validated(self, cls: Any, values: Fields) -> Any:
        for key, kind in getattr(cls, "_assets", {}).items():
            if isinstance(values[key], str):
                values[key] = self.route.name(kind, values[key])
            elif isinstance(values[key], tuple):
                values[key] = tuple(self.route.asset(kind, each) for each in values[key])
        for member in getattr(cls, "_members", ()):
            if isinstance(values[member.name], bool) and cls._dtype[member.name].kind in "iu":
                values[member.name] = int(values[member.name])  # widened, as a column is
        try:
            if issubclass(cls, Marked) and values.get("markup") and type(values.get("text")) is str:
                values["text"] = with_icons(values["text"], partial(self.route.asset, "image"))
            # Not through the constructor, which takes no field that is the engine's to set.
            component = cls.__new__(cls)
            write = setattr if issubclass(cls, Packed | Validated) else object.__setattr__
            for key, value in values.items():
                write(component, key, value)
            if not issubclass(cls, Packed) and hasattr(cls, "__post_init__"):
                component.__post_init__()
        except (TickworkError, TypeError) as error:
            raise SaveError(f"its {display_name(cls)} does not fit this game's: {error}") from None
        return component

    def _member(self, name: str, member: str | int) -> Any:
        cls, converters = self.resolve(name)
        if cls is None:
            return None
        if issubclass(cls, Flag) and isinstance(member, int):
            names, rest = self._patches[name].members_in(member)
            for each in names:
                rest |= found.value if (found := _named(name, each, cls, converters)) else 0
            return cls(rest)
        return _named(name, str(member), cls, converters)


def _named(name: str, member: str, cls: Any, converters: list[Converter]) -> Any:
    """An enum's member by its saved name, or None if a migration has dropped it."""
    for now in _converted(name, {member: None}, converters)[0]:
        if not issubclass(cls, Enum) or now not in cls.__members__:
            raise SaveError(
                f"it names {name}.{now}, which this game lacks; see rename_field and drop_field"
            )
        return cls[now]
    return None


def _converted(name: str, fields: Fields, converters: list[Converter]) -> tuple[Fields, list[str]]:
    """The fields as they are now, and the old names of the renames that found nothing to do."""
    idle = []
    for convert in converters:
        if isinstance(convert, FieldRename) and not fields.keys() & {convert.old, convert.new}:
            idle.append(convert.old)
        try:
            fields = convert(fields)
        except Exception as error:
            raise SaveError(f"the migration of {name} failed: {error!r}") from error
        if not isinstance(fields, dict):
            raise SaveError(f"the migration of {name} returned {fields!r}, not a dict of fields")
    return fields, idle


def default(cls: Any, name: str) -> Any:
    """The value for a field that a save lacks."""
    if issubclass(cls, Packed):
        value = next(member.default for member in cls._members if member.name == name)
    elif issubclass(cls, tuple):
        value = cls._field_defaults.get(name, ...)
    else:
        field = cls.__dataclass_fields__[name]
        missing = dataclasses.MISSING
        value = field.default if field.default_factory is missing else field.default_factory()
        value = ... if value is missing else value
    if value is ...:
        what = f"{display_name(cls)}.{name}"
        raise SaveError(f"it has no {what}: give that a default, or a migration")
    return value


def numeric(dtype: str) -> np.dtype[Any]:
    """A dtype that a file names, if it is one of plain numbers."""
    if dtype not in (
        "|b1",
        "|i1",
        "|u1",
        "<f2",
        "<f4",
        "<f8",
        *(f"<{k}{n}" for k in "iu" for n in "248"),
    ):
        raise SaveError(f"it holds an array of {dtype!r}, which no save does")
    return np.dtype(dtype)


@contextmanager
def decoding() -> Iterator[None]:
    """Turn whatever a malformed state makes a reader raise into a `SaveError`."""
    try:
        yield
    except TickworkError as error:
        raise SaveError(str(error)) from error.__cause__
    except (
        ValueError,
        msgspec.MsgspecError,  # no ValueError in older versions
        TypeError,
        LookupError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise SaveError(f"its state is malformed ({error!r})") from None
