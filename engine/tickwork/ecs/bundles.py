"""Unpacking and copying bundles into the components that the world stores."""

import copy
import dataclasses
import functools
import inspect
import traceback
import types
from collections import deque
from collections.abc import Callable, Container
from numbers import Number
from typing import Any, NamedTuple

import numpy as np

from tickwork.core.errors import BadType, BadValue
from tickwork.ecs.naming import is_built_in
from tickwork.ecs.packed import Packed
from tickwork.ecs.watched import Validated, Watched

Bundle = tuple[object, ...]
"""A tuple of components and bundles. When a type comes twice, the later one wins."""

Parts = dict[type, Any]

Find = Callable[[int, type], Any]
"""Gives an entity's component of a type, or None."""

_UNCALLED = type, types.FunctionType, types.MethodType
_ATOMS = frozenset({int, float, str, bool, bytes, type(None)})
# By name, because this layer imports neither pygame nor the components.
_MEANT = {
    "str": "Sprite(name) for an image, Text(words) for a label, or a class of your own for a tag",
    "Surface": "game.assets.add(name, surface), then Sprite(name)",
    "Vector2": "Position(*vector) or Velocity(*vector)",
    **dict.fromkeys(("Rect", "FRect"), "Position(*rect.center), Hitbox(Box(*rect.size))"),
    **{
        shape: f"Body({shape}(...)) or Hitbox({shape}(...))"
        for shape in ("Box", "Circle", "Polygon")
    },
}


class Nested:
    """Stands in a bundle for further entities, which are spawned with it and linked to it.

    `Parts` holds it under this class, whichever subclass it is, and no entity keeps it.
    """

    def __init__(self, members: list[Parts]) -> None:
        self._members = members
        self._size: int = sum(1 + (p[Nested]._size if Nested in p else 0) for p in members)
        """How many entities it stands for, at every depth."""

    @staticmethod
    def _link(parts: Parts, parent: int) -> Bundle:
        """One member's bundle, as a child of `parent`."""
        raise NotImplementedError

    def _joined(self, later: "Nested") -> "Nested":
        both = copy.copy(self)
        Nested.__init__(both, self._members + later._members)
        return both


class Traits(NamedTuple):
    """What the world needs to know of a component type."""

    packed: bool
    watched: bool
    bare: bool
    """An instance is nothing but its `__dict__`."""
    companions: Callable[[Any], Bundle] | None
    """The type's `_companions` method: components that it brings along where they are missing."""
    arrive: Callable[[Any, Parts, Find], None] | None
    """The type's `_arrive` method, which fits the parts that it comes with to their world."""
    advice: str
    """For a value that is never meant as a component, what to write instead."""


def _traits(cls: type) -> Traits:
    """Describe a component type, or refuse one that can only be a mistake."""
    if cls is type(None):
        raise BadType(
            "None is not a component: does a bundle function lack its `return`? "
            "For no component, write ()"
        )
    if cls in (list, types.GeneratorType):
        what = f"a {cls.__name__}"
        raise BadType(f"{what} is not a component; a bundle is a tuple of components and bundles")
    if issubclass(cls, Packed) and cls._ended is cls:
        raise BadValue(f"this {cls.__name__} was removed, or its entity is gone")
    slots = any(vars(base).get("__slots__") for base in cls.__mro__ if base is not Watched)
    usual = issubclass(cls, Validated) or inspect.getattr_static(cls, "__new__") is object.__new__
    bare = usual and not slots
    hooks = getattr(cls, "_companions", None), getattr(cls, "_arrive", None)
    return Traits(issubclass(cls, Packed), issubclass(cls, Watched), bare, *hooks, _advice(cls))


def _advice(cls: type) -> str:
    name, home = cls.__name__, cls.__module__.partition(".")[0]
    if home in ("builtins", "numpy") and issubclass(cls, Number | bytes | np.bool_):
        return f"a bare {name} is not a component: keep it in a field of a class of your own"
    if name in _MEANT and (home in ("builtins", "pygame") or is_built_in(cls)):
        return f"a {name} is not a component: write {_MEANT[name]}"
    return ""


_cached_traits = functools.lru_cache(maxsize=1024)(_traits)
traits: Callable[[type], Traits] = _cached_traits


def unpack(bundle: Bundle, present: Container[type] = ()) -> Parts:
    """The bundle's components by type, with the companions that the entity still lacks."""
    parts: Parts = {}
    _flatten(bundle, parts)
    components = list(parts.values())
    for component in components:  # which grows, since a companion may have its own
        if companions := traits(type(component)).companions:
            for companion in companions(component):
                if type(companion) not in present and type(companion) not in parts:
                    parts[type(companion)] = companion
                    components.append(companion)
    return parts


def _flatten(bundle: Bundle, parts: Parts) -> None:
    for item in bundle:
        if type(item) is tuple:
            _flatten(item, parts)
        elif isinstance(item, _UNCALLED):
            kind = "class" if isinstance(item, type) else "function"
            name = item.__name__
            raise BadType(f"{name} is a {kind}, where an instance belongs: write {name}(...)")
        elif isinstance(item, Nested):
            parts[Nested] = parts[Nested]._joined(item) if Nested in parts else item
        else:
            parts[type(item)] = item


def is_tag(component: object) -> bool:
    """Whether a component holds nothing, so that its type alone can make it again."""
    return traits(type(component)).bare and not getattr(component, "__dict__", None)


def owned(bundle: Bundle, present: Container[type] = (), find: Find | None = None) -> Parts:
    """`unpack`, with the plain components copied. Packed ones are copied into their rows."""
    parts: Parts = {type(item): item for item in bundle}
    if len(parts) < len(bundle):
        refuse_twins(bundle)
    if not _flat_and_packed(tuple(parts)):
        parts = unpack(bundle, present)
        for cls, component in parts.items():
            if not (found := traits(cls)).packed:
                if found.advice:
                    raise BadType(found.advice)
                if cls is not Nested:
                    parts[cls] = duplicate(component)
            elif found.arrive and find:
                found.arrive(component, parts, find)
    return parts


def forget_types() -> None:
    """Empty the caches of classes, whose methods may hold a game that has been dropped."""
    _cached_traits.cache_clear()
    _flat_and_packed.cache_clear()


def refuse_twins(bundle: Bundle) -> None:
    """Raise for two of a type side by side, where whoever wrote that must have wanted both."""
    kinds = [type(item) for item in bundle if type(item) is not tuple]
    for cls in kinds:
        if kinds.count(cls) > 1 and (advice := getattr(cls, "_if_twice", None)):
            raise BadValue(f"an entity holds one {cls.__name__}, and these are two: {advice}")


@functools.lru_cache(maxsize=256)
def _flat_and_packed(types: tuple[type, ...]) -> bool:
    return all(issubclass(cls, Packed) and not traits(cls).companions for cls in types)


def duplicate(component: Any) -> Any:
    """Copy a component and the plain data inside it. Any other object inside stays shared.

    What it holds in two places, the copy holds in both.
    """
    try:
        return _duplicate(component, {})
    except RecursionError as error:
        if len(list(traceback.walk_tb(error.__traceback__))) < 50:
            raise  # the stack was all but full already
        raise BadValue(f"{type(component).__name__} holds data that contains itself") from None


def _duplicate(original: Any, twins: dict[int, Any]) -> Any:
    cls: Any = type(original)
    if traits(cls).bare:
        twin = object.__new__(cls)
    elif isinstance(original, list | dict | tuple | deque):
        twin = _container(original, twins)
    else:
        twin = copy.copy(original)
        if twin is original:  # an enum member, say
            return twin
        for base in cls.__mro__:
            for slot in vars(base).values():
                if isinstance(slot, types.MemberDescriptorType) and hasattr(twin, slot.__name__):
                    value = slot.__get__(twin)
                    if (inner := _inner(value, twins)) is not value:
                        slot.__set__(twin, inner)
    if fields := getattr(original, "__dict__", None):
        (own := twin.__dict__).update(fields)
        for name, value in fields.items():
            if type(value) not in _ATOMS:
                own[name] = _inner(value, twins)
    return twin


def _container(original: Any, twins: dict[int, Any]) -> Any:
    if isinstance(original, tuple):
        return tuple.__new__(type(original), [_inner(each, twins) for each in original])
    twin = copy.copy(original)
    for key, value in original.items() if isinstance(original, dict) else enumerate(original):
        if type(value) not in _ATOMS:
            twin[key] = _inner(value, twins)
    return twin


def _inner(value: Any, twins: dict[int, Any]) -> Any:
    if type(value) in _ATOMS:
        return value
    if id(value) not in twins:
        twins[id(value)] = _copy(value, twins)
    return twins[id(value)]


def _copy(value: Any, twins: dict[int, Any]) -> Any:
    cls = type(value)
    if vars(cls).get("_immutable"):
        return value
    if isinstance(value, list | dict | tuple | deque):
        return _container(value, twins)
    if dataclasses.is_dataclass(cls):
        return _duplicate(value, twins)
    # This layer does not import pygame, whose small mutable values are plain data too.
    pygame_value = cls.__name__ in ("Vector2", "Vector3", "Rect", "FRect", "Color")
    if isinstance(value, np.ndarray):
        twin = value.copy()
        twin.setflags(write=value.flags.writeable)
        return twin
    if pygame_value or isinstance(value, set | bytearray | Packed):
        return copy.copy(value)
    return value
