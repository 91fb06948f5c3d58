"""`Overlaps`: what `Physics.overlaps` finds."""

from collections.abc import Callable, Iterator
from typing import Self

from tickwork.ecs.pool import Ids


class Overlaps(tuple[Ids, Ids]):
    """Pairs of entities, as a tuple of two arrays of ids. It is false if there are no pairs.

    Loop over `pairs()`, and count with `len(found.a)`: the tuple itself always has two items.
    """

    _alive: Callable[[int], bool]

    @classmethod
    def _of(cls, ids: tuple[Ids, Ids], alive: Callable[[int], bool]) -> Self:
        found = cls(ids)
        found._alive = alive
        return found

    @property
    def a(self) -> Ids:
        """For each pair, the entity that fits the first thing asked for."""
        return self[0]

    @property
    def b(self) -> Ids:
        """For each pair, the other entity."""
        return self[1]

    def pairs(self) -> Iterator[tuple[int, int]]:
        """Each `(a, b)` in order. A pair is passed over if either is killed before its turn."""
        for a, b in zip(self.a.tolist(), self.b.tolist(), strict=True):
            if self._alive(a) and self._alive(b):
                yield a, b

    def __bool__(self) -> bool:
        return len(self[0]) > 0

    def __repr__(self) -> str:
        return f"Overlaps(a={self.a!r}, b={self.b!r})"
