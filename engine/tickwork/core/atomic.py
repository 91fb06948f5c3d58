"""Atomic writes: a file appears whole, or an earlier one stays as it was."""

import hashlib
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

_IN_USE = 5, 32, 33
"""Windows' errors for a file that another program has open: access, sharing and lock violations."""
_WAITS = 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3


class AtomicFile:
    """A hidden file beside `path`, which takes its place on `commit` and is otherwise deleted."""

    def __init__(self, path: Path) -> None:
        self._target = Path(os.path.realpath(path))  # through a link, rather than over it
        # A hash, since the name itself may already be as long as a name can be.
        self._prefix = f".{hashlib.sha256(os.fsencode(self._target.name)).hexdigest()[:16]}-"
        self._partial = self._target.parent / f"{self._prefix}{os.urandom(16).hex()}.partial"

    def __enter__(self) -> Self:
        self.file = open(self._partial, "xb")
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):  # a full disk, which a write has already reported
            self.file.close()
        with suppress(OSError):
            self._partial.unlink()

    def commit(self, instead: Path | None = None) -> None:
        """Flush it to the disk, and give it its name, or another in the same folder."""
        with self.file:
            self.file.flush()
            sync(self.file.fileno())
        replace(self._partial, instead or self._target)
        with suppress(OSError):  # makes the rename outlast a power cut; Windows cannot
            folder = os.open(self._target.parent, os.O_RDONLY)
            try:
                sync(folder)
            finally:
                os.close(folder)


def write(path: Path, *pieces: bytes) -> None:
    """Write a whole file, and delete what a crash has left of an earlier try."""
    atomic = AtomicFile(path)
    with suppress(OSError):
        for stale in atomic._target.parent.glob(f"{atomic._prefix}*.partial"):
            stale.unlink()
    with atomic:
        atomic.file.writelines(pieces)
        atomic.commit()


def replace(source: Path, target: Path) -> Path:
    """`os.replace`, which waits up to a second for a virus scanner or an indexer to let go."""
    for wait in _WAITS:
        try:
            os.replace(source, target)
            return target
        except OSError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(wait)
    os.replace(source, target)
    return target


def sync(descriptor: int) -> None:
    """Have the disk itself store a file. On macOS, `fsync` leaves it in the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # not every file system can, such as a network's
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)
