"""Reading and writing persistent.data, with its backups."""

import itertools
import time
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from tickwork.core import atomic
from tickwork.state import files, schema
from tickwork.state.reading import decoding
from tickwork.state.schema import SaveError, State, TooNew


class Entry(NamedTuple):
    """One resource, still encoded."""

    version: int
    data: bytes
    includes: tuple[str, ...] = ()
    """The names of the pending files whose changes it has, in case one is not deleted."""


Entries = dict[str, Entry]


def encode(entries: Entries, version: int) -> bytes:
    """A state with no rooms, as this version of the game writes it."""
    pairs = sorted(entries.items())
    others = {name: entry.version for name, entry in pairs if entry.version != version}
    parts = {"versions": schema.encode(others)} if others else {}
    if includes := {name: list(entry.includes) for name, entry in pairs if entry.includes}:
        parts["includes"] = schema.encode(includes)
    return schema.encode(State(version, 1, [], {}, {n: entry.data for n, entry in pairs}, parts))


def decode(data: bytes) -> Entries:
    """What `encode` was given."""
    state, empty = schema.decode(data), schema.encode({})
    with decoding():
        others = schema.unpack(state.parts.get("versions", empty), dict[str, int])
        includes = schema.unpack(state.parts.get("includes", empty), dict[str, tuple[str, ...]])
    return {
        name: Entry(others.get(name, state.version), encoded, includes.get(name, ()))
        for name, encoded in state.resources.items()
    }


def read(path: Path) -> Entries:
    """What the file holds. A damaged one is moved aside; one that may be whole raises."""
    try:
        return decode(files.read(path))
    except SaveError as error:
        if isinstance(error.__context__, FileNotFoundError | NotADirectoryError):
            return {}
        if isinstance(error, TooNew) or isinstance(error.__context__, OSError):
            raise
        free = (name for name in _numbered(path, "unread") if not name.exists())
        moved = atomic.replace(path, next(free))
        warnings.warn(f"{path} cannot be read ({error}), and is now {moved}", stacklevel=1)
        return {}


def write(path: Path, entries: Entries, version: int) -> None:
    """Replace the file."""
    files.write(path, files.Label(time.time()), encode(entries, version), make_folder=True)


def keep_copy(path: Path, why: str) -> None:
    """Copy the file before a write that loses something. No earlier copy is replaced."""
    data, first = path.read_bytes(), path.with_name(f"{path.name}.old")
    for copy in itertools.chain([first], _numbered(path, "old", 2)):
        if not copy.exists():
            atomic.write(copy, data)
            warnings.warn(f"{path} is copied to {copy.name}, because {why}", stacklevel=1)
            return
        if copy.read_bytes() == data:  # from a write that then failed
            return


def lock(path: Path, timeout: float) -> AbstractContextManager[object]:
    """What keeps other copies of the game from a file. It is freed if this one dies."""
    from filelock import FileLock  # slow to import, and needed only to write

    return FileLock(f"{path}.lock", timeout)


def _numbered(path: Path, kind: str, first: int = 1) -> Iterator[Path]:
    return (path.with_name(f"{path.name}.{kind}-{n}") for n in itertools.count(first))
