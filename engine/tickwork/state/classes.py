"""Which classes are plain data, and what their fields are."""

import dataclasses
import functools
from collections import deque
from enum import Enum
from typing import Any

from tickwork.ecs.bundles import traits
from tickwork.ecs.packed import Packed


@functools.lru_cache(maxsize=1024)
def field_names(cls: Any) -> tuple[str, ...] | None:
    """The fields of a dataclass, a packed type, a named tuple or a tag; None for anything else."""
    if issubclass(cls, Enum):
        return None
    if issubclass(cls, Packed):
        return tuple(member.name for member in cls._members)
    if issubclass(cls, list | dict | set | frozenset | deque | str | bytes | int | float):
        return None  # its contents are in no field
    if dataclasses.is_dataclass(cls):
        return tuple(field.name for field in dataclasses.fields(cls))
    if issubclass(cls, tuple):
        return getattr(cls, "_fields", None)
    return () if cls.__module__ != "builtins" and traits(cls).bare else None


def is_savable(cls: Any) -> bool:
    """Whether a type is one that a save can name."""
    return issubclass(cls, Enum) or field_names(cls) is not None
