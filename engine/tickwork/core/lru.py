"""A cache that keeps what is still in use, within a budget."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class Lru(Generic[Value]):
    """Values by key. When full, it forgets those not asked for since it was last full."""

    def __init__(self, budget: int, weigh: Callable[[Value], int]) -> None:
        self.recent: dict[Any, Value] = {}
        self._older: dict[Any, Value] = {}
        self._budget, self._weigh, self._weight = budget, weigh, 0

    def get(self, key: object) -> Value | None:
        """The value, if it is still kept."""
        value = self.recent.get(key)
        if value is None and key in self._older:
            return self.put(key, self._older.pop(key))
        return value

    def put(self, key: object, value: Value) -> Value:
        """Keep a value, and return it."""
        if self._weight > self._budget:
            self._older, self.recent, self._weight = self.recent, {}, 0
        self.recent[key] = value
        self._weight += self._weigh(value)
        return value
