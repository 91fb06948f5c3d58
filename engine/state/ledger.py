"""The file of persistent resources, in which each has the version of the game that wrote it."""

import contextlib
import itertools
import shutil
import time
import warnings
from pathlib import Path
from typing import NamedTuple

from tickwork.state import files, schema
from tickwork.state.schema import SaveError, State, TooNew
from tickwork.state.snapshots import decoding


class Entry(NamedTuple):
    """One resource, still encoded."""

    version: int
    data: bytes


Entries = dict[str, Entry]


def encode(entries: Entries, version: int) -> bytes:
    """A state with no rooms, as this version of the game writes it."""
    pairs = sorted(entries.items())
    others = {name: entry.version for name, entry in pairs if entry.version != version}
    parts = {"versions": schema.encode(others)} if others else {}
    return schema.encode(State(version, 1, [], {}, {n: entry.data for n, entry in pairs}, parts))


def decode(data: bytes) -> Entries:
    """What `encode` was given."""
    state, others = schema.decode(data), dict[str, int]()
    if "versions" in state.parts:
        with decoding():
            others = schema.unpack(state.parts["versions"], dict[str, int])
    return {name: Entry(others.get(name, state.version), d) for name, d in state.resources.items()}


def read(path: Path) -> Entries | None:
    """What the file holds. A damaged one is moved aside; None if it must be left alone."""
    try:
        return decode(files.read(path)) if path.exists() else {}
    except (SaveError, OSError) as error:
        moved = None if isinstance(error, TooNew) else _set_aside(path)
        outcome = f"is now {moved}" if moved else "is left alone"
        warnings.warn(f"{path} cannot be read ({error}), and {outcome}", stacklevel=1)
        return {} if moved else None


def write(path: Path, entries: Entries, version: int) -> None:
    """Replace the file."""
    files.write(path, files.Label(time.time()), encode(entries, version), make_folder=True)


def keep_copy(path: Path, dropped: list[str]) -> None:
    """Copy the file, since the next write will leave some of its fields out."""
    copy = path.with_name(f"{path.name}.old")
    with contextlib.suppress(OSError):  # then it cannot be written either
        shutil.copyfile(path, copy)
        warnings.warn(
            f"the game no longer has {', '.join(dropped)}, so the file is copied to {copy}; "
            "to carry a value over, use rename_field in a migration",
            stacklevel=1,
        )


def _set_aside(path: Path) -> Path | None:
    names = (path.with_name(f"{path.name}.unread-{n}") for n in itertools.count(1))
    try:
        return path.rename(next(name for name in names if not name.exists()))
    except OSError:
        return None
