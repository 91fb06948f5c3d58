"""Type annotations of a game's fields: written into saves, and checked against loaded values."""

import functools
import inspect
import sys
import types
import typing
from collections import deque
from contextlib import suppress
from enum import Flag
from typing import Any, get_args, get_origin

from tickwork.ecs.fields import Name
from tickwork.ecs.naming import display_name, is_built_in
from tickwork.ecs.packed import Packed
from tickwork.state.classes import field_names
from tickwork.state.schema import Description

_UNIONS = typing.Union, types.UnionType
_PLAIN = {"b": bool, "i": int, "u": int, "f": float}
"""The Python type for each kind of NumPy number."""


@functools.lru_cache(maxsize=1024)
def hints_of(cls: Any) -> dict[str, Any]:
    """The annotation of each field that the game declares, rather than inherits from the engine."""
    names, hints, inherited = field_names(cls) or (), dict[str, Any](), set[object]()
    for base in reversed(cls.__mro__):
        fields = vars(base).get("__dataclass_fields__", {})
        own = {name: field.type for name, field in fields.items() if field not in inherited}
        inherited.update(fields.values())
        if not is_built_in(base):
            scope = getattr(sys.modules.get(base.__module__), "__dict__", {})
            own = own if fields else inspect.get_annotations(base)
            hints |= {n: _resolved(hint, scope, base) for n, hint in own.items() if n in names}
    for member in cls._members if issubclass(cls, Packed) else ():
        if member.name in hints:
            plain = _PLAIN.get(cls._dtype[member.name].kind, Any)
            hints[member.name] = str if isinstance(member.field, Name) else plain
    return hints


def _resolved(hint: Any, scope: dict[str, Any], owner: type) -> Any:
    """A hint with its quoted names looked up, so that quoting one changes nothing."""
    holder = types.SimpleNamespace(__annotations__={"hint": hint})
    names = {k: v for k, v in vars(owner).items() if isinstance(v, type)} | {owner.__name__: owner}
    try:
        return typing.get_type_hints(holder, scope, names)["hint"]  # the game's source, no file's
    except Exception:  # a name local to a function, say
        return hint


@functools.lru_cache(maxsize=1024)
def describe(cls: Any) -> Description:
    """What a save records of one of the game's types."""
    members = cls.__members__.items() if issubclass(cls, Flag) else ()
    return Description(
        cls.__module__,
        {name: text(hint) for name, hint in sorted(hints_of(cls).items())},
        {name: str(member.value) for name, member in members if member.name == name},
    )


def text(hint: Any) -> str:
    """A hint without modules, and the same however it was spelt."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in _UNIONS:
        return " | ".join(sorted(map(text, arguments)))
    if origin is typing.Literal:
        return f"Literal[{', '.join(sorted(map(repr, arguments)))}]"
    if origin:
        return f"{text(origin)}[{', '.join(map(text, arguments))}]" if arguments else text(origin)
    if hint is types.NoneType:
        return "None"
    if isinstance(hint, type):
        return display_name(hint)
    return hint if isinstance(hint, str) else getattr(hint, "__name__", "...")


def fits(value: Any, hint: Any) -> bool:
    """Whether a value may be what a hint describes. A hint that cannot be tested admits any."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in _UNIONS:
        return any(fits(value, each) for each in arguments)
    if origin is typing.Literal:
        return any(type(value) is type(each) and value == each for each in arguments)
    if isinstance(hint, typing.NewType):
        return fits(value, hint.__supertype__)
    with suppress(TypeError):  # Any, a protocol or a name that was not found
        if not isinstance(value, int | float if hint is float else origin or hint):
            return False
        return _contents_fit(value, origin, arguments)
    return True


def _contents_fit(value: Any, origin: Any, arguments: tuple[Any, ...]) -> bool:
    if origin is tuple and arguments and arguments[-1] is not ...:
        return len(value) == len(arguments) and all(map(fits, value, arguments))
    if type(value) is dict and len(arguments) == 2:
        return all(fits(k, arguments[0]) and fits(v, arguments[1]) for k, v in value.items())
    if arguments and type(value) in (list, tuple, set, frozenset, deque):
        return all(fits(each, arguments[0]) for each in value)
    return True


def is_of(value: Any, hint: Any) -> bool:
    """`fits`, without one kind of number standing for another."""
    if get_origin(hint) in _UNIONS:
        return any(is_of(value, each) for each in get_args(hint))
    return type(value) is hint if hint in (int, float) else fits(value, hint)


def classes_in(hint: Any) -> list[type]:
    """Every class that a hint mentions, and the enum of each member in a `Literal`."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is typing.Literal:
        return list(map(type, arguments))
    own = [each for each in (hint, origin) if isinstance(each, type)]
    return own + [cls for each in arguments for cls in classes_in(each)]
