"""Reading and writing save files: a header, a label and the state, with checksums."""

import contextlib
import hashlib
import os
import struct
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import msgspec

from tickwork.core import atomic
from tickwork.state.schema import LARGEST_FILE, SaveError, TooNew, decode, encode

MAGIC = b"TICKSAVE"
FORMAT = 1
SUFFIX = ".save"
UNNAMEABLE = "its path has a character that this system's file names cannot hold"

_PREAMBLE = struct.Struct("<8sIIQ16s16s")
"""Magic, format, the label's and the state's lengths, then their hashes."""
_LARGEST_LABEL = 4 << 20


class Label(msgspec.Struct, omit_defaults=True):
    """What a list of saves shows, readable without the state."""

    saved_at: float = 0
    """Seconds since 1970, UTC."""
    play_time: float = 0
    thumbnail: bytes = b""
    """PNG."""
    summary: str = ""
    """The game's own words."""


class SaveFile(msgspec.Struct):
    """A save that is in a folder."""

    name: str
    label: Label
    problem: str | None = None
    """Why its label cannot be read, in which case that holds only the file's own date."""


def nameable(name: str | Path) -> bool:
    """Whether this system's encoding for file names can hold a name."""
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        return False
    return True


@contextlib.contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """A save or a recording to read. A `SaveError` gives only the cause, for the caller to word."""
    if not nameable(path):
        raise SaveError(UNNAMEABLE)
    try:
        if path.exists() and not path.is_file():
            raise SaveError("it is not a file")
        with open(path, "rb") as file:
            yield file
    except OSError as error:
        raise SaveError(error.strerror or str(error)) from None


def check_format(found: int, newest: int) -> None:
    """Raise for a format's number that this version cannot read."""
    if not 1 <= found <= newest:
        cause = "a newer Tickwork wrote it" if found > newest else "it is damaged"
        error = TooNew if found > newest else SaveError
        raise error(f"it is in format {found}, and this one reads {newest}: {cause}")


def _hash(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]


def _failure(path: Path, done: str, cause: object) -> SaveError:
    """The folder is only a note: the message gets into recordings, which players share."""
    error = SaveError(f"{path.name} was not {done}: {cause}")
    error.add_note(f"in {path.parent}")
    return error


def write(path: Path, label: Label, state: bytes, make_folder: bool = False) -> None:
    """Write a save. Until it is whole and on the disk, an earlier one stays as it was."""
    if not nameable(path):
        raise _failure(path, "saved", UNNAMEABLE)
    head = encode(label)
    if _PREAMBLE.size + len(head) + len(state) > LARGEST_FILE:
        raise _failure(path, "saved", f"it would be over {LARGEST_FILE:,} bytes")
    try:
        decode(state)  # a save that would not load must not replace one that does
    except SaveError as error:
        raise _failure(path, "saved", error) from None
    preamble = _PREAMBLE.pack(MAGIC, FORMAT, len(head), len(state), _hash(head), _hash(state))
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        atomic.write(path, preamble, head, state)
    except OSError as error:
        raise _failure(path, "saved", error.strerror or error) from None


def remove(path: Path) -> None:
    """Delete a save, if it is there."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise _failure(path, "deleted", error.strerror or error) from None


def names(folder: Path) -> list[str]:
    """The names of the saves in a folder, none of which is opened."""
    return sorted(path.name.removesuffix(SUFFIX) for path in folder.glob(f"*{SUFFIX}"))


def exists(path: Path) -> bool:
    """Whether there is a save, even a damaged one."""
    return among(path, names(path.parent)) if _ignores_case() else os.path.lexists(path)


def among(path: Path, names: Iterable[str]) -> bool:
    """Whether a save has one of these names, as this system compares them."""

    def matched(name: str) -> str:
        return unicodedata.normalize("NFC", name).lower() if _ignores_case() else name

    return matched(path.name.removesuffix(SUFFIX)) in map(matched, names)


def _ignores_case() -> bool:
    return sys.platform in ("win32", "darwin")


def scan(folder: Path) -> list[SaveFile]:
    """The saves in a folder, by name."""
    return [_found(path) for path in sorted(folder.glob(f"*{SUFFIX}"))]


def _found(path: Path) -> SaveFile:
    name = path.name.removesuffix(SUFFIX)
    try:
        with opened(path) as file:
            return SaveFile(name, _parse(file, whole=False)[0])
    except SaveError as error:
        return SaveFile(name, Label(path.lstat().st_mtime), str(error))


def read(path: Path) -> bytes:
    """A save's encoded state, known to be as it was written."""
    with opened(path) as file:
        return _parse(file, whole=True)[1]


def _parse(file: BinaryIO, *, whole: bool) -> tuple[Label, bytes]:
    preamble, size = file.read(_PREAMBLE.size), os.fstat(file.fileno()).st_size
    if not MAGIC.startswith(preamble[: len(MAGIC)]):
        raise SaveError("it is not a Tickwork save")
    if len(preamble) < _PREAMBLE.size:
        raise SaveError("it is truncated" if preamble else "it is empty")
    _, version, head_size, state_size, head_hash, state_hash = _PREAMBLE.unpack(preamble)
    check_format(version, FORMAT)
    expected = _PREAMBLE.size + head_size + state_size
    if expected > LARGEST_FILE or head_size > _LARGEST_LABEL:
        raise SaveError(f"it claims {expected:,} bytes, over the limit of {LARGEST_FILE:,}")
    if size != expected:
        cause = "truncated" if size < expected else "altered"
        raise SaveError(f"it is {cause}: {size:,} bytes, where {expected:,} were written")
    head, state = file.read(head_size), file.read(state_size) if whole else b""
    if _hash(head) != head_hash or (whole and _hash(state) != state_hash):
        raise SaveError("it has been altered or damaged: its hash does not match")
    try:
        return msgspec.msgpack.decode(head, type=Label), state
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise SaveError(f"its label is malformed: {error}") from None
