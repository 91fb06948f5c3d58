"""Making a dataclass component raise once a load has replaced it, as a packed one does."""

import functools
from collections.abc import Iterable
from typing import Any, NoReturn

from tickwork.core.errors import Refused
from tickwork.ecs.table import Table
from tickwork.state.classes import field_names


class Stale:
    """The base of the class that such a component takes on."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        """Keep a component's own bases from hearing of it."""

    def __getattribute__(self, name: str) -> Any:
        return type(self) if name == "__class__" else _refuse(self)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        _refuse(self)

    def __repr__(self) -> str:
        return f"<replaced {type(self).__name__}>"


class _Plain:
    """Has the layout of a class without slots."""


def _refuse(component: object) -> NoReturn:
    raise Refused(
        f"this {type(component).__name__} is from before a load, restart, rewind or restore; keep "
        "the entity's id and ask the world again"
    )


def changeable(table: Table, entities: Iterable[int]) -> list[Any]:
    """The entities' components to which a write would be lost, once they are replaced."""
    records = filter(None, map(table.records.get, entities))
    return [each for record in records for cls, each in record.items() if _changeable(cls)]


def expire(components: Iterable[Any]) -> None:
    """Make components raise from now on."""
    for component in components:
        cls: Any = type(component)
        if not isinstance(component, Stale):
            object.__setattr__(component, "__class__", _stale(cls))


@functools.lru_cache(maxsize=1024)
def _changeable(cls: Any) -> bool:
    options = getattr(cls, "__dataclass_params__", None)
    return bool(options and not options.frozen and field_names(cls))


@functools.lru_cache(maxsize=1024)
def _stale(cls: Any) -> type:
    """A class that an instance can take on, which needs the same layout in memory."""
    probe: Any = _Plain()
    try:
        object.__setattr__(probe, "__class__", cls)
    except TypeError:
        # Python takes the layout from the first base, and yet Stale's methods must come first.
        order = {"mro": lambda stale: [stale, Stale, *cls.__mro__]}
        metaclass = type("StaleFirst", (type(cls),), order)
        return metaclass(cls.__name__, (cls,), {"__slots__": ()})  # type: ignore[no-any-return]
    object.__setattr__(probe, "__class__", _Plain)
    # Where it can be, no subclass, since a game may list a type's __subclasses__().
    return type(cls.__name__, (_Plain, Stale), {"__slots__": ()})
