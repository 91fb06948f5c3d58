"""Filling a bundle function's parameters from an object, checked against their annotations."""

import inspect
import re
import typing
import warnings
from collections.abc import Callable, Collection, Mapping
from typing import Any

from tickwork.core.errors import BadType, BadValue, near_miss, suggest
from tickwork.ecs.wiring import name_of
from tickwork.maps.conversions import Converter, fold

_ENGINES = ("solid", "oneway", "friction", "elasticity")
"""The properties, folded, that an object may have for the engine's sake."""


def call(
    function: Callable[..., Any],
    signature: inspect.Signature,
    facts: Mapping[str, Any],
    properties: Mapping[str, Any],
    expected: Collection[str],
) -> Any:
    """Call a function with what it names. A property hides a fact of the same name.

    It warns of any of the `expected` properties that the function does not take.
    """
    offered = {fold(name): value for name, value in (*facts.items(), *properties.items())}
    title = name_of(function)
    positional, named = [], dict[str, Any]()
    taken = set(map(fold, signature.parameters))
    unused = [name for name in expected if not _is_used(fold(name), taken)]
    members = list[str]()
    for name, parameter in signature.parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            unused = []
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
                wanted = _annotation(function, parameter)
                value = _checked(value, wanted, f"{title}'s {name!r}", members)
            if parameter.kind is parameter.POSITIONAL_ONLY:
                positional.append(value)
            else:
                named[name] = value
    for name in unused:
        hint = near_miss(name.lower(), signature.parameters) or "; take it, or add **rest"
        warnings.warn(f"{title} does not use the map's property {name!r}{hint}", stacklevel=2)
    for name in members:
        warnings.warn(
            f"{title} does not use the map's {name}: there is no such field", stacklevel=2
        )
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


def _is_used(name: str, taken: set[str]) -> bool:
    return name in _ENGINES or not taken.isdisjoint((name, f"{name}id", f"{name}level"))


def _annotation(function: Any, parameter: inspect.Parameter) -> Any:
    if not isinstance(parameter.annotation, str):
        return Any if parameter.annotation is parameter.empty else parameter.annotation
    try:
        scope = getattr(inspect.unwrap(getattr(function, "func", function)), "__globals__", {})
        return eval(parameter.annotation, scope)  # the game's own source, never a file's
    except NameError:  # a class local to a function cannot be reached, so cannot be checked
        return Any


def _checked(value: Any, wanted: Any, what: str, unused: list[str]) -> Any:
    converter = Converter()
    try:
        result = converter.convert(value, wanted)
    except (ValueError, TypeError) as error:
        name = wanted.__name__ if isinstance(wanted, type) else wanted
        raise BadType(f"{what} must be {name}, not {value!r} ({error})") from None
    unused += converter.unused
    return result
