"""A game's own TOML and JSON files, for `assets.data`."""

import pickle
import unicodedata
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import Any

from tickwork.content.file_kinds import kind_of
from tickwork.content.folder import Folder
from tickwork.content.source import BadFile, Source
from tickwork.core.errors import BadType, BadValue, NotFound, suggest

_SUFFIXES = ".toml", ".json"


class Data:
    """One file. Each caller gets a copy, or a change to it would be state that no save holds."""

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() not in _SUFFIXES:
            raise BadValue(f"{path} is not data: its name must end in .toml or .json")
        self._path, source = path, Source()
        with source.reading(path) as data:
            is_toml = path.suffix.lower() == ".toml"
            self._whole = source.toml(data) if is_toml else source.json(data, hand_written=True)
            # Only ever of what was parsed here: it is the quickest way to make deep copies.
            self._pickles: dict[str | None, bytes] = {None: pickle.dumps(self._whole)}
        self._checked: set[tuple[Any, str | None]] = set()
        """Each type and key that has been asked for, and fits."""

    def has(self, key: str) -> bool:
        """Whether there is such an entry at the top of the file."""
        if not isinstance(self._whole, dict):
            raise BadFile(f"{self._path}: it has no keys, so it has no {key!r}")
        return unicodedata.normalize("NFC", key) in self._whole

    def get(self, kind: Any, key: str | None) -> Any:
        """A copy of the file or of one entry, as a `kind`."""
        if key is not None and key not in self._pickles:
            if not self.has(key):
                raise NotFound(f"{self._path} has no {key!r}{suggest(key, self._whole)}")
            self._pickles[key] = pickle.dumps(self._whole[unicodedata.normalize("NFC", key)])
        value = pickle.loads(self._pickles[key])
        if isinstance(kind, str) or not isinstance(kind, Hashable):
            raise BadType(f"assets.data takes a type after the name, not {kind!r}; or give key=")
        if kind is not Any:
            from tickwork.content.conversion import Mismatch, check_keys, convert

            try:
                if (kind, key) not in self._checked:
                    check_keys(value, kind)
                value = convert(value, kind)
            except Mismatch as error:
                place = error.place if key is None else f".{key}{error.place}"
                where = f"{self._path}, {place.removeprefix('.')}" if place else self._path
                raise BadFile(f"{where}: {error.cause}") from None
        self._checked.add((kind, key))
        return value

    def take_over(self, old: "Data") -> None:
        """Raise unless this gives all that was asked of the file as it was before."""
        for kind, key in old._checked:
            self.get(kind, key)


def find_data(folder: Folder, name: str, known: Iterable[str]) -> Path:
    """The data file of a name in the assets folder."""
    found = _named(folder, name)
    if len(found) > 1:  # a sheet or a map may share its name
        found = [path for path in found if kind_of(path) is None] or found
    if len(found) > 1:
        full = [repr(folder.full_name(path)) for path in found]
        advice = f"write {' or '.join(full)}" if len(set(full)) == len(full) else "rename one"
        raise BadValue(f"{name!r} could be {' or '.join(map(str, found))}; {advice}")
    if not found:
        names = [each for each in folder.files() if _named(folder, each) and each[:2] != "./"]
        hint = suggest(Path(name).stem, [*known, *names]) or "; see assets.add_data"
        if Path(name).suffix:
            hint = f" (use an asset's name, not a path){hint}"
        where = f" in {folder.root}" if folder.root else ""
        raise NotFound(f"there is no TOML or JSON file {name!r}{where}{hint}")
    return found[0]


def _named(folder: Folder, name: str) -> list[Path]:
    return [path for path in folder.named(name) if path.suffix.lower() in _SUFFIXES]
