"""Refusing subclasses of the built-in components, which the engine finds by their exact types."""

from collections.abc import Iterable
from typing import Any

from tickwork.core.errors import BadType


def seal(types: Iterable[Any]) -> None:
    """Make it an error to derive from these. Frozen ones are events and values, and stay open."""
    for base in types:
        if not getattr(getattr(base, "__dataclass_params__", None), "frozen", False):
            base.__init_subclass__ = classmethod(_refuse)


def _refuse(cls: type, /, **_: object) -> None:
    name, base = cls.__name__, next(b for b in cls.__mro__[1:] if _sealed(b)).__name__
    raise BadType(
        f"{name} cannot derive from {base}, because the engine would not take it for one: make "
        f"{name} a plain class, and give the entity both"
    )


def _sealed(cls: type) -> bool:
    return getattr(vars(cls).get("__init_subclass__"), "__func__", None) is _refuse
