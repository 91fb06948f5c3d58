"""The name of a type in saves, fades, migrations and messages."""

from collections.abc import Collection
from weakref import WeakKeyDictionary, WeakSet

from tickwork.core import checks
from tickwork.core.errors import BadValue, Refused

PREFIX = "tickwork."
_GAMES = "tickwork.demos", "tickwork.cli", "tickwork.testing.peers", "tickwork.devtools.preview"
"""The parts of the package that are games."""

_namespaces: WeakKeyDictionary[type, str] = WeakKeyDictionary()
"""For the whole process, since a `Fade` names its type with no game at hand. Not inherited."""
_referred_to: WeakSet[type] = WeakSet()


def is_built_in(cls: type) -> bool:
    """Whether a type is the engine's, which a demo's or a benchmark's are not."""
    return is_engine_module(cls.__module__)


def is_engine_module(module: str) -> bool:
    """Whether a module is the engine's, rather than a game's."""
    return module.startswith(PREFIX) and not module.startswith(_GAMES)


def name_of(cls: type) -> str:
    """A type's name in a save: no module, so that it can move. The engine's are set apart."""
    if namespace := _namespaces.get(cls):
        return f"{namespace}.{cls.__name__}"
    return PREFIX + cls.__name__ if is_built_in(cls) else cls.__name__


def display_name(cls: type) -> str:
    """A type's name for people: `Position`, `Health` or `weather.Gust`."""
    return name_of(cls).removeprefix(PREFIX)


def reference_to(cls: type) -> str:
    """`name_of`, for a component to hold. From then on the type cannot gain a namespace."""
    _referred_to.add(cls)
    return name_of(cls)


def check_namespace(types: Collection[type], namespace: str) -> None:
    """Raise unless a game may put these types in this namespace."""
    if not all(map(str.isidentifier, checks.text("a namespace", namespace).split("."))):
        raise BadValue(f"a namespace is a name like a module's, as 'weather' is, not {namespace!r}")
    if f"{namespace}.".startswith(PREFIX):
        raise BadValue(f"the namespace {namespace!r} is the engine's; use your plugin's name")
    for cls in types:
        if is_built_in(cls):
            raise BadValue(f"{cls.__name__} is the engine's, so it cannot be given a namespace")
        if _namespaces.get(cls, namespace) != namespace:
            raise BadValue(
                f"{name_of(cls)} cannot also be in {namespace!r}: a class has one namespace, in "
                "every game of a process"
            )
        if cls in _referred_to and cls not in _namespaces:
            raise Refused(
                f"a Fade has already named {cls.__name__} without a namespace: register the "
                "class, or add its plugin, before making one"
            )


def set_namespace(types: Collection[type], namespace: str) -> None:
    """Mark classes, unchecked: the engine's own may be in one such as `tickwork.ui`."""
    _namespaces.update(dict.fromkeys(types, namespace))
