"""The types that a save may name. A name is only ever looked up here, never imported."""

import dataclasses
import sys
import typing
from collections.abc import Iterable
from enum import Enum

from tickwork.ecs.arguments import check_type
from tickwork.ecs.errors import BadType, BadValue, near_miss
from tickwork.ecs.naming import PREFIX, is_built_in, name_of
from tickwork.state.schema import SaveError


class Registry:
    """The types that were registered, and those that the game has been seen to use."""

    def __init__(self, built_in: Iterable[type]) -> None:
        self._types = {name_of(cls): cls for cls in built_in}
        self._names = {cls: name for name, cls in self._types.items()}
        self.built_in = frozenset(self._names)
        """The engine's types that are plain data. No other of the engine's can be saved."""
        self.declared = set(self._names)
        """Those that a new process will know too."""

    def register(self, types: Iterable[type], *, declared: bool = True) -> None:
        """Know some types, and the dataclasses and enums that their annotations name."""
        found: dict[str, type] = {}
        waiting = list(types)
        while waiting:
            check_type(cls := waiting.pop())
            name = name_of(cls)
            if (other := found.get(name, self._types.get(name, cls))) is not cls:
                raise BadValue(
                    f"two types are called {name}, in {other.__module__} and {cls.__module__}; "
                    "a save knows types by name, so rename one"
                )
            if name not in found:
                found[name] = cls
                waiting += _named_by(cls)
        self._types |= found
        self._names |= {cls: name for name, cls in found.items()}
        if declared:
            self.declared.update(found.values())

    def name(self, cls: type) -> str:
        """The name for a type that is being saved, which is known from then on."""
        if cls not in self._names:
            try:
                self.register([cls], declared=False)
            except (BadValue, BadType) as error:
                raise SaveError(str(error)) from None
        return self._names[cls]

    @property
    def known(self) -> dict[str, type]:
        """Every type, by its name in a save."""
        return dict(self._types)

    def undeclared(self) -> list[str]:
        """The types that only this process has come across."""
        return sorted(name for name, cls in self._types.items() if cls not in self.declared)

    def settle(self) -> None:
        """Count all that is known so far as declared, because `build` will make it again."""
        self.declared.update(self._names)

    def find(self, name: str) -> type:
        """The type that a save names."""
        if name not in self._types:
            near = near_miss(name, (known for known in self._types if not known.startswith(PREFIX)))
            raise SaveError(
                f"it names the type {name}, which this game does not know: pass the type to "
                f"game.register, or rename or drop it in a migration{near}"
            )
        return self._types[name]


def _named_by(cls: type) -> list[type]:
    if is_built_in(cls) or not dataclasses.is_dataclass(cls):
        return []
    found, scope = [], getattr(sys.modules.get(cls.__module__), "__dict__", {})
    waiting: list[object] = [field.type for field in dataclasses.fields(cls)]
    while waiting:
        hint = waiting.pop()
        if isinstance(hint, typing.ForwardRef):
            hint = hint.__forward_arg__
        if isinstance(hint, str):
            try:
                hint = eval(hint, scope)  # the game's own source, never a file's
            except Exception:  # a name local to a function, say; registering it still works
                continue
        waiting += typing.get_args(hint) if typing.get_origin(hint) is not typing.Literal else ()
        if isinstance(hint, type) and hint is not cls:
            named_tuple = issubclass(hint, tuple) and hasattr(hint, "_fields")
            if dataclasses.is_dataclass(hint) or issubclass(hint, Enum) or named_tuple:
                found.append(hint)
    return found
