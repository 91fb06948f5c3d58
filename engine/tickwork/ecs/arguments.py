"""Checking the component types and the entities that a call is given."""

import operator
from collections.abc import Iterable
from typing import Any

import numpy as np

from tickwork.core.errors import BadType
from tickwork.ecs.pool import Ids


def check_type(cls: object) -> None:
    """Raise unless `cls` is a class."""
    if not isinstance(cls, type):
        if type(cls) in (list, tuple, set):
            raise BadType(f"expected a class, not a {type(cls).__name__}: pass them one by one")
        raise BadType(f"expected a class, such as {type(cls).__name__}, not the instance {cls!r}")


def check_types(types: Iterable[object]) -> None:
    """Raise unless each is a class."""
    for cls in types:
        check_type(cls)


def check_instance(thing: object) -> None:
    """Raise for a class that was given in place of an instance of it."""
    if isinstance(thing, type):
        name = thing.__name__
        raise BadType(f"{name} is a class, where an instance belongs: write {name}(...)")


def as_id(entity: Any) -> int:
    """An entity as a Python int."""
    try:
        return operator.index(entity)
    except TypeError:
        if isinstance(entity, type):
            name = entity.__name__
            raise BadType(
                f"an entity is an int, not the class {name}; where a call takes both, the entity "
                f"comes first, as in world.get(entity, {name})"
            ) from None
        raise BadType(f"an entity is an int, not {entity!r}") from None


def as_ids(entities: Iterable[int]) -> Ids:
    """Entities as an array."""
    if isinstance(entities, np.ndarray):
        if entities.size and entities.dtype.kind not in "iu":
            raise BadType(
                f"entities are ints, not {entities.dtype}; for a mask, use p.entity[mask]"
            )
        return entities.astype(np.int64, copy=False).reshape(-1)
    if not isinstance(entities, Iterable):
        raise BadType(f"expected several entities, not {entities!r}")
    return np.array([as_id(entity) for entity in entities], np.int64)
