"""Objects that systems ask for by type."""

from typing import Any

from tickwork.ecs.errors import NotFound, near_miss
from tickwork.ecs.packed import Packed
from tickwork.ecs.watched import Watched


class Resources(dict[type, Any]):
    """Resources by type. A base class, or a bare name, finds the only resource that fits it."""

    def add(self, *resources: object) -> None:
        """Keep each under its own type."""
        self.update({type(resource): resource for resource in resources})

    def __missing__(self, key: type | str) -> Any:
        if isinstance(key, str):
            name, fits = key, [cls for cls in self if cls.__name__ == key]
        else:
            name, fits = key.__name__, [cls for cls in self if key in cls.__mro__]
        if len(fits) == 1:
            return self[fits[0]]
        if fits:
            raise NotFound(f"{name} could be any of {', '.join(cls.__name__ for cls in fits)}")
        if key is float:
            raise NotFound("a system cannot ask for a float; for dt, ask for Time and read time.dt")
        if isinstance(key, type) and issubclass(key, Packed | Watched):
            raise NotFound(f"{name} is a component, not a resource; use world.query({name})")
        near = near_miss(name, (cls.__name__ for cls in self))
        raise NotFound(f"there is no resource {name}; add one with game.add_resource(...){near}")
