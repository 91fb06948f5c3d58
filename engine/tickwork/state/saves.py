"""`Saves`: named slots in the player's data folder, and the game's migrations."""

import io
import os
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Protocol

import pygame

from tickwork.content.folder import PathLike
from tickwork.core import checks
from tickwork.core.errors import BadType, BadValue, suggest
from tickwork.ecs.resources import provided
from tickwork.ecs.watched import Validated
from tickwork.state import files
from tickwork.state.disk import Disk
from tickwork.state.migration import Migration
from tickwork.state.player_folder import PlayerFolder, as_file_name
from tickwork.state.schema import SaveError

_THUMBNAIL = 160
"""The longer side of a thumbnail, in pixels."""
_LONGEST_SUMMARY = 10_000


@dataclass(frozen=True)
class Slot:
    """One named save."""

    name: str
    """What `Saves.load` takes."""
    date: datetime
    """When it was saved, in the player's time zone."""
    play_time: float
    """Seconds of play, across every save and load before it."""
    thumbnail: pygame.Surface | None
    """The picture at that moment, 160 pixels along its longer side."""
    problem: str | None = None
    """Why the file cannot be read, if it cannot; its date is then the file's own."""
    summary: str = ""
    """What the game said of it when it saved, such as "Crypt, 5 hearts, 43%"."""


class SaveLoad(Protocol):
    """What does the saving."""

    migrations: dict[int, Migration]
    disk: Disk

    def save(
        self, path: PathLike, thumbnail: Callable[[], bytes] | None = None, summary: str = ""
    ) -> None:
        """Write a save. One with a thumbnail is a slot."""

    def load(self, path: PathLike) -> None:
        """Read a save."""

    def delete(self, path: Path) -> None:
        """Remove a save."""


@provided()
class Saves(Validated):
    """Save slots for a game's own menus, and the migrations that keep old saves loading."""

    def __init__(
        self, save_load: SaveLoad, title: str, version: int, picture: Callable[[], pygame.Surface]
    ) -> None:
        self._save_load, self._version, self._picture = save_load, version, picture
        self._default = PlayerFolder(title)
        self._folder: Path | None = None

    @property
    def folder(self) -> Path:
        """Where slots are kept: by default the platform's user data folder, by the game's title.

        In a test, a benchmark or a headless command, the default is an empty temporary folder.
        """
        return self._folder or self._default.path()

    @folder.setter
    def folder(self, folder: PathLike) -> None:
        if not isinstance(folder, str | os.PathLike):
            raise BadType(f"Saves.folder must be a path, not {folder!r}")
        self._folder = Path(folder).absolute()

    def save(self, name: str, *, summary: str = "") -> None:
        """Save in a slot, with a thumbnail, as `game.save` would in a file.

        `summary` is up to 10,000 characters for a menu to show, which `slots` gives back.
        """
        if len(summary := checks.text("a slot's summary", summary)) > _LONGEST_SUMMARY:
            raise BadValue(
                f"a slot's summary can have {_LONGEST_SUMMARY:,} characters, not {len(summary):,}"
            )
        self._save_load.save(self._path(name), self._thumbnail, summary)

    def load(self, name: str) -> None:
        """Load a slot, as `game.load` would a file."""
        path = self._path(name)
        try:
            self._save_load.load(path)
        except SaveError:
            if name in self:
                raise
            hint = suggest(name, self._save_load.disk.hints(path.parent))
            raise SaveError(f"there is no save slot {name!r}{hint}") from None

    def delete(self, name: str) -> None:
        """Remove a slot, if it is there."""
        self._save_load.delete(self._path(name))

    def slots(self) -> list[Slot]:
        """Every slot, the newest first. A damaged one is listed too, with its `problem`."""
        slots = map(_slot, self._save_load.disk.scan(self.folder))
        return sorted(slots, key=lambda slot: slot.date, reverse=True)

    def __contains__(self, name: str) -> bool:
        """Whether there is a slot of this name, even a damaged one: `"quick" in saves`."""
        try:
            path = self._path(name)
        except BadValue:
            return False
        return self._save_load.disk.exists(path)

    def migrate(self, version: int) -> Migration:
        """The steps from `version` of the game to the next: `saves.migrate(1).rename("A", "B")`."""
        if checks.whole("the version to migrate from", version, low=0) >= self._version:
            raise BadValue(f"to migrate from version {version}, give Game(version={version + 1})")
        return self._save_load.migrations.setdefault(version, Migration())

    def _path(self, name: str) -> Path:
        name = unicodedata.normalize("NFC", checks.text("a slot's name", name))
        if not 0 < len(name) <= 60 or name != as_file_name(name):
            raise BadValue(f"a slot's name must do as a file's name on any system, unlike {name!r}")
        return self.folder / (name + files.SUFFIX)

    def _thumbnail(self) -> bytes:
        picture, file = self._picture(), io.BytesIO()
        scale = min(1, _THUMBNAIL / max(picture.get_size()))
        size = [max(1, round(side * scale)) for side in picture.get_size()]
        pygame.image.save(pygame.transform.smoothscale(picture, size), file, "thumbnail.png")
        return file.getvalue()


def _slot(found: files.SaveFile) -> Slot:
    name, label, date = found.name, found.label, datetime.fromtimestamp(0, UTC)
    try:
        date = _date(label.saved_at)
        picture = _decoded(label.thumbnail)
        return Slot(name, date, label.play_time, picture, found.problem, label.summary)
    except (ValueError, OverflowError, OSError, pygame.error) as error:
        return Slot(name, date, 0, None, str(error))


def _date(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC).astimezone()


def _decoded(png: bytes) -> pygame.Surface | None:
    if not png:
        return None
    sides = int.from_bytes(png[16:20]), int.from_bytes(png[20:24])
    if not png.startswith(b"\x89PNG") or max(sides) > _THUMBNAIL:
        raise SaveError("its thumbnail is not a small PNG")
    return pygame.image.load(io.BytesIO(png), "thumbnail.png")
