"""Making a dataclass component raise once a load has replaced it, as a packed one does."""

import functools
from collections.abc import Iterable
from typing import Any, NoReturn

from tickwork.ecs.errors import Refused
from tickwork.ecs.table import Table
from tickwork.state.classes import field_names
from tickwork.state.sharing import within


class Stale:
    """The base of the class that such a component takes on."""

    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        return type(self) if name == "__class__" else _refuse(self)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        _refuse(self)

    def __repr__(self) -> str:
        return f"<replaced {type(self).__name__}>"


def _refuse(component: object) -> NoReturn:
    raise Refused(
        f"this {type(component).__name__} is from before a load, restart, rewind or restore; keep "
        "the entity's id and ask the world again"
    )


def changeable(table: Table, entities: Iterable[int]) -> list[Any]:
    """The entities' components to which a write would be lost, once they are replaced."""
    records = filter(None, map(table.records.get, entities))
    return [each for record in records for cls, each in record.items() if _changeable(cls)]


def expire(components: list[Any], lasting: Iterable[Any]) -> None:
    """Make components raise from now on, except those that some `lasting` data holds."""
    held = set(map(id, within(lasting))) if components else ()
    for component in components:
        if id(component) not in held and not issubclass(cls := type(component), Stale):
            component.__class__ = _stale(cls)


@functools.lru_cache(maxsize=1024)
def _changeable(cls: Any) -> bool:
    options = getattr(cls, "__dataclass_params__", None)
    return bool(options and not options.frozen and field_names(cls))


@functools.lru_cache(maxsize=1024)
def _stale(cls: Any) -> type:
    """A class with the same layout. No subclass, which a game's `__subclasses__()` would list."""
    base: type = object
    for each in reversed(cls.__mro__[:-1]):
        if "__slots__" not in vars(each) or each.__slots__:
            layout = {"__slots__": each.__slots__} if "__slots__" in vars(each) else {}
            base = type(cls.__name__, (base,), layout)
    return type(cls.__name__, (Stale, base), {"__slots__": ()})
