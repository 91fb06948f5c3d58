"""Persistent resources, such as high scores and settings, kept in step with their file."""

import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from tickwork.app.loop import Loop, Observer
from tickwork.app.saving.save_load import SaveLoad
from tickwork.clock.time import Time
from tickwork.state import pending, persistent_file
from tickwork.state.merging import Merger, check_rules
from tickwork.state.persistent_file import Entries, Entry
from tickwork.state.saves import Saves
from tickwork.state.schema import SaveError

FILE = "persistent.data"

_LOCK_TIMEOUT = 2
"""Seconds to wait for another copy's lock as the window closes. In play there is no waiting."""


class Persistence(Observer):
    """Keeps them in a file, but only while a player is at the window: never in a test or replay.

    Another version of the game may need the file next, and another copy may be using it now. So
    each second the file's changes are merged into the game's, and only what the game has changed
    and understood is written back.
    """

    def __init__(self, save_load: SaveLoad, loop: Loop, saves: Saves, clock: Time) -> None:
        self.reads = 0
        """How often the file or the window has changed their values, which a recording follows."""
        self._save_load, self._loop, self._saves = save_load, loop, saves
        self._snapshots = save_load.snapshots
        self._second = max(1, round(1 / clock.real_dt))
        self._ticks = 0
        self._path = Path()
        self._lock: Callable[[float], AbstractContextManager[object]] | None = None
        """Set while the file is this game's to use."""
        self._initial: dict[str, bytes] = {}
        """Their values before any file was read."""
        self._base: dict[str, bytes] = {}
        """Their values as the file last had them. What differs from these is to be written."""
        self._seen: dict[str, Entry] = {}
        """The entries that those were read from."""
        self._unread: set[str] = set()
        """Those that the file holds in a form which this game cannot take."""
        self._losses: dict[str, str] = {}
        """Those whose entry holds something that writing them would lose, and what it is."""
        self._pending: dict[str, bytes] = {}
        """The changes that were last put in a file of their own."""
        self._files = pending.PendingFiles()
        self._good: dict[str, bytes] = {}
        """The latest of their values that would load again."""

    def keep(self, resources: tuple[object, ...]) -> None:
        """Count the types of these resources in, unless one cannot be saved."""
        self._snapshots.encode_resources(resources)
        check_rules(resources)
        self._snapshots.registry.register(map(type, resources))
        self._save_load.persistent.update(map(type, resources))
        if self not in self._loop.observers:
            self._loop.observers.insert(0, self)  # so that a recorder sees what was read

    def encoded(self) -> bytes:
        """Their values, as a state with no rooms."""
        return persistent_file.encode(self._entries(self._values()), self._snapshots.version)

    def take(self, data: bytes) -> None:
        """Give them the values from `encoded`, all or none."""
        found = self._ours(persistent_file.decode(data)).values()
        self._snapshots.put_resources([self._decode(*pair)[0] for pair in found])

    def opened(self) -> None:
        """Read the file. What has changed here since an earlier run stands."""
        if not self._loop.listening:
            return
        path, values = self._saves.folder / FILE, self._values()
        if path != self._path:
            self._base, self._files.taken = {}, []
        self._path, self._ticks = path, 0
        self._lock = partial(persistent_file.lock, path)
        self._initial, self._base = values | self._initial, values | self._base
        self._take_back()
        self._seen, self._unread, self._losses, self._pending = {}, set(), {}, {}
        try:
            self._read()
        except (SaveError, OSError) as error:
            warnings.warn(
                f"{path} cannot be read ({error}), so it is left alone until it can", stacklevel=1
            )
        for file in (waiting := pending.beside(path)):
            with suppress(SaveError, OSError):  # a later one may have replaced an earlier
                for name, (_, entry) in self._ours(pending.read(file)[1]).items():
                    self._files.note(name, entry)
        for file in waiting:
            try:
                self._take_pending(file)
            except (SaveError, OSError) as error:
                warnings.warn(f"{file} cannot be read ({error}), and is left", stacklevel=1)
        self._files.release_others()
        self._good = dict(self._base)
        self._changes()

    def _take_back(self) -> None:
        """Claim what an earlier run left pending, or give up its changes to a copy that has."""
        files = self._files
        if (ours := [f for f in files.taken if files.claim(f) and f.exists()]) != files.taken:
            files.taken = ours
            for name, data in self._pending.items():
                left, base = self._own(name, data), self._own(name, self._base[name])
                self._merge(left, self._live(type(base)), base)

    def before_tick(self) -> None:
        """Once a second at most, since a record may be beaten on every tick."""
        if not self._loop.listening:
            self._base, self._files.taken = {}, []  # what a replay changes is not the player's
        elif self._lock and not self._ticks % self._second and (refused := self._sync(0)):
            raise refused[0]
        self._ticks += 1

    def closed(self) -> None:
        """Write what is left. An error here would hide the one that ended the game."""
        try:
            for error in self._sync(_LOCK_TIMEOUT) if self._lock else ():
                _not_kept(error)
        finally:
            self._lock = None
            self._files.release()

    def _sync(self, timeout: float) -> list[SaveError]:
        """Take in the file's changes and write this game's. Returns why any cannot be saved."""
        assert self._lock
        with suppress(SaveError, OSError):
            self._read()  # needs no lock, since the file is only ever replaced whole
        changes, refused = self._changes()
        if changes.keys() - self._unread:
            with suppress(SaveError, OSError):  # it is tried again in a second, or in the next run
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with self._lock(timeout):
                    self._write(self._read())
            changes = self._changes()[0]
        try:
            self._keep_pending(changes)
        except (SaveError, OSError) as error:  # a full disk is no reason to end the game
            _not_kept(error)
        return refused

    def _read(self) -> Entries:
        entries = persistent_file.read(self._path)
        found = self._ours(entries)
        for name in self._seen.keys() - found.keys():  # the file was deleted, or damaged
            del self._seen[name]
            self._base[name] = self._initial[name]
            self._unread.discard(name)
            self._losses.pop(name, None)
        for name, (saved_as, entry) in found.items():
            if self._seen.get(name) == entry:
                continue
            self._seen[name] = entry
            self._files.note(name, entry)
            try:
                self._take_entry(name, saved_as, entry)
                self._unread.discard(name)
            except SaveError as error:
                self._unread.add(name)
                warnings.warn(
                    f"{name} cannot be read from {self._path} ({error}), so it is left alone "
                    "there, and changes to it wait for a version that can read it",
                    stacklevel=1,
                )
        return entries

    def _take_entry(self, name: str, saved_as: str, entry: Entry) -> None:
        theirs, dropped = self._decode(saved_as, entry)
        base = self._own(name, self._base[name])
        self._note(self._live(type(theirs)))  # or its last good value would replace theirs
        unseen = self._base[name] == self._initial[name]
        (encoded,) = self._snapshots.encode_resources([theirs]).values()
        if self._merge(base, self._live(type(theirs)), theirs) and unseen:
            self._losses[name] = f"{name} was changed before the file could be read"
        if dropped:  # a save that loses a field is only read, but this is rewritten
            self._losses[name] = (
                f"the game no longer has {', '.join(sorted(dropped))}; to carry a value over, "
                "use rename_field in a migration"
            )
        self._base[name] = encoded
        self._note(self._live(type(theirs)))

    def _take_pending(self, file: Path) -> None:
        if file in self._files.taken or not self._files.claim(file):
            return
        before, after = pending.read(file)
        if len(ours := self._ours(after)) < len(self._surviving(after)):
            return  # it is for a version that has all of its resources
        found = [pair for name, pair in ours.items() if not self._files.is_included(file, name)]
        pairs = [(self._decode(n, before[n])[0], self._decode(n, entry)[0]) for n, entry in found]
        for base, changed in pairs:
            if self._merge(base, changed, self._live(type(changed))):
                name = self._snapshots.registry.name(type(changed))
                self._losses.setdefault(name, f"{name} was changed while it could not be read")
        self._files.taken.append(file)

    def _merge(self, base: Any, ours: Any, theirs: Any) -> bool:
        """Give the game a resource with both sides' changes, and say whether one of theirs lost."""
        merger, encode = Merger(self._snapshots.registry), self._snapshots.encode_resources
        before = encode([self._live(type(theirs))])  # first, since it says what cannot be saved
        merged = merger.merge(base, ours, theirs)
        if encode([merged]) != before:
            self._snapshots.put_resources([merged])
            self.reads += 1
        return merger.clashed

    def _write(self, entries: Entries) -> None:
        changes = {n: data for n, data in self._changes()[0].items() if n not in self._unread}
        written = self._files.including(self._path, self._entries(changes))
        if losses := [why for name, why in self._losses.items() if name in changes]:
            persistent_file.keep_copy(self._path, "; ".join(losses))
        rest = {
            n: entries[n]
            for n, new_name in self._surviving(entries).items()
            if new_name not in changes
        }
        persistent_file.write(self._path, rest | written, self._snapshots.version)
        self._base |= changes
        self._seen |= written
        self._losses = {name: why for name, why in self._losses.items() if name not in changes}

    def _keep_pending(self, changes: dict[str, bytes]) -> None:
        """Leave one file with what the main one could not take, or none if it has it all."""
        files = self._files
        if changes and not (changes == self._pending and files.taken):
            before = self._entries({name: self._base[name] for name in changes})
            after, version = self._entries(changes), self._snapshots.version
            files.add(self._path, before, after, version)
        self._pending = changes
        files.delete(keep=files.taken[-1] if changes else None)

    def _live(self, cls: type) -> Any:
        return self._snapshots.resources_of({cls})[0]

    def _values(self) -> dict[str, bytes]:
        resources = self._snapshots.resources_of(self._save_load.persistent)
        return self._snapshots.encode_resources(resources)

    def _changes(self) -> tuple[dict[str, bytes], list[SaveError]]:
        """The good values that the file lacks, and why any that the game has now is not good."""
        refused = []
        for resource in self._snapshots.resources_of(self._save_load.persistent):
            try:
                self._note(resource)
            except SaveError as error:
                refused.append(error)
        return {n: data for n, data in self._good.items() if data != self._base[n]}, refused

    def _note(self, resource: Any) -> None:
        """Make a resource's value its latest good one, or raise if it would not load again."""
        ((name, data),) = self._snapshots.encode_resources([resource]).items()
        if data not in (self._base[name], self._good.get(name)):
            self._own(name, data)
        self._good[name] = data

    def _own(self, name: str, data: bytes) -> Any:
        return self._decode(name, Entry(self._snapshots.version, data))[0]

    def _entries(self, values: dict[str, bytes]) -> Entries:
        return {name: Entry(self._snapshots.version, data) for name, data in values.items()}

    def _surviving(self, entries: Entries) -> dict[str, str]:
        """What each resource in a file is called now, unless a migration has dropped it."""
        own, route = self._snapshots.version, self._save_load.route
        new_names = {
            n: n if e.version > own else route(e.version).follow(n)[0] for n, e in entries.items()
        }
        return {name: new_name for name, new_name in new_names.items() if new_name is not None}

    def _ours(self, entries: Entries) -> dict[str, tuple[str, Entry]]:
        """For each of this game's, the latest entry that leads to it, and that one's name."""
        names = set(map(self._snapshots.registry.name, self._save_load.persistent))
        new_names = self._surviving(entries)
        pairs = sorted(entries.items(), key=lambda pair: pair[1].version)
        return {
            new_names[name]: (name, entry) for name, entry in pairs if new_names.get(name) in names
        }

    def _decode(self, name: str, entry: Entry) -> tuple[Any, set[str]]:
        """A resource, and the saved fields that it no longer has."""
        route = self._save_load.route(entry.version)
        resources, reader = self._snapshots.decode_resources({name: entry.data}, route)
        if len(resources) != 1:
            raise SaveError(f"it holds {len(resources)} of {name}")
        return resources[0], reader.dropped


def _not_kept(error: Exception) -> None:
    warnings.warn(f"changes to the persistent resources were not kept: {error}", stacklevel=1)
