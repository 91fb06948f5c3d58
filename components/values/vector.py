"""The vectors that the engine hands to a game."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import pygame

from tickwork.core.errors import Refused

_METHODS = (
    *(name for name in vars(pygame.Vector2) if name.endswith("_ip")),
    *("update", "scale_to_length", "from_polar", "__setattr__", "__setitem__"),
)
_OPERATORS = "add", "sub", "mul", "truediv", "floordiv"


class Vector2(pygame.Vector2):
    """pygame's, except that it lets `pytest.approx` compare it: pygame's own just says False.

    One given to `freeze` refuses to be changed. What is worked out from it, or copied, does not.
    """

    __slots__ = ("_owner",)

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) if hasattr(other, "__len__") else NotImplemented

    def __ne__(self, other: object) -> bool:
        return not self == other


freeze = vars(Vector2)["_owner"].__set__
"""Takes a vector, and the component type whose `xy` it is a copy of. A change would be lost."""


def _method(name: str) -> Callable[..., Any]:
    change = getattr(pygame.Vector2, name)

    def guarded(self: Vector2, *arguments: Any, **options: Any) -> Any:
        if owner := getattr(self, "_owner", None):
            it = owner.__name__.lower()
            raise Refused(
                f"{owner.__name__}.xy is a copy, so this change would be lost; assign xy instead: "
                f"v = {it}.xy.copy(), change v, and then {it}.xy = v"
            )
        return change(self, *arguments, **options)

    return guarded


def _operator(name: str) -> Callable[[Vector2, Any], Any]:
    anew, in_place = (getattr(pygame.Vector2, f"__{i}{name}__") for i in ("", "i"))
    return lambda self, other: (anew if hasattr(self, "_owner") else in_place)(self, other)


if not TYPE_CHECKING:
    for _name in _METHODS:
        setattr(Vector2, _name, _method(_name))
    for _name in _OPERATORS:
        setattr(Vector2, f"__i{_name}__", _operator(_name))
