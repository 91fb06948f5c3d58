"""Changes that persistent.data could not take, which wait in files beside it."""

import time
import uuid
from collections import defaultdict
from contextlib import ExitStack, suppress
from pathlib import Path

from tickwork.state import persistent_file
from tickwork.state.persistent_file import Entries, Entry

_BEFORE = "before:"
"""Starts the name of a resource as it was."""


class PendingFiles:
    """The ones whose changes are in this game. They are locked, or a sum would count one twice."""

    def __init__(self) -> None:
        self.taken: list[Path] = []
        self._locks: dict[Path, ExitStack] = {}
        self._included: dict[str, set[str]] = defaultdict(set)

    def claim(self, file: Path) -> bool:
        """Keep other copies of the game from a file, unless one of them has it."""
        from filelock import Timeout  # slow to import

        if file not in self._locks:
            held = ExitStack()
            try:
                held.enter_context(persistent_file.lock(file, 0))
            except Timeout:
                return False
            except OSError:
                pass  # where nothing can be written, nothing can be written twice
            self._locks[file] = held
        return True

    def add(self, path: Path, before: Entries, after: Entries, version: int) -> None:
        """Write a new one beside the main file."""
        file = path.with_name(f"{path.name}.pending-{time.time_ns()}-{uuid.uuid4().hex[:8]}")
        entries = self.including(path, after) | {_BEFORE + n: entry for n, entry in before.items()}
        self.claim(file)
        try:
            persistent_file.write(file, entries, version)
            self.taken.append(file)
        finally:
            self.release_others()

    def delete(self, keep: Path | None) -> None:
        """Delete those that are taken. One that will not go stays taken, for another try."""
        for file in [each for each in self.taken if each != keep]:
            with suppress(OSError):
                file.unlink(missing_ok=True)
                self.taken.remove(file)
        self.release_others()

    def note(self, name: str, entry: Entry) -> None:
        """Learn which files' changes to a resource are already in an entry that has been read."""
        self._included[name].update(entry.includes)

    def is_included(self, file: Path, name: str) -> bool:
        """Whether a file's changes to a resource have gone into another, which replaced it."""
        return file.name in self._included[name]

    def including(self, path: Path, entries: Entries) -> Entries:
        """Entries to write, each naming the files that are still there and that it replaces."""
        there, taken = {f.name for f in beside(path)}, {f.name for f in self.taken}
        return {
            name: entry._replace(includes=tuple(sorted(there & (taken | self._included[name]))))
            for name, entry in entries.items()
        }

    def release_others(self) -> None:
        """Unlock those that are not taken."""
        for file in self._locks.keys() - self.taken:
            self._release(file)

    def release(self) -> None:
        """Unlock them all, for the next run to take."""
        for file in list(self._locks):
            self._release(file)

    def _release(self, file: Path) -> None:
        self._locks.pop(file).close()
        with suppress(OSError):
            if not file.exists():
                Path(f"{file}.lock").unlink()


def beside(path: Path) -> list[Path]:
    """The files that wait for a main one, the oldest first."""
    found = path.parent.glob(f"{path.name}.pending-*")
    return sorted(each for each in found if each.suffix.startswith(".pending-"))


def read(file: Path) -> tuple[Entries, Entries]:
    """The resources before the changes, and after."""
    entries = persistent_file.read(file)
    after = {name: entry for name, entry in entries.items() if not name.startswith(_BEFORE)}
    return {name: entries[_BEFORE + name] for name in after}, after
