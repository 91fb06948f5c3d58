"""Save, load, restart and rewind, deferred to the end of a tick when asked for in one."""

import os
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from tickwork.app.loop import Loop, Observer
from tickwork.app.saving import content_check
from tickwork.clock.time import Time
from tickwork.components import SaveFailed
from tickwork.content.asset_store import AssetStore
from tickwork.content.folder import PathLike
from tickwork.content.story import Story, as_built, settle
from tickwork.core.errors import BadType, Refused, TickworkError
from tickwork.state import files, persistent_fades, schema, world_snapshot
from tickwork.state.assets_check import attach_maps
from tickwork.state.disk import Disk
from tickwork.state.history import History
from tickwork.state.loaded import Loaded
from tickwork.state.migration import Migration, Route
from tickwork.state.schema import Missing, SaveError, State
from tickwork.state.sharing import within
from tickwork.state.snapshots import Snapshots

if TYPE_CHECKING:
    from tickwork.state.incremental import Incremental


class SaveLoad(Observer):
    """The work behind `Game.save`, `load`, `restart` and `rewind`."""

    def __init__(
        self,
        snapshots: Snapshots,
        loop: Loop,
        clock: Time,
        asset_store: AssetStore,
        story: Story,
        rewind_ticks: int,
    ) -> None:
        self.snapshots = snapshots
        self.migrations: dict[int, Migration] = {}
        """By the version that each one starts from."""
        self.history = History[State](rewind_ticks) if rewind_ticks else None
        self._incremental: Incremental | None = None
        self.disk = Disk()
        self.persistent: set[type] = set()
        """The resources that a load, a restart or a rewind leaves as they are."""
        self._loop, self._clock, self._asset_store, self._story = loop, clock, asset_store, story
        self._early: set[int] = set()
        """Saves made before the first tick. What was added after one is no patch to keep."""
        self._start: State | SaveError | None = None
        self._marked: State | None = None
        """The same, with its ids marked: what a save takes a patch's rooms and resources from."""
        self._named: list[str] | None = None
        """The rooms that `build` made, or gave a system to."""
        self._unwritten: dict[Path, list[str]] = {}
        """The saves that wait for this tick's end, and the rooms that will be open in each."""
        self._rewound: int | None = 0
        """Ticks that this tick has asked to go back; None once it has asked to drop the history."""
        self._failures: list[SaveFailed] = []
        """This tick's, after which nothing is done that would lose the player's progress."""

    def before_tick(self) -> None:
        """Note the state that a restart or a rewind may come back to."""
        self._unwritten.clear()
        self._failures.clear()
        self._rewound = 0
        if self._start is None:
            self.start()
        if self.history:
            if self._incremental is None:
                from tickwork.state.incremental import Incremental

                self._incremental = Incremental(self.snapshots, self._loop.rooms.current.table.pool)
            state, size = self._incremental.capture()
            self.history.keep(self._clock.tick, state, size)

    def after_tick(self) -> None:
        """Tell the room that ticks next of the saves that failed."""
        for failure in self._failures:
            self._loop.rooms.current.events.emit(failure)
            self._loop.quitting = False

    def start(self, *, anew: bool = False) -> State | SaveError:
        """The state before the first tick, or why it could not be taken: such a game still runs."""
        if self._start is None or anew:
            try:
                start, marked = self.snapshots.capture_start()
                # A replay gets to its start by a load, which leaves no marks.
                if not (isinstance(self._start, State) and _same_entities(self._start, start)):
                    self._marked = marked
                self._start = start
            except SaveError as error:
                self._start, self._marked = error.with_traceback(None), None
            self._named = self._named or self._loop.named_rooms()
            self.snapshots.settle()
            self._asset_store.settle()
            settle(self._story)
        return self._start

    def encoded(self) -> bytes:
        """The present state as bytes."""
        return schema.encode(self.snapshots.capture())

    def save(
        self, path: PathLike, thumbnail: Callable[[], bytes] | None = None, summary: str = ""
    ) -> None:
        """Write the state, now or when the tick is over. A slot has a thumbnail and a folder."""
        file, deferred = _path(path), self._loop.ticking

        def write() -> None:
            self._unwritten.pop(file, None)
            try:
                state, played = self._checked(file), self._clock.tick * self._clock.real_dt
                if self._start is None:
                    self._early.add(hash(state))
                label = files.Label(time.time(), played, thumbnail() if thumbnail else b"", summary)
                self.disk.write(file, label, state, thumbnail is not None)
            except SaveError as error:
                self._raise_or_warn(error, deferred)
                self._failures.append(SaveFailed(str(error)))

        self._loop.later("save", write)
        if deferred:
            self._unwritten[file] = self._loop.rooms.planned

    def load(self, path: PathLike) -> None:
        """Check a save now, so that the caller can catch an error, and apply it between ticks."""
        file = _path(path)
        self._loop.allow("load")
        if self._loop.ticking and file in self._unwritten:
            self._replace("load", self._unwritten[file], lambda: self.load(file))
            return
        try:
            loaded = self.prepare(self.disk.read(file))
        except SaveError as error:
            raise _about(file, f"cannot be loaded: {error}") from error.__cause__
        self._replace("load", loaded.stack, lambda: self.apply(loaded, keep_persistent=True))

    def delete(self, path: Path) -> None:
        """Remove a save, in its turn among the saves and loads of this tick."""
        deferred = self._loop.ticking

        def remove() -> None:
            try:
                if not (deferred and self._failures):
                    self.disk.remove(path)
            except SaveError as error:
                self._raise_or_warn(error, deferred)

        self._loop.later("delete a save", remove)

    def _raise_or_warn(self, error: SaveError, deferred: bool) -> None:
        """Raise, unless no caller is left to catch it and it would end a player's game."""
        if not (deferred and (self._loop.devices or self.disk.recorded)):
            raise error
        if not self.disk.recorded:
            warnings.warn(str(error), stacklevel=1)

    def prepare(self, data: bytes) -> Loaded:
        """Decode, migrate and check a state from outside this run."""
        state = schema.decode(data)
        route, start = self.route(state.version), self.start()
        for cls in self.snapshots.types_in_use():
            self.snapshots.registry.name(cls)
        early = self._early and hash(data) in self._early
        patch = None if early or isinstance(start, SaveError) else start
        loaded = self.snapshots.decoder.prepare(state, route, patch)
        try:
            kept = list(self._snapshots_in(loaded, self._asset_store, self._story))
            content_check.check_state(loaded, route, self._asset_store, self._story)
            content_check.check_entries(state.entries, route, self._story)
            content_check.check_rooms(state.named_rooms or (), loaded, route, self._named or ())
        except Missing as error:
            advice = f"; if that has a new name or is gone, use {error.steps} in a migration"
            raise SaveError(f"{error}{advice * bool(error.steps)}") from None
        if patch and self._marked:
            saved = set(loaded.rooms)
            reserved = {entity for each in kept for entity in each.population.ids.tolist()}
            self.snapshots.decoder.add_new(loaded, self._marked, reserved)
            for name in sorted(loaded.rooms.keys() - saved):
                attach_maps(loaded.rooms[name].population, self._asset_store)
        return loaded

    def decode_snapshot(self, data: bytes) -> world_snapshot.Decoded:
        """Decode and migrate the bytes from `world.snapshot`."""
        snapshots = self.snapshots
        return world_snapshot.decode(data, snapshots.registry, self.route, snapshots.capacity)

    def _snapshots_in(
        self, loaded: Loaded, asset_store: AssetStore, story: Story
    ) -> Iterator[world_snapshot.Decoded]:
        """Each snapshot that a state holds, checked now so that no undo fails later."""
        if not loaded.readers[0].has_snapshots:
            return
        values = [each for each in loaded.resources if type(each) not in self.persistent]
        values += [each for room in loaded.rooms.values() for each in room.values()]
        waiting, seen = list(filter(schema.is_snapshot, within(values))), set()
        for data in waiting:
            if data in seen:
                continue
            seen.add(data)
            try:
                decoded = self.decode_snapshot(data)
                content_check.check_entities(decoded.population, asset_store, story)
            except SaveError as error:
                problem = f"a snapshot in it cannot be restored: {error}"
                if isinstance(error, Missing):
                    raise Missing(problem, error.steps) from None
                raise SaveError(problem) from error.__cause__
            if decoded.reader.has_snapshots:
                waiting += filter(schema.is_snapshot, within(decoded.population.values()))
            yield decoded

    def _checked(self, file: Path) -> bytes:
        """The state for a file. It raises unless a new run could load it, by decoding it so."""
        state = self.snapshots.capture()
        state.named_rooms = self._named or self._loop.named_rooms()
        data = schema.encode(state)
        asset_store, story = self._asset_store.built, as_built(self._story)
        try:
            loaded = self.snapshots.decoder.prepare(schema.decode(data), Route())
            kept = list(self._snapshots_in(loaded, asset_store, story))
            readers = *loaded.readers, *(each.reader for each in kept)
            for reader in readers:
                self.snapshots.registry.check_findable(reader.met)
            content_check.check_state(loaded, Route(), asset_store, story)
        except SaveError as error:
            late_assets = asset_store is not self._asset_store or story is not self._story
            advice = "; a new run has only the assets that build() adds" * late_assets
            root = asset_store.folder.root
            cause = str(error).replace(str(root), root.name) if root else error
            raise _about(file, f"was not saved, as it would not load: {cause}{advice}") from None
        held = {entry for reader in readers for entry in reader.references.entries}
        state.entries = content_check.in_story(held, story)
        return schema.encode(state) if state.entries else data

    def route(self, version: int) -> Route:
        """The migrations from an earlier version of the game to this one."""
        if version > (own := self.snapshots.version):
            raise SaveError(f"it is from version {version} of the game, newer than {own}")
        return Route([self.migrations[v] for v in sorted(self.migrations) if v >= version])

    def decode(self, state: State) -> Loaded:
        """Decode a state from this run."""
        decoder, again = self.snapshots.decoder, state is self._start
        loaded = decoder.prepare_again(state) if again else decoder.prepare(state, Route())
        for room in loaded.rooms.values():
            attach_maps(room.population, self._asset_store)
        return loaded

    def decode_start(self) -> Loaded:
        """Decode the state before the first tick."""
        if isinstance(start := self.start(), TickworkError):
            raise SaveError(f"the game cannot restart, because at its start {start}")
        return self.decode(start)

    def apply(
        self, loaded: Loaded, *, keep_history: bool = False, keep_persistent: bool = False
    ) -> None:
        """Replace the state between ticks: all of it, or all but the persistent resources."""
        snapshots, kept = self.snapshots, self.persistent if keep_persistent else ()
        moving = persistent_fades.moving(snapshots.rooms)
        snapshots.apply(loaded, kept)
        lasting = snapshots.resources_of(kept)
        persistent_fades.mark_outdated(snapshots.rooms, loaded.resources, lasting, moving)
        if self.history and not keep_history:
            self.history.forget()
        self._loop.restored()

    def restart(self, then: Callable[[], None]) -> None:
        """Go back to before the first tick, and `then` make a change to that."""
        self._loop.allow("restart")
        if self._start is None:
            then()
            return  # still there, and the game may not be fully built
        loaded = self.decode_start()
        self._replace("restart", loaded.stack, lambda: self.apply(loaded, keep_persistent=True))
        self._loop.later("restart", then)

    def rewind(self, ticks: int) -> int:
        """Go back as far as the history allows, and say how far that is."""
        if self.history is None:
            raise Refused("the game keeps no history to rewind: give Game(rewind=seconds)")
        self._loop.allow("rewind")
        history, ticking = self.history, self._loop.ticking
        already = self._rewound if ticking else 0
        if already is None or history.oldest is None:
            return 0
        now = self._clock.tick - already
        target = max(now - ticks, history.oldest)
        if target < now or ticking:  # a tick that cannot go back is undone, so the game holds still
            loaded = self.decode(history.at(target))

            def go_back() -> None:
                history.forget(target)
                self.apply(loaded, keep_history=True, keep_persistent=True)

            self._replace("rewind", loaded.stack, go_back)
            self._rewound = already + now - target
        return now - target

    def _replace(self, action: str, stack: list[str], request: Callable[[], None]) -> None:
        """Ask for a new state, so that a later push, pop or rewind in this tick starts from it."""
        if not self._loop.ticking:
            self._loop.later(action, request)
            return
        # What is asked for after this counts on the new state, so it is dropped too.
        self._loop.later(action, lambda: self._loop.drop() if self._failures else request())
        self._loop.supersede(stack)
        self._rewound = None


def _same_entities(one: State, other: State) -> bool:
    first, second = ({n: room.components for n, room in s.rooms.items()} for s in (one, other))
    return first == second


def _about(file: Path, problem: str) -> SaveError:
    """An error whose text has no folder, since a game may show it and a recording hold it."""
    error = SaveError(f"{file.name} {problem}")
    error.add_note(f"in {file.parent}")
    return error


def _path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise BadType(f"expected the path of a save, not {path!r}")
    return Path(path).absolute()
