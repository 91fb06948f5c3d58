"""Reading binary fields in order."""

import struct

from tickwork.content.source import Source


class Cursor:
    """A place in some bytes. Going past their end is an error that says where."""

    def __init__(self, data: bytes, source: Source, start: int = 0, end: int | None = None) -> None:
        self._data, self._source = data, source
        self._at, self._end = start, len(data) if end is None else end

    def numbers(self, layout: str) -> tuple[int, ...]:
        """Little-endian integers, in the notation of `struct`."""
        layout = "<" + layout
        return struct.unpack_from(layout, self._data, self._advance(struct.calcsize(layout)))

    def take(self, size: int) -> bytes:
        """The next bytes."""
        return self._data[self._advance(size) : self._at]

    def rest(self) -> bytes:
        """All that is left."""
        return self.take(self._end - self._at)

    def text(self) -> str:
        """UTF-8, after its length."""
        return self.take(*self.numbers("H")).decode(errors="replace")

    def block(self) -> "Cursor":
        """The inside of a frame or a chunk, which starts with a size that counts itself."""
        (size,) = self.numbers("I")
        return Cursor(self._data, self._source, self._advance(size - 4), self._at)

    def _advance(self, size: int) -> int:
        start = self._at
        if not 0 <= size <= self._end - start:
            raise self._source.error(
                f"it is truncated or damaged at byte {start:,}: "
                f"{size:,} bytes should follow, and there are {self._end - start:,}"
            )
        self._at += size
        return start
