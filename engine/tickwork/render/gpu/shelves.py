"""Handing out space that is given back in any order: along a line, and on square pages."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple


class Spans:
    """The free parts of a line."""

    def __init__(self, length: int) -> None:
        self._length = length
        self._free = [(0, length)]

    @property
    def empty(self) -> bool:
        """Whether nothing is taken."""
        return self._free == [(0, self._length)]

    def take(self, length: int) -> int | None:
        """The start of the first gap that is long enough, if there is one."""
        for i, (start, stop) in enumerate(self._free):
            if stop - start >= length:
                self._free[i : i + 1] = [(start + length, stop)] * (stop - start > length)
                return start
        return None

    def give(self, start: int, length: int) -> None:
        """Free what `take` gave, joining it to its neighbours."""
        free, stop = self._free, start + length
        i = bisect_left(free, (start, stop))
        if i < len(free) and free[i][0] == stop:
            stop = free.pop(i)[1]
        if i and free[i - 1][1] == start:
            i -= 1
            start = free.pop(i)[0]
        free.insert(i, (start, stop))


@dataclass(eq=False)
class Shelf:
    """A strip across a page, for rectangles of about one height."""

    page: int
    top: int
    height: int
    across: Spans


class Place(NamedTuple):
    """Where a rectangle is."""

    shelf: Shelf
    left: int
    width: int


class Shelves:
    """Packs rectangles on pages of `side` pixels."""

    def __init__(self, side: int) -> None:
        self._side = side
        self.pages: list[Spans] = []
        self._shelves: dict[int, list[Shelf]] = {}

    def add_page(self) -> None:
        """Make more room."""
        self.pages.append(Spans(self._side))

    def take(self, width: int, height: int) -> Place | None:
        """A place for a rectangle, or None if the pages are full."""
        step = 1 << max(height.bit_length() - 3, 2)  # so that like heights share a shelf
        height = -(-height // step) * step
        shelves = self._shelves.setdefault(height, [])
        for shelf in reversed(shelves):
            if (left := shelf.across.take(width)) is not None:
                return Place(shelf, left, width)
        for page, down in enumerate(self.pages):
            if (top := down.take(height)) is not None:
                shelves.append(Shelf(page, top, height, Spans(self._side)))
                return self.take(width, height)
        return None

    def give(self, place: Place) -> None:
        """Free a place, and its shelf if that is then bare."""
        shelf = place.shelf
        shelf.across.give(place.left, place.width)
        if shelf.across.empty:
            self._shelves[shelf.height].remove(shelf)
            self.pages[shelf.page].give(shelf.top, shelf.height)
