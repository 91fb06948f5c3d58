"""Keeping esper's event handlers separate for each room."""

import weakref
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

Reference = weakref.ref[Any]
Registry = dict[str, set[Reference]]


class _References(set[Reference]):
    """esper takes a freed handler out of whichever registry is in use, which may not have it."""

    remove = set.discard

    def __iter__(self) -> Iterator[Reference]:
        return (each for each in list(super().__iter__()) if each() is not None)


class Handlers:
    """Those set outside any processor, and those that this room's processors have set.

    A method of another game's processor is left out.
    """

    def __init__(self, processor_type: type) -> None:
        self._processor_type = processor_type
        self._own: set[tuple[str, Reference]] = set()
        self._lent: set[tuple[str, Reference]] = set()

    def lend(self, outer: Registry, processors: Sequence[object]) -> Registry:
        """The registry for one call of a processor."""
        registry: Registry = defaultdict(_References)
        if outer or self._own:
            ours = set(map(id, processors))
            for name, reference in _pairs(outer) | self._own:
                owner = getattr(handler := reference(), "__self__", None)
                foreign = isinstance(owner, self._processor_type) and id(owner) not in ours
                if handler is not None and not foreign:
                    registry[name].add(reference)
        self._lent = _pairs(registry)
        return registry

    def take_back(self, registry: Registry, outer: Registry) -> None:
        """Keep what the call has set, and forget what it has removed or what was freed."""
        if not (registry or outer or self._lent):
            return
        now = _pairs(registry)
        removed = self._lent - now
        kept = {(name, each) for name, each in self._own - removed if each() is not None}
        # esper's own reference would look for itself in the outer registry when it is freed.
        self._own = kept | {(name, _unwatched(each)) for name, each in now - self._lent}
        for name, references in list(outer.items()):
            references -= {r for r in list(references) if r() is None or (name, r) in removed}
            if not references:
                del outer[name]


def _pairs(registry: Mapping[str, set[Reference]]) -> set[tuple[str, Reference]]:
    return {(name, each) for name, group in list(registry.items()) for each in list(group)}


def _unwatched(reference: Reference) -> Reference:
    return type(reference)(reference())
