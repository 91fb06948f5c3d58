"""String interning for the text fields of packed components.

The table belongs to the process, because a component has its text before it has a world. A code
keeps its meaning while something holds its `Interned`: a component outside a world, or a column's
`Holder`. After that it may be given to another text. So never save, hash or sort on a code, and let
whatever keeps one between ticks hold it, or learn of its end from a `Watcher`.
"""

import heapq
import threading
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

SPARE = 64
"""So few unused texts are not worth looking for."""


@dataclass(slots=True, weakref_slot=True, eq=False)
class Interned:
    """Keeps a text's code from being given to another."""

    code: int


class _Reference(weakref.ref[Interned]):
    __slots__ = ("code",)
    code: int


class _Table:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.texts: list[str] = []
        self.references: dict[str, _Reference] = {}
        self.permanent: dict[str, Interned] = {}
        self.free: list[int] = []
        self.limit = SPARE
        """The number of texts at which the unused ones are next looked for."""
        self.pauses = 0
        self.generation = 0
        """Rises whenever codes are freed."""

    def enter(self, text: str) -> Interned:
        with self.lock:
            if found := find(text):  # another thread was first
                return found
            if dead := self.references.get(text):
                code = dead.code
            else:
                if len(self.references) >= self.limit:
                    self.collect()
                code = heapq.heappop(self.free) if self.free else len(self.texts)
                self.texts[code : code + 1] = [text]
            interned = Interned(code)
            reference = self.references[text] = _Reference(interned)
            reference.code = code
            return interned

    def collect(self) -> None:
        with self.lock:
            if self.pauses:
                return
            if dead := [each.code for each in self.references.values() if each() is None]:
                self.generation += 1
                for code in dead:
                    del self.references[self.texts[code]]
                    self.texts[code] = ""
                self.references = dict(self.references)  # a dict never shrinks in place
                self.free = sorted(self.free + dead)
            self.limit = 2 * len(self.references) + SPARE


_table = _Table()


def find(text: str) -> Interned | None:
    """The `Interned` of a text, if something holds it."""
    reference = _table.references.get(text)
    return None if reference is None else reference()


def intern(text: str) -> Interned:
    """The `Interned` of a text, which is given a code if it is new."""
    return find(text) or _table.enter(text)


def hold(code: int) -> Interned:
    """The `Interned` of a code that is in use."""
    return intern(_table.texts[code])


def code_of(text: str) -> int:
    """A code for `text` that lasts as long as the process: for the engine's words and assets."""
    return (_table.permanent.get(text) or _table.permanent.setdefault(text, intern(text))).code


def text_of(code: int) -> str:
    """The text that `code` stands for."""
    return _table.texts[code]


def code_count() -> int:
    """One more than the highest code: the length of a table indexed by codes."""
    return len(_table.texts)


@contextmanager
def collection_paused() -> Iterator[None]:
    """Free no code meanwhile, so that records can be filled first and their texts held after."""
    with _table.lock:
        _table.pauses += 1
    try:
        yield
    finally:
        with _table.lock:
            _table.pauses -= 1


class Holder(dict[int, Interned]):
    """Holds the texts whose codes are in some array."""

    def add(self, codes: NDArray[Any]) -> None:
        """Hold these too."""
        for code in np.bincount(codes).nonzero()[0].tolist():
            if code not in self:
                self[code] = hold(code)

    def keep_only(self, arrays: Iterable[NDArray[Any]]) -> None:
        """Let go of the texts that are in none of the arrays."""
        used = np.zeros(code_count(), np.bool_)
        for codes in arrays:
            used[codes] = True
        kept = {code: self[code] for code in used.nonzero()[0].tolist() if code in self}
        if len(kept) < len(self):
            self.clear()
            self.update(kept)
            _table.collect()


class Watcher:
    """Tells a cache which of its codes have lost their meaning. It keeps no text alive."""

    def __init__(self) -> None:
        self._watched: dict[int, weakref.ref[Interned]] = {}
        self._generation = _table.generation

    def watch(self, code: int) -> None:
        """Note a code that is in use, and that the cache now has something for."""
        self._watched[code] = weakref.ref(hold(code))

    def ended(self) -> list[int]:
        """The codes to forget, each given once. Ask before each use of the cache."""
        if self._generation == _table.generation:
            return []
        self._generation, watched = _table.generation, self._watched
        self._watched = {code: each for code, each in watched.items() if each()}
        return sorted(watched.keys() - self._watched.keys())


code_of("")  # so that a record of zeros holds empty text
