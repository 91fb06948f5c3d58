"""Callbacks that wait for a component type to be used, so that a feature can load late."""

from collections.abc import Callable, Iterable


class FirstUse:
    """One game's callbacks. Each runs once, before the first entity with its type exists."""

    def __init__(self) -> None:
        self._waiting: list[tuple[tuple[type, ...], Callable[[], None]]] = []

    def on(self, types: tuple[type, ...], callback: Callable[[], None]) -> None:
        """Wait for any of these types, or a subclass."""
        self._waiting.append((types, callback))

    def note(self, types: Iterable[type]) -> None:
        """These types are in use."""
        bases = {base for cls in types for base in cls.__mro__}
        for each in [each for each in self._waiting if not bases.isdisjoint(each[0])]:
            each[1]()
            self._waiting.remove(each)
