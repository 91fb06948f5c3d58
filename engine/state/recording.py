"""A recording on disk: a magic word, then entries that each stand alone.

Every entry is handed to the operating system as it is made, so a crash loses at most the last.
"""

import contextlib
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

import msgspec

from tickwork.state.files import UNNAMEABLE, check_format, nameable, opened
from tickwork.state.schema import LARGEST_FILE, SaveError, encode

MAGIC = b"TICKPLAY"
FORMAT = 1

_PREAMBLE = struct.Struct("<8sI")
_FRAME = struct.Struct("<III")
"""An entry's length, the CRC-32 of that length, and the CRC-32 of the entry."""
_LARGEST_INPUT = 1 << 20


class _Entry(msgspec.Struct, array_like=True):
    pass


class Opening(_Entry, tag=0):
    """The first entry."""

    tick_rate: float
    state: bytes
    start: bytes | None
    """What `restart` goes back to, if that is not `state`."""
    platform: str
    """What the checks depend on, to explain a difference."""


class Tick(_Entry, tag=1):
    """The changes of input that one tick took."""

    changes: list[tuple[str, float]]


class Read(_Entry, tag=2):
    """A save that the game loaded in that tick, or why it could not."""

    state: bytes
    problem: str | None = None


class Check(_Entry, tag=3):
    """The state's hashes after that tick."""

    digests: dict[str, bytes]
    words: list[str]
    """The parts, types and fields that were hashed, apart from those that earlier checks list."""


class Closing(_Entry, tag=4):
    """The last entry, unless the game crashed."""


class Survey(_Entry, tag=5):
    """The slots that a tick found at its next look. The last holds for every look after it."""

    found: bytes
    """A list of `Found`, encoded, because with thumbnails it is large."""


class Persistent(_Entry, tag=6):
    """The values that the persistent resources were given before the next tick."""

    state: bytes


class Write(_Entry, tag=7):
    """A save that the game asked for in that tick, and why it failed if it did."""

    problem: str | None = None


Entry = Opening | Tick | Read | Check | Closing | Survey | Persistent | Write


class Tape:
    """Writes a recording."""

    def __init__(self, path: Path) -> None:
        self._path = path
        if not nameable(path):
            raise SaveError(f"{path} cannot be written: {UNNAMEABLE}")
        try:
            self._file = open(path, "wb")  # noqa: SIM115 (it stays open while the game runs)
        except OSError as error:
            raise SaveError(f"{path} cannot be written: {error.strerror}") from None
        self._file.write(_PREAMBLE.pack(MAGIC, FORMAT))

    def add(self, entry: Entry) -> None:
        """Append an entry."""
        data = encode(entry)
        frame = _FRAME.pack(
            len(data), zlib.crc32(len(data).to_bytes(4, "little")), zlib.crc32(data)
        )
        try:
            self._file.write(frame + data)
            self._file.flush()
        except OSError as error:
            raise SaveError(f"{self._path} cannot be written: {error.strerror}") from None

    def close(self) -> None:
        """Stop writing."""
        with contextlib.suppress(OSError):  # `add` has said why already
            self._file.close()


@dataclass
class Step:
    """Everything recorded of one tick."""

    changes: list[tuple[str, float]]
    reads: list[Read] = field(default_factory=list)
    check: Check | None = None
    surveys: list[Survey] = field(default_factory=list)
    earlier: Survey | None = None
    """The last survey of the ticks before."""
    persistent: Persistent | None = None
    writes: list[Write] = field(default_factory=list)


@dataclass
class Recording:
    """A whole recording, checked."""

    path: Path
    opening: Opening
    steps: list[Step]
    complete: bool
    """False if it stops short, as it does when the game crashed or was killed."""


def read(path: Path) -> Recording:
    """Read a recording, as far as it is whole."""
    try:
        with opened(path) as file:
            if path.stat().st_size > LARGEST_FILE:
                raise SaveError(f"it is over the limit of {LARGEST_FILE:,} bytes")
            return _assemble(path, _entries(file))
    except SaveError as error:
        raise SaveError(f"{path} cannot be replayed: {error}") from None


def _assemble(path: Path, entries: Iterator[Entry]) -> Recording:
    opening = next(entries, None)
    if not isinstance(opening, Opening):
        raise SaveError("it is truncated before its starting state")
    recording, survey, persistent = Recording(path, opening, [], False), None, None
    for entry in entries:
        if recording.complete or isinstance(entry, Opening):
            raise SaveError("its entries are out of order")
        if isinstance(entry, Closing):
            recording.complete = True
        elif isinstance(entry, Tick):
            recording.steps.append(Step(entry.changes, earlier=survey, persistent=persistent))
            persistent = None
        elif isinstance(entry, Persistent):
            persistent = entry
        elif recording.steps and isinstance(entry, Survey):
            recording.steps[-1].surveys.append(survey := entry)
        elif recording.steps and isinstance(entry, Read):
            recording.steps[-1].reads.append(entry)
        elif recording.steps and isinstance(entry, Write):
            recording.steps[-1].writes.append(entry)
        elif recording.steps and isinstance(entry, Check):
            recording.steps[-1].check = entry
    return recording


def _entries(file: BinaryIO) -> Iterator[Entry]:
    preamble = file.read(_PREAMBLE.size)
    if len(preamble) < _PREAMBLE.size or not preamble.startswith(MAGIC):
        raise SaveError("it is not a Tickwork recording")
    check_format(_PREAMBLE.unpack(preamble)[1], FORMAT)
    decode = msgspec.msgpack.Decoder(Entry).decode
    while len(frame := file.read(_FRAME.size)) == _FRAME.size:
        length, length_crc, crc = _FRAME.unpack(frame)
        damaged = SaveError(
            f"it has been altered or damaged, at byte {file.tell() - _FRAME.size:,}"
        )
        if zlib.crc32(frame[:4]) != length_crc or length > LARGEST_FILE:
            raise damaged
        if len(data := file.read(length)) < length:
            return
        # Only a state is large, and it stays as bytes; a huge list would swell as it was decoded.
        if zlib.crc32(data) != crc or (length > _LARGEST_INPUT and data[1] not in (0, 2, 5, 6)):
            raise damaged
        try:
            msgspec.msgpack.decode(data, type=msgspec.Raw)  # a false length must not allocate
            yield decode(data)
        except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
            raise SaveError(f"it has a malformed entry: {error}") from None
