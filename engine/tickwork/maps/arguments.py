"""Filling a bundle function's parameters from an object, checked against their annotations."""

import inspect
import re
import typing
from collections.abc import Callable, Mapping
from enum import Enum
from pathlib import Path
from types import UnionType
from typing import Any

import msgspec
import pygame

from tickwork.core.errors import BadType, BadValue, suggest
from tickwork.ecs.wiring import name_of


def fold(name: str) -> str:
    """One spelling for "Max Speed", "maxSpeed" and "max_speed"."""
    return re.sub(r"[\W_]", "", name).casefold()


def call(
    function: Callable[..., Any],
    facts: Mapping[str, Any],
    properties: Mapping[str, Any],
) -> Any:
    """Call a function with what it names. A property hides a fact of the same name."""
    offered = {fold(name): value for name, value in (*facts.items(), *properties.items())}
    signature, title = inspect.signature(function), name_of(function)
    positional, named = [], dict[str, Any]()
    for name, parameter in signature.parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            taken = set(map(fold, signature.parameters))
            named |= {k: v for k, v in properties.items() if fold(k) not in taken}
        elif parameter.kind is not parameter.VAR_POSITIONAL:
            required = parameter.default is parameter.empty
            if fold(name) not in offered and required:
                raise BadValue(
                    f"{title} needs {name!r}, which it lacks{suggest(name, [*facts, *properties])}"
                )
            value = offered.get(fold(name))
            if value is None and not required:
                value = parameter.default
            else:
                value = _checked(value, _annotation(function, parameter), f"{title}'s {name!r}")
            if parameter.kind is parameter.POSITIONAL_ONLY:
                positional.append(value)
            else:
                named[name] = value
    result = function(*positional, **named)
    if result is None and not _admits_none(signature.return_annotation):
        raise BadType(
            f"{title} returned None, not a bundle; to leave an object out on purpose, "
            "declare it `-> Bundle | None`"
        )
    return result


def _admits_none(annotation: Any) -> bool:
    if isinstance(annotation, str):
        return bool(re.search(r"\| *None|None *\||Optional", annotation))
    return type(None) in typing.get_args(annotation)


def _annotation(function: Any, parameter: inspect.Parameter) -> Any:
    if not isinstance(parameter.annotation, str):
        return Any if parameter.annotation is parameter.empty else parameter.annotation
    try:
        scope = getattr(inspect.unwrap(getattr(function, "func", function)), "__globals__", {})
        return eval(parameter.annotation, scope)  # the game's own source, never a file's
    except NameError:  # a class local to a function cannot be reached, so cannot be checked
        return Any


def _checked(value: Any, wanted: Any, what: str) -> Any:
    try:
        return msgspec.convert(
            _coerced(value, wanted), wanted, dec_hook=_build, from_attributes=True
        )
    except (msgspec.ValidationError, TypeError) as error:
        name = wanted.__name__ if isinstance(wanted, type) else wanted
        raise BadType(f"{what} must be {name}, not {value!r} ({error})") from None


def _coerced(value: Any, wanted: Any) -> Any:
    """What an editor means, where msgspec would refuse: 3.0 for 3, or an enum member's name."""
    union = typing.get_origin(wanted) in (typing.Union, UnionType)
    options = typing.get_args(wanted) if union else (wanted,)
    if isinstance(value, list):
        inner = next(filter(None, map(typing.get_args, options)), (Any,))
        return [_coerced(each, inner[0]) for each in value]
    if isinstance(value, tuple) and len(value) == 4 and tuple[int, int, int] in options:
        return value[:3]  # a colour
    if isinstance(value, float) and value.is_integer() and int in options and float not in options:
        return int(value)
    if isinstance(value, Path) and str in options:
        return value.stem  # as an asset is named
    for option in options if isinstance(value, str) else ():
        if isinstance(option, type) and issubclass(option, Enum):
            members = {fold(name): member.value for name, member in option.__members__.items()}
            return members.get(fold(value), value)
    return value


def _build(wanted: type, value: Any) -> Any:
    return wanted(value) if wanted in (pygame.Color, pygame.Vector2, Path) else value
