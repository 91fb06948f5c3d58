"""A griffe extension: show each class as a game uses it, not as the engine builds or stores it."""

import inspect
import re
import typing
from typing import Any

import griffe

import tickwork

_KINDS = {
    inspect.Parameter.POSITIONAL_OR_KEYWORD: griffe.ParameterKind.positional_or_keyword,
    inspect.Parameter.KEYWORD_ONLY: griffe.ParameterKind.keyword_only,
}


class AsUsed(griffe.Extension):
    def on_class_members(self, *, cls: griffe.Class, **_: Any) -> None:
        real: Any = getattr(tickwork, cls.name, None)
        if getattr(real, "__module__", None) != cls.module.path:
            return
        hidden = [*getattr(real, "_internal", ()), *["__init__"] * hasattr(real, "_provided")]
        for name in [*hidden, "process", "_assets"]:
            cls.members.pop(name, None)
        if issubclass(real, tickwork.Packed) and real._members:
            self._packed(cls, real)
        if "xy" in cls.members:
            cls["xy"].value, cls["xy"].annotation = None, "pygame.Vector2"

    def _packed(self, cls: Any, real: Any) -> None:
        for member in real._members:
            if member.name in cls.members:
                shown = cls.members[member.name]
                shown.value = None if member.default is ... else repr(member.default)
                if member.field:
                    shown.annotation = _read_as(type(member.field))
        if "__init__" not in cls.members:
            cls.set_member("__init__", griffe.Function("__init__", parameters=_parameters(real)))


def _parameters(cls: Any) -> griffe.Parameters:
    shown = [
        griffe.Parameter(
            "self" if each.name == "_self" else each.name,
            kind=_KINDS[each.kind],
            default=None if each.default is each.empty else repr(each.default),
        )
        for each in inspect.signature(cls.__init__).parameters.values()
        if each.kind in _KINDS
    ]
    return griffe.Parameters(*shown)


def _read_as(field: type) -> str:
    """The first argument of `Field[read, written]`, among a field type's bases."""
    bases = (base for cls in field.__mro__ for base in vars(cls).get("__orig_bases__", ()))
    read = typing.get_args(next(bases))[0]
    return re.sub(r"\w+\.(?=\w)", "", read.__name__ if isinstance(read, type) else str(read))
