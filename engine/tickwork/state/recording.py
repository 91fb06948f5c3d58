"""Reading and writing recording files: a header, then entries with their own checksums.

Every entry is handed to the operating system as it is made, so a crash loses at most the last.
"""

import contextlib
import hashlib
import itertools
import os
import struct
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Annotated, BinaryIO

import msgspec

from tickwork.core import atomic
from tickwork.state.files import UNNAMEABLE, check_format, nameable, opened
from tickwork.state.schema import LARGEST_FILE, SaveError, encode

MAGIC = b"TICKPLAY"
FORMAT = 2
PERSISTENT = "persistent"
"""The one kind of `Given` that format 1 had."""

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
    hash_seed: Annotated[int, msgspec.Meta(ge=0, lt=1 << 32)] | None = None
    """The PYTHONHASHSEED that it was made with, if any."""
    hashed: int | None = None
    """What Python made of one string, to tell whether another process orders sets alike."""


class Tick(_Entry, tag=1):
    """The changes of input that one tick took."""

    changes: list[tuple[str, float]]


class Read(_Entry, tag=2):
    """A save that the game loaded in that tick, or why it could not."""

    state: bytes | int
    """A number is that of an earlier entry's state, counting from 0 those that hold one."""
    problem: str | None = None


class Check(_Entry, tag=3):
    """The state's hashes after that tick."""

    digests: dict[str, bytes]
    words: list[str]
    """The parts, types and fields that were hashed, apart from those that earlier checks list."""


class Closing(_Entry, tag=4):
    """The last entry, unless the game crashed."""


class Answer(_Entry, tag=5):
    """What a tick found at its next look at the slots. The last holds for every look after it."""

    found: bytes
    """Encoded: whether there is such a slot, or else a list of `SaveFile`."""
    slot: str | None = None


class _Persistent(_Entry, tag=6):
    state: bytes


class Write(_Entry, tag=7):
    """A save that the game asked for in that tick, and why it failed if it did."""

    problem: str | None = None


class Given(_Entry, tag=8):
    """Input to the next tick that is not a control's value. A new kind needs no new format."""

    kind: str
    value: bytes


Entry = Opening | Tick | Read | Check | Closing | Answer | _Persistent | Write | Given
_MAY_BE_LARGE = 0, 2, 5, 6, 8
"""The tags of the entries that hold encoded bytes."""


class RecordingWriter:
    """Writes a recording. It replaces only another, and moves aside one that stops short."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._states: dict[bytes, int] = {}
        """The number of each save that it holds, by its hash."""
        if not nameable(path):
            raise SaveError(f"{path} cannot be written: {UNNAMEABLE}")
        try:
            self.kept = _move_aside(path)
            """Where the recording of a crash has gone."""
            self._file = open(path, "wb")  # noqa: SIM115 (it stays open while the game runs)
        except OSError as error:
            raise SaveError(f"{path} cannot be written: {error.strerror}") from None
        self._file.write(_PREAMBLE.pack(MAGIC, FORMAT))

    def add_load(self, state: bytes) -> None:
        """Append a `Read`, which holds the save only the first time."""
        key = hashlib.sha256(state).digest()
        self.add(Read(self._states.get(key, state)))
        self._states.setdefault(key, len(self._states))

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


def _move_aside(path: Path) -> Path | None:
    if not path.is_file() or not path.stat().st_size:
        return None
    with open(path, "rb") as file:
        if file.read(len(MAGIC)) != MAGIC:
            raise SaveError(f"{path} is not a recording, so it is not replaced with one")
    with contextlib.suppress(SaveError):  # one that cannot be read here may be just as precious
        if (old := read(path)).complete or not old.steps:
            return None
    real = path.resolve()
    names = (real.with_stem(f"{real.stem}-crash-{number}") for number in itertools.count(1))
    return atomic.replace(real, next(name for name in names if not os.path.lexists(name)))


@dataclass
class Step:
    """Everything recorded of one tick."""

    changes: list[tuple[str, float]]
    given: list[Given]
    earlier: dict[str | None, bytes]
    """The last of each `Answer` in the ticks before."""
    answers: list[Answer] = field(default_factory=list)
    loads: list[Callable[[], bytes]] = field(default_factory=list)
    """Each gives its save, which stays in the file until then, or raises as the disk did."""
    writes: list[Write] = field(default_factory=list)
    check: Check | None = None


@dataclass
class Recording:
    """A whole recording, checked."""

    path: Path
    format: int
    opening: Opening
    steps: list[Step]
    complete: bool
    """False if it stops short, as it does when the game crashed or was killed."""


def read(path: Path) -> Recording:
    """Read a recording, as far as it is whole."""
    return _read(path, None)


def read_opening(path: Path) -> Opening:
    """Read only the first entry."""
    return _read(path, 1).opening


def _read(path: Path, most: int | None) -> Recording:
    try:
        with opened(path) as file:
            preamble = file.read(_PREAMBLE.size)
            if len(preamble) < _PREAMBLE.size or not preamble.startswith(MAGIC):
                raise SaveError("it is not a Tickwork recording")
            check_format(number := _PREAMBLE.unpack(preamble)[1], FORMAT)
            return _assemble(path, number, itertools.islice(_entries(file), most))
    except SaveError as error:
        raise SaveError(f"{path} cannot be replayed: {error}") from None


def _assemble(path: Path, number: int, entries: Iterator[tuple[int, Entry]]) -> Recording:
    _, opening = next(entries, (0, None))
    if not isinstance(opening, Opening):
        raise SaveError("it is truncated before its starting state")
    recording = Recording(path, number, opening, [], False)
    step = Step([], [], {})  # takes what came before the first tick, which is not replayed
    given: list[Given] = []
    latest: dict[str | None, bytes] = {}
    states: list[Callable[[], bytes]] = []
    stored = 0
    for place, entry in entries:
        if recording.complete or isinstance(entry, Opening):
            raise SaveError("its entries are out of order")
        if place - stored > LARGEST_FILE:
            raise SaveError(f"apart from its saves, it is over the limit of {LARGEST_FILE:,} bytes")
        match entry:
            case Tick():
                recording.steps.append(step := Step(entry.changes, given, latest))
                given = []
            case Given():
                given.append(entry)
            case _Persistent():
                given.append(Given(PERSISTENT, entry.state))
            case Answer():
                step.answers.append(entry)
                latest = latest | {entry.slot: entry.found}
            case Read(problem=str(problem)):
                step.loads.append(partial(_fail, problem))
            case Read(state=bytes(state)):
                stored += len(state)
                states.append(partial(_state_at, path.absolute(), place))
                step.loads.append(states[-1])
            case Read(state=int(index)):
                if not 0 <= index < len(states):
                    raise SaveError("it refers to a save that it does not hold")
                step.loads.append(states[index])
            case Write():
                step.writes.append(entry)
            case Check():
                step.check = entry
            case Closing():
                recording.complete = True
    return recording


def _fail(problem: str) -> bytes:
    raise SaveError(problem)


def _state_at(path: Path, place: int) -> bytes:
    with opened(path) as file:
        file.seek(place)
        match next(_entries(file), None):
            case _, Read(state=bytes(state)):
                return state
    raise SaveError("the recording has changed since it began to play")


def _entries(file: BinaryIO) -> Iterator[tuple[int, Entry]]:
    """Each whole entry from here on, with its place in the file."""
    decode, place = msgspec.msgpack.Decoder(Entry).decode, file.tell()
    while len(frame := file.read(_FRAME.size)) == _FRAME.size:
        length, length_crc, crc = _FRAME.unpack(frame)
        damaged = SaveError(f"it has been altered or damaged, at byte {place:,}")
        if zlib.crc32(frame[:4]) != length_crc or length > LARGEST_FILE:
            raise damaged
        if len(data := file.read(length)) < length:
            return
        # Only a state is large, and it stays as bytes; a huge list would swell as it was decoded.
        if zlib.crc32(data) != crc or (length > _LARGEST_INPUT and data[1] not in _MAY_BE_LARGE):
            raise damaged
        try:
            msgspec.msgpack.decode(data, type=msgspec.Raw)  # a false length must not allocate
            yield place, decode(data)
        except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
            raise SaveError(f"it has a malformed entry: {error}") from None
        place += _FRAME.size + length
