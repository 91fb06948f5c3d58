"""Resources that are the player's rather than one game's: high scores, settings and unlocks."""

import itertools
import time
import warnings
from pathlib import Path

from tickwork.clock.time import Time
from tickwork.keeper import Keeper
from tickwork.loop import Loop, Observer
from tickwork.state import files, schema
from tickwork.state.saves import Saves
from tickwork.state.schema import SaveError, State

FILE = "persistent.data"


class Persistence(Observer):
    """Keeps them in a file, but only while a player is at the window: never in a test or replay."""

    def __init__(self, keeper: Keeper, loop: Loop, saves: Saves, clock: Time) -> None:
        self._keeper, self._loop, self._saves = keeper, loop, saves
        self._second = max(1, round(1 / clock.real_dt))
        self._ticks = 0
        self._path: Path | None = None
        """Set while the file is this game's to write."""
        self._written = b""
        self._strangers: dict[str, bytes] = {}
        """What the file holds that this game does not know, and so must not lose."""

    def keep(self, resources: tuple[object, ...]) -> None:
        """Count the types of these resources in, unless one cannot be saved."""
        snapshots = self._keeper.snapshots
        snapshots.encode_resources(resources)
        snapshots.registry.register(map(type, resources))
        self._keeper.persistent.update(map(type, resources))
        if self not in self._loop.observers:
            self._loop.observers.insert(0, self)  # so that a recorder sees what was read

    def encoded(self) -> bytes:
        """Their values, as a state with no rooms."""
        snapshots = self._keeper.snapshots
        own = snapshots.encode_resources(snapshots.resources_of(self._keeper.persistent))
        return schema.encode(State(snapshots.version, 1, [], {}, self._strangers | own, {}))

    def take(self, data: bytes) -> None:
        """Give them the values from `encoded`, all or none."""
        state, snapshots = schema.decode(data), self._keeper.snapshots
        values, self._strangers = snapshots.decode_resources(
            state.resources, self._keeper.route(state.version), self._keeper.persistent
        )
        snapshots.put_resources(values)

    def opened(self) -> None:
        """Read the file."""
        if not self._loop.listening:
            return
        path = self._saves.folder / FILE
        try:
            if path.exists():
                self.take(files.read(path))
        except (SaveError, OSError) as error:
            if not _set_aside(path, error):
                return
        self._path, self._written = path, self.encoded()

    def after_tick(self) -> None:
        """Write once a second at most, since a record may be beaten on every tick."""
        self._ticks += 1
        if not self._ticks % self._second:
            self._write()

    def closed(self) -> None:
        """Write what is left."""
        try:
            self._write()
        finally:
            self._path = None

    def _write(self) -> None:
        if self._path is None or (data := self.encoded()) == self._written:
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            files.write(self._path, files.Label(time.time()), data)
            self._written = data
        except (SaveError, OSError) as error:  # a full disk is no reason to end the game
            warnings.warn(f"the persistent resources were not kept: {error}", stacklevel=1)


def _set_aside(path: Path, error: Exception) -> bool:
    """Move a file that cannot be read out of the way of a new one. False if it must stay."""
    names = (path.with_name(f"{path.name}.unread-{n}") for n in itertools.count(1))
    try:
        outcome, moved = f"is now {path.rename(next(n for n in names if not n.exists()))}", True
    except OSError:
        outcome, moved = "is left alone", False
    warnings.warn(f"{path} cannot be read ({error}), and {outcome}", stacklevel=1)
    return moved
