"""Finding a game's own types among its modules. Nothing is ever imported."""

import sys
from collections.abc import Iterator, Mapping
from types import FunctionType, ModuleType
from typing import Any

from tickwork.core.errors import BadType
from tickwork.core.libraries import is_library
from tickwork.ecs.naming import is_engine_module, name_of
from tickwork.state.classes import is_savable

Scope = Mapping[str, Any]
"""A module's globals."""


def types_in(name: str) -> list[type]:
    """The classes that a module defines and a save could name."""
    if name not in sys.modules:
        raise BadType(f"register takes classes, or an imported module's __name__, not {name!r}")
    return [cls for cls in _classes(vars(sys.modules[name]), nested=False) if is_savable(cls)]


class Modules:
    """The game's own modules: not Python's, the engine's or an installed library's."""

    def __init__(self) -> None:
        frame = sys._getframe()
        while frame.f_back and is_engine_module(frame.f_globals.get("__name__", "")):
            frame = frame.f_back
        self._home: Scope = frame.f_globals
        """The module that made the game."""
        self._name: str = self._home.get("__name__", "")

    def defined(self, name: str, module: str) -> set[type]:
        """The classes of a name in one module."""
        return _called(name, self._scope(module) or {})

    def search(self, name: str) -> set[type]:
        """The classes of a name in the main script, the game's module, and what those import."""
        found, waiting, seen = set(), [self._name, "__main__"], set()
        while waiting:
            if (module := waiting.pop()) not in seen:
                seen.add(module)
                if scope := self._scope(module):
                    found |= _called(name, scope)
                    waiting += _imported_by(scope)
        return found

    def is_home(self, module: str) -> bool:
        """Whether a module is the one that made the game."""
        return module == self._name

    def _scope(self, module: str) -> Scope | None:
        if module == self._name:
            return self._home
        package, found = module.partition(".")[0], sys.modules.get(module)
        if not issubclass(type(found), ModuleType) or is_engine_module(module):
            return None
        scope = _globals(found)
        if package in (self._name.partition(".")[0], "__main__"):
            return scope
        return None if is_library(module, scope.get("__file__") or "") else scope


def _globals(module: object) -> Scope:
    """Not by `vars`, which makes a lazy module import itself."""
    scope: Scope = object.__getattribute__(module, "__dict__")
    return scope


def _imported_by(scope: Scope) -> Iterator[str]:
    for value in list(scope.values()):
        if issubclass(type(value), ModuleType):
            yield _globals(value).get("__name__", "")
        elif issubclass(type(value), type | FunctionType):
            yield value.__module__ or ""


def _called(name: str, scope: Scope) -> set[type]:
    return {cls for cls in _classes(scope, nested=True) if name_of(cls) == name and is_savable(cls)}


def _classes(scope: Scope, *, nested: bool) -> list[type]:
    module, found, scopes = scope.get("__name__"), dict[type, None](), [scope]
    for each in scopes:
        for value in list(each.values()):
            if issubclass(type(value), type) and value.__module__ == module and value not in found:
                found[value] = None
                scopes += [vars(value)] * nested
    return list(found)
