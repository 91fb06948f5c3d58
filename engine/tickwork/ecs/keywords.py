"""Checking field and keyword names, with "did you mean" errors."""

import functools
import inspect
from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar, cast

from tickwork.core.errors import BadField, BadType, suggest

Function = TypeVar("Function", bound=Callable[..., Any])


def check_keywords(owner: str, given: Iterable[str], known: Collection[str]) -> None:
    """Raise for the first keyword that is not known."""
    for name in given:
        if name not in known:
            raise BadType(f"{owner} has no option {name!r}{suggest(name, known)}")


def check_positions(owner: str, method: Callable[..., Any], given: int) -> None:
    """Raise if a method's options, which go by name, were given by position."""
    _, *parameters = inspect.signature(method).parameters.values()
    plain = [each.name for each in parameters if each.kind < each.VAR_POSITIONAL]
    named = [f"{each.name}=" for each in parameters if each.kind is each.KEYWORD_ONLY]
    if named and given > len(plain) and all(p.kind is not p.VAR_POSITIONAL for p in parameters):
        first = f"only {', '.join(plain)}" if plain else "nothing"
        raise BadType(
            f"{owner} takes {first} by position; name the rest: {', '.join(named)}"
        ) from None


def suggesting(method: Function) -> Function:
    """Make a method answer a mistyped keyword with the nearest right one."""
    code, owner = method.__code__, method.__qualname__.removesuffix(".__init__")
    known = frozenset(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]) - {"self"}

    @functools.wraps(method)
    def checked(*arguments: Any, **options: Any) -> Any:
        if not known.issuperset(options):
            check_keywords(owner, options, known)
        if len(arguments) > code.co_argcount:
            check_positions(owner, method, len(arguments) - 1)
        return method(*arguments, **options)

    return cast(Function, checked)


def refuse_field(cls: Any, name: str, fields: Iterable[str]) -> BadType:
    """The error for a keyword that a component's constructor does not take."""
    if name in getattr(cls, "_outputs", ()):
        return BadType(f"{cls.__name__}.{name} is set by the engine, so it cannot be given")
    return BadType(f"{cls.__name__} has no field {name!r}{field_hint(cls, name, fields)}")


def field_hint(cls: Any, name: str, fields: Iterable[str]) -> str:
    """The end of a message: where a type says that a field is `_elsewhere`, or the nearest name."""
    home = getattr(cls, "_elsewhere", {}).get(name)
    return f"; it is {home}" if home else suggest(name, public(cls, fields))


def check_writable(cls: type, name: str) -> None:
    """Raise for a property that has no setter."""
    if isinstance(found := getattr(cls, name, None), property) and found.fset is None:
        raise BadField(f"{cls.__name__}.{name} can only be read") from None


def public(cls: Any, fields: Iterable[str]) -> list[str]:
    """Some fields of a type, without those that it names as `_internal`."""
    internal = getattr(cls, "_internal", ())
    return [name for name in fields if name not in internal]


def inherit(cls: type, name: str) -> None:
    """Add to a class's tuple of names those of its bases."""
    lists = (vars(base).get(name, ()) for base in reversed(cls.__mro__))
    setattr(cls, name, tuple(dict.fromkeys(each for names in lists for each in names)))
