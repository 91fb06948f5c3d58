"""Hot reloading of assets when their files change."""

import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from tickwork.app.game import Game
from tickwork.app.loop import Loop, Observer
from tickwork.app.rooms.rooms import Rooms
from tickwork.content.asset_store import AssetStore
from tickwork.content.folder import Stamp, stamp
from tickwork.content.loaders import Origin
from tickwork.content.story import Story
from tickwork.core.errors import TickworkError
from tickwork.devtools.watch.asset_swap import swap, swap_story
from tickwork.maps.maps import Maps

INTERVAL = 0.2
"""Seconds between looks at the files."""

_Stamps = dict[Path, Stamp]
_Key = tuple[type, str]


class AssetWatcher(Observer):
    """Reloads between ticks, once a file has been still for one look: editors write in steps."""

    def __init__(self, game: Game, say: Callable[[str], None]) -> None:
        self._asset_store, self._rooms, self._say = (
            game.resource(AssetStore),
            game.resource(Rooms),
            say,
        )
        self._maps = game.resource(Maps)
        self._due = 0.0
        self._moving: dict[_Key, _Stamps] = {}
        self._faults: dict[_Key, str] = {}
        self._story = game.resource(Story)
        self._story_stamps = _stamps(self._story._files(self._story._added))
        self._story_moving: _Stamps | None = None

    def before_tick(self) -> None:
        """Look, if it is time to."""
        if time.monotonic() >= self._due:
            self.look()
            self._due = time.monotonic() + INTERVAL

    def look(self) -> bool:
        """Reload whatever has changed and settled, and say whether anything was."""
        reloaded = self._look_at_story()
        for key, origin in list(self._asset_store.origins.items()):
            now = {path: stamp(path) for path in origin.stamps}
            own = {path: now[path] for path in origin.files}
            if now == origin.stamps:
                self._moving.pop(key, None)
            elif own != self._moving.get(key):
                self._moving[key] = own
            else:
                del self._moving[key]
                reloaded |= self._reload(key, origin, now)
        return reloaded

    def _look_at_story(self) -> bool:
        now = _stamps({*self._story_stamps, *self._story._added})
        known = self._story_stamps = now | self._story_stamps
        before, self._story_moving = self._story_moving, now
        if now == known or now != before:
            return False
        self._story_stamps = now
        try:
            swap_story(self._story, [room.table for room in self._rooms.all.values()])
        except TickworkError as error:
            self._say(f"Kept the old story: {error}")
            return False
        self._say("Reloaded the story.")
        return True

    def _reload(self, key: _Key, origin: Origin, now: _Stamps) -> bool:
        name, own = key[1], origin.files
        edited = any(now[path] != origin.stamps[path] for path in own)
        # Stamped before the reading, so that a write during it is seen at the next look.
        now = _stamps(_around(own)) | now
        try:
            asset, files = origin.read_again()
            tables = [room.table for room in self._rooms.all.values()]
            swap(self._asset_store, self._maps, tables, name, asset)
        except TickworkError as error:
            # The cure may be in a file that it did not use before, such as a new tileset.
            origin.stamps = now
            if edited or self._faults.get(key) != str(error):
                self._say(f"Kept the old {name!r}: {error}")
            self._faults[key] = str(error)
        else:
            origin.files = tuple(files)
            origin.stamps = {path: now[path] if path in now else stamp(path) for path in files}
            self._faults.pop(key, None)
            self._say(f"Reloaded {name!r}.")
        return key not in self._faults


def watch(game: Game) -> None:
    """Keep a game's assets up to date from now on."""
    game.resource(Loop).observers.append(AssetWatcher(game, say))


def say(message: str) -> None:
    """Tell the user, apart from what the game prints."""
    print(message, file=sys.stderr, flush=True)


def _stamps(paths: Iterable[Path]) -> _Stamps:
    return {path: stamp(path) for path in paths}


def _around(files: Iterable[Path]) -> list[Path]:
    """The folders of some files, and all that is in them."""
    paths = []
    for folder in {path.parent for path in files}:
        with suppress(OSError):
            paths += [folder, *folder.iterdir()]
    return paths
