"""Resources that are the player's rather than one game's: high scores, settings and unlocks."""

import warnings
from pathlib import Path

from tickwork.clock.time import Time
from tickwork.keeper import Keeper
from tickwork.loop import Loop, Observer
from tickwork.state import ledger
from tickwork.state.ledger import Entries, Entry
from tickwork.state.reading import Reader
from tickwork.state.saves import Saves
from tickwork.state.schema import SaveError

FILE = "persistent.data"


class Persistence(Observer):
    """Keeps them in a file, but only while a player is at the window: never in a test or replay.

    Another version of the game may need the file next, and another copy may be using it now. So
    it is read before each write, and only what this game has understood is replaced.
    """

    def __init__(self, keeper: Keeper, loop: Loop, saves: Saves, clock: Time) -> None:
        self._keeper, self._loop, self._saves = keeper, loop, saves
        self._snapshots = keeper.snapshots
        self._second = max(1, round(1 / clock.real_dt))
        self._ticks = 0
        self._path = Path()
        self._open = False
        """Whether the file is this game's to write."""
        self._kept: dict[str, bytes] = {}
        """Their values when they were last read or written."""
        self._unread: set[str] = set()
        """Those that the file holds in a form which this game cannot take."""

    def keep(self, resources: tuple[object, ...]) -> None:
        """Count the types of these resources in, unless one cannot be saved."""
        self._snapshots.encode_resources(resources)
        self._snapshots.registry.register(map(type, resources))
        self._keeper.persistent.update(map(type, resources))
        if self not in self._loop.observers:
            self._loop.observers.insert(0, self)  # so that a recorder sees what was read

    def encoded(self) -> bytes:
        """Their values, as a state with no rooms."""
        version = self._snapshots.version
        return ledger.encode({n: Entry(version, d) for n, d in self._values().items()}, version)

    def take(self, data: bytes) -> None:
        """Give them the values from `encoded`, all or none."""
        found = self._ours(ledger.decode(data)).values()
        self._snapshots.put_resources([each for pair in found for each in self._decode(*pair)[0]])

    def opened(self) -> None:
        """Read the file, except for what has changed here since an earlier run."""
        if not self._loop.listening:
            return
        path, values = self._saves.folder / FILE, self._values()
        newer = {n: d for n, d in self._kept.items() if d != values.get(n) and path == self._path}
        if (entries := ledger.read(path)) is None:
            return
        self._unread.clear()
        for name, saved in self._ours(entries).items():
            try:
                resources, reader = self._decode(*saved)
            except SaveError as error:
                self._unread.add(name)
                warnings.warn(
                    f"{name} cannot be read from {path} ({error}), so it is left alone there, "
                    "and changes to it will not be kept",
                    stacklevel=1,
                )
            else:
                if reader.dropped:  # a save that loses a field is only read, but this is rewritten
                    ledger.keep_copy(path, sorted(reader.dropped))
                self._snapshots.put_resources(() if name in newer else resources)
        self._path, self._open, self._kept = path, True, self._values() | newer

    def after_tick(self) -> None:
        """Write once a second at most, since a record may be beaten on every tick."""
        self._ticks += 1
        if not self._loop.listening:
            self._kept.clear()  # what a replay changes is not the player's
        elif self._open and not self._ticks % self._second:
            self._write(self._values())

    def closed(self) -> None:
        """Write what is left. An error here would hide the one that ended the game."""
        try:
            if self._open:
                self._write(self._values())
        except SaveError as error:
            _not_kept(error)
        finally:
            self._open = False

    def _values(self) -> dict[str, bytes]:
        resources = self._snapshots.resources_of(self._keeper.persistent)
        return self._snapshots.encode_resources(resources)

    def _heir(self, name: str, version: int) -> str | None:
        """What a resource in the file is called now, or None if a migration has dropped it."""
        newer = version > self._snapshots.version
        return name if newer else self._keeper.route(version).follow(name)[0]

    def _ours(self, entries: Entries) -> dict[str, tuple[str, Entry]]:
        """For each of this game's, the latest entry that leads to it, and that one's name."""
        names = set(map(self._snapshots.registry.name, self._keeper.persistent))
        pairs = sorted(entries.items(), key=lambda pair: pair[1].version)
        return {heir: (n, e) for n, e in pairs if (heir := self._heir(n, e.version)) in names}

    def _decode(self, name: str, entry: Entry) -> tuple[list[object], Reader]:
        route = self._keeper.route(entry.version)
        return self._snapshots.decode_resources({name: entry.data}, route)

    def _write(self, values: dict[str, bytes]) -> None:
        own = {name: data for name, data in values.items() if name not in self._unread}
        changed = {name for name, data in own.items() if data != self._kept.get(name)}
        if not changed or (entries := ledger.read(self._path)) is None:
            return
        version = self._snapshots.version
        merged = {name: Entry(version, data) for name, data in own.items()}
        self._warn_of_strangers({name: merged[name] for name in changed})
        for name, entry in entries.items():
            heir = self._heir(name, entry.version)
            if heir not in own:
                if heir is not None:
                    merged.setdefault(name, entry)
            elif entry.version > version or (entry.version == version and name not in changed):
                merged[name] = entry
        try:
            ledger.write(self._path, merged, version)
            self._kept = values
        except SaveError as error:  # a full disk is no reason to end the game
            _not_kept(error)

    def _warn_of_strangers(self, entries: Entries) -> None:
        registry = self._snapshots.registry
        if registry.undeclared():
            types = {cls for pair in entries.items() for cls in self._decode(*pair)[1].met}
            if names := sorted(cls.__name__ for cls in types - registry.declared):
                warnings.warn(
                    f"pass {', '.join(names)} to game.register, or a new run of the game will "
                    "not be able to read its persistent resources",
                    stacklevel=1,
                )


def _not_kept(error: Exception) -> None:
    warnings.warn(f"the persistent resources were not kept: {error}", stacklevel=1)
