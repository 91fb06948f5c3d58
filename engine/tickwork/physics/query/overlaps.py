"""`Overlaps`: what `Physics.overlaps` finds."""

from collections.abc import Callable, Iterator
from typing import Never, NoReturn

from tickwork.core.errors import BadType
from tickwork.ecs.pool import Ids

_USE = "loop over physics.overlaps(...).pairs(), or take the arrays .a and .b"


class Overlaps:
    """Pairs of entities. Loop over `pairs()`; `len` counts them, and it is false without any."""

    __slots__ = ("_a", "_alive", "_b")
    _provided = True  # by Physics.overlaps

    def __init__(self, a: Ids, b: Ids, alive: Callable[[int], bool]) -> None:
        self._a, self._b, self._alive = a, b, alive

    @property
    def a(self) -> Ids:
        """For each pair, the entity that fits the first thing asked for."""
        return self._a

    @property
    def b(self) -> Ids:
        """For each pair, the other entity."""
        return self._b

    def pairs(self) -> Iterator[tuple[int, int]]:
        """Each `(a, b)` in order. A pair is skipped if either is killed before its turn."""
        for a, b in zip(self._a.tolist(), self._b.tolist(), strict=True):
            if self._alive(a) and self._alive(b):
                yield a, b

    def __len__(self) -> int:
        return len(self._a)

    # With exactly two pairs, a loop and `a, b = ...` cannot be told apart, so neither is allowed.
    def __iter__(self) -> NoReturn:
        raise BadType(f"Overlaps cannot be looped over or unpacked: {_USE}")

    def __getitem__(self, index: Never) -> NoReturn:
        raise BadType(f"Overlaps cannot be indexed: {_USE}")

    def __contains__(self, item: Never) -> NoReturn:
        raise BadType(f"Overlaps cannot be searched with `in`: {_USE}")

    def __repr__(self) -> str:
        return f"Overlaps(a={self._a!r}, b={self._b!r})"
