"""Calling a function with the resources that its annotations name."""

import functools
import inspect
import operator
from collections.abc import Callable
from typing import Any

from tickwork.core.errors import BadType
from tickwork.ecs.resources import Resources
from tickwork.ecs.world import World


def name_of(system: object) -> str:
    """What to call a system in messages and timings."""
    while isinstance(system, functools.partial):
        system = system.func
    return str(getattr(system, "__name__", type(system).__name__))


def wire(function: Callable[..., Any], resources: Resources) -> Callable[[], Any]:
    """`function` with its arguments supplied, looked up afresh on each call."""
    name = name_of(function)
    if isinstance(function, type):
        raise BadType(f"{name} is a class, where an instance belongs: write {name}()")
    if not callable(function):
        raise BadType(f"a system is a function or an esper.Processor, not {function!r}")
    if inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function):
        raise BadType(f"{name} would never run: a system cannot be a generator or a coroutine")
    parameters = _required(function)
    positional: list[Any] = []
    named: dict[str, Any] = {}
    for parameter in parameters:
        if parameter.annotation is not parameter.empty:
            key = _key(function, parameter)
        elif len(parameters) == 1:
            key = World
        else:
            raise BadType(
                f"{name} must say what {parameter.name!r} is: annotate it with World, Game or "
                "a resource's type"
            )
        if parameter.kind is parameter.KEYWORD_ONLY:
            named[parameter.name] = key
        else:
            positional.append(key)
    find = resources.__getitem__
    if named:
        return lambda: function(*map(find, positional), **{k: find(v) for k, v in named.items()})
    match positional:  # the usual cases, spelt out since a starred call costs twice as much
        case []:
            return function
        case [a]:
            return lambda: function(resources[a])
        case [a, b]:
            return lambda: function(resources[a], resources[b])
        case [a, b, c]:
            return lambda: function(resources[a], resources[b], resources[c])
        case [a, b, c, d]:
            return lambda: function(resources[a], resources[b], resources[c], resources[d])
    arguments = operator.itemgetter(*positional)
    return lambda: function(*arguments(resources))


def unannotated(function: object) -> str | None:
    """The name of a function's parameter that gets the world only for want of an annotation."""
    parameters = _required(function) if callable(function) else []
    return next((each.name for each in parameters if each.annotation is each.empty), None)


def _required(function: Callable[..., Any]) -> list[inspect.Parameter]:
    return [
        parameter
        for parameter in inspect.signature(function).parameters.values()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        and parameter.default is parameter.empty
    ]


def _key(function: Any, parameter: inspect.Parameter) -> type | str:
    annotation = parameter.annotation
    if isinstance(annotation, str):
        text = annotation.strip("'\"")
        target = function
        while isinstance(target, functools.partial):
            target = target.func
        target = inspect.unwrap(target)
        scope = getattr(target, "__globals__", None) or vars(inspect.getmodule(target) or inspect)
        try:
            annotation = eval(text, scope)
        except (NameError, AttributeError):
            # A class defined inside a function cannot be reached from here: go by its name.
            return text.rpartition(".")[2]
        except SyntaxError:
            pass  # refused below
    if not isinstance(annotation, type):
        raise BadType(
            f"{name_of(function)} annotates {parameter.name!r} as {annotation!r}; it must be "
            "World, Game or a resource's type"
        )
    return annotation
