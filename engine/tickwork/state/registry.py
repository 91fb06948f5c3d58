"""The registry of saved types by name. A name is only ever looked up here, never imported."""

import dataclasses
import sys
from collections.abc import Collection, Iterable
from enum import Enum

from tickwork.core.errors import BadType, BadValue, Refused, near_miss
from tickwork.ecs.arguments import check_type
from tickwork.ecs.naming import PREFIX, check_namespace, is_built_in, name_of, set_namespace
from tickwork.state.annotations import classes_in, describe, hints_of
from tickwork.state.modules import Modules
from tickwork.state.schema import SaveError

_WIDGETS = f"{PREFIX}ui."


class Registry:
    """The types that were registered, that the game has used, or that its modules define."""

    def __init__(self, built_in: Iterable[type]) -> None:
        self._types = {name_of(cls): cls for cls in built_in}
        self._names = {cls: name for name, cls in self._types.items()}
        self.built_in = set(self._names)
        """The engine's types that are plain data. No other of the engine's can be saved."""
        self.declared = set(self._names)
        """Those that a new process is known to find too."""
        self._modules = Modules()
        self._imported: frozenset[str] | None = None
        """The modules that there were once the game was built."""

    def register(
        self, types: Iterable[type], *, namespace: str | None = None, declared: bool = True
    ) -> None:
        """Know some types, and the dataclasses and enums that their annotations name.

        Only the former go in the `namespace`. A failure changes nothing.
        """
        waiting = list(types)
        for cls in waiting:
            check_type(cls)
        marked = {} if namespace is None else self._names_in(namespace, waiting)
        known = {n: c for n, c in self._types.items() if c not in marked} if marked else self._types
        found: dict[str, type] = {}
        while waiting:
            cls = waiting.pop()
            # Its name here stands, though another game may have given it a namespace since.
            name = marked.get(cls) or self._names.get(cls) or name_of(cls)
            if (other := found.get(name, known.get(name, cls))) is not cls:
                raise BadValue(
                    f"two types are called {name}, in {other.__module__} and {cls.__module__}; "
                    "a save knows types by name, so rename one, or register it with a namespace="
                )
            if name not in found:
                found[name] = cls
                waiting += _named_by(cls)
        if namespace is not None:
            set_namespace(marked, namespace)
            describe.cache_clear()  # annotations name types
        self._types = known | found
        self._names |= {cls: name for name, cls in found.items()}
        if declared:
            self.declared.update(found.values())

    def _names_in(self, namespace: str, types: list[type]) -> dict[type, str]:
        check_namespace(types, namespace)
        names = {cls: f"{namespace}.{cls.__name__}" for cls in types}
        for cls, name in names.items():
            if self._imported is not None and self._names.get(cls, name) != name:
                raise Refused(
                    f"the game has started with {self._names[cls]} under that name: give it its "
                    "namespace in build()"
                )
        return names

    def name(self, cls: type) -> str:
        """The name for a type that is being saved, which is known from then on."""
        if cls not in self._names and not self.is_data(cls):
            try:
                self.register([cls], declared=False)
            except (BadValue, BadType) as error:
                raise SaveError(str(error)) from None
        return self._names[cls]

    def is_data(self, cls: type) -> bool:
        """Whether a type is one of the engine's that can be saved."""
        if cls not in self.built_in and name_of(cls).startswith(_WIDGETS):
            self._add_widgets()
        return cls in self.built_in

    def _add_widgets(self) -> None:
        from tickwork.components.ui import SAVED  # only a game that has widgets pays for them

        self._types |= {name_of(cls): cls for cls in SAVED}
        self._names |= {cls: name_of(cls) for cls in SAVED}
        self.built_in.update(SAVED)
        self.declared.update(SAVED)

    @property
    def known(self) -> dict[str, type]:
        """Every type that has been met, by its name in a save."""
        return dict(self._types)

    def settle(self) -> None:
        """Count all that is known so far as declared, because `build` will make it again."""
        self.declared.update(self._names)
        self._imported = self._imported or frozenset(sys.modules)

    def _obstacle(self, cls: type) -> str | None:
        """Why a new process would not find a type, if it would not."""
        if self._imported is None or cls in self.declared:
            return None
        module, found = cls.__module__, self._modules.defined(name_of(cls), cls.__module__)
        if "<locals>" in cls.__qualname__ and cls not in found:
            return "it is defined inside a function"
        if cls not in found:
            return "none of the game's own modules defines it"
        if len(found) > 1:
            return f"{module} has two types of that name"
        if module not in self._imported and not self._modules.is_home(module):
            return f"{module} was first imported during play"
        self.declared.add(cls)
        return None

    def unfindable(self, types: Collection[type]) -> list[type]:
        """Those that a new process would not find, in a state that names just these."""
        if not (lost := set(filter(self._obstacle, types))):
            return []
        found = set(types) - lost
        while brought := lost.intersection(named for cls in found for named in _named_by(cls)):
            found, lost = brought, lost - brought
        return sorted(lost, key=name_of)

    def check_findable(self, types: Collection[type]) -> None:
        """Raise for a type that a new process would not find."""
        for cls in self.unfindable(types):
            raise SaveError(
                f"a new run of the game would not find the type {name_of(cls)}, because "
                f"{self._obstacle(cls)}; pass it to game.register in build()"
            )

    def search(self, name: str, module: str = "") -> type | None:
        """The type of a name, looked for first in the module where a save last saw it."""
        if name not in self._types and name.startswith(_WIDGETS):
            self._add_widgets()
        if name not in self._types:
            found = self._modules.defined(name, module) or self._modules.search(name)
            if len(found) > 1:
                places = " and ".join(sorted(f"{c.__module__}.{c.__qualname__}" for c in found))
                raise SaveError(f"its {name} could be {places}: pass one to game.register")
            for cls in found:
                self.name(cls)
        return self._types.get(name)

    def find(self, name: str, module: str = "") -> type:
        """The type that a save names."""
        if (cls := self.search(name, module)) is None:
            if marked := sorted(n for n, c in self._types.items() if _gained(n, c, name)):
                steps = " or ".join(f'rename("{name}", "{each}")' for each in marked)
                raise SaveError(
                    f"it names the type {name}, which this game has in another namespace: if that "
                    f"is the same type, say {steps} in a migration"
                )
            near = near_miss(name, (known for known in self._types if not known.startswith(PREFIX)))
            raise SaveError(
                f"it names the type {name}, which this game does not know: rename or drop it in a "
                f"migration, or pass the type to game.register{near}"
            )
        return cls


def _gained(name: str, cls: type, saved: str) -> bool:
    """Whether a type may be one that was saved before it had a namespace, or this namespace."""
    return "." in name and not is_built_in(cls) and cls.__name__ == saved.rpartition(".")[2]


def _named_by(cls: type) -> list[type]:
    hints = () if is_built_in(cls) else hints_of(cls).values()
    return [
        each
        for hint in hints
        for each in classes_in(hint)
        if dataclasses.is_dataclass(each)
        or issubclass(each, Enum)
        or (issubclass(each, tuple) and hasattr(each, "_fields"))
    ]
