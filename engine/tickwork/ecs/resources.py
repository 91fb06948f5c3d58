"""Objects that systems ask for by type."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from tickwork.core.errors import BadType, NotFound, near_miss
from tickwork.ecs.naming import display_name, is_built_in
from tickwork.ecs.packed import Packed
from tickwork.ecs.table import Table
from tickwork.ecs.watched import Watched

Class = TypeVar("Class", bound=type)


def provided(how: str = "") -> Callable[[Class], Class]:
    """Mark a public class that only the engine makes, so that its constructor is no promise."""

    def mark(cls: Any) -> Any:
        make, way = cls.__init__, how or f"game.resource({cls.__name__})"

        @wraps(make)
        def guarded(self: object, *parts: object, **named: object) -> None:
            if not parts:
                raise BadType(f"the game makes its own {cls.__name__}: ask for it with {way}")
            make(self, *parts, **named)

        cls.__init__, cls._provided = guarded, True
        return cls

    return mark


class Resources(dict[type, Any]):
    """Resources by type. A base class, or a bare name, finds the only resource that fits it."""

    def add(self, *resources: object) -> None:
        """Keep each under its own type."""
        self.update({type(resource): resource for resource in resources})

    def __missing__(self, key: type | str) -> Any:
        if isinstance(key, str):
            name, fits = key, [cls for cls in self if cls.__name__ == key]
        else:
            name, fits = display_name(key), [cls for cls in self if key in cls.__mro__]
        # A game's own class wins, or each private resource would take a name from every game.
        fits = [cls for cls in fits if not is_built_in(cls)] or fits
        if len(fits) == 1:
            return self[fits[0]]
        if fits:
            raise NotFound(f"{name} could be any of {', '.join(map(display_name, fits))}")
        if key is float:
            raise NotFound("a system cannot ask for a float; for dt, ask for Time and read time.dt")
        query = f"ask for `world: World`, and loop over world.query({name.rpartition('.')[2]})"
        if isinstance(key, type) and self._is_component(key):
            raise NotFound(f"{name} is a component, not a resource; {query}")
        # Only a name can be mistyped: a class exists, so it was meant.
        near = near_miss(name, (cls.__name__ for cls in self)) if isinstance(key, str) else ""
        raise NotFound(
            f"there is no resource {name}; add one with game.add_resource(...), or if it is a "
            f"component, {query}{near}"
        )

    def _is_component(self, cls: type) -> bool:
        spawned = Table in self and cls in self[Table].types_seen
        return spawned or issubclass(cls, Packed | Watched)
