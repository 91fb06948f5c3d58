"""Finding a game's files, wherever it was started from."""

import os
import sys
from collections.abc import Collection
from pathlib import Path

from tickwork.ecs.errors import BadType, BadValue, TickworkError, suggest

PathLike = str | os.PathLike[str]


class MissingFile(TickworkError, FileNotFoundError):
    """A file or folder that is not there."""


def locate(path: PathLike, *, also: Path | None = None) -> Path:
    """An existing path. A relative one is tried beside the game's source file first."""
    if not isinstance(path, str | os.PathLike):
        raise BadType(f"expected a path, not {path!r}")
    places = list(dict.fromkeys(base / path for base in (_caller(), also, Path.cwd()) if base))
    for place in places:
        if os.path.exists(place):  # Path.exists raises for a name that is too long
            return place.resolve()
    parent = places[0].parent
    hint = suggest(places[0].name, os.listdir(parent)) if os.path.isdir(parent) else ""
    raise MissingFile(f"there is no {' or '.join(map(str, places))}{hint}")


def _caller() -> Path | None:
    """The folder of the nearest source file on the stack that is not the engine's."""
    frame = sys._getframe()
    while frame.f_back:
        module = frame.f_globals.get("__name__", "")
        if not module.startswith("tickwork.") or module.startswith("tickwork.demos."):
            break
        frame = frame.f_back
    file = frame.f_globals.get("__file__")
    return Path(file).resolve().parent if file else None


class Folder:
    """The files under an assets folder, by stem and by their path from it without the suffix."""

    def __init__(self, root: PathLike | None) -> None:
        self.root = None if root is None else locate(root)
        if self.root and not self.root.is_dir():
            raise BadValue(f"assets= takes a folder, and {self.root} is a file")
        self._files: dict[str, list[Path]] | None = None

    def names(self, suffixes: Collection[str]) -> list[str]:
        """The names of the files of one kind."""
        return [name for name in self._index() if self.matches(name, suffixes)]

    def matches(self, name: str, suffixes: Collection[str]) -> list[Path]:
        """Every file of one kind with this name."""
        return [path for path in self._index().get(name, ()) if path.suffix.lower() in suffixes]

    def find(self, name: str, suffixes: Collection[str]) -> Path | None:
        """The one file of a kind with this name, if any. One at the top hides those below it."""
        found = self.matches(name, suffixes)
        found = [path for path in found if path.parent == self.root] or found
        if len(found) > 1:
            raise BadValue(f"{name!r} could be {' or '.join(map(str, found))}; rename one")
        return found[0] if found else None

    def _index(self) -> dict[str, list[Path]]:
        if self._files is None:
            self._files = {}
            for path in sorted(self.root.rglob("*")) if self.root else ():
                inside = path.relative_to(self.root or "")
                if path.is_file() and not any(part.startswith(".") for part in inside.parts):
                    for name in {path.stem, inside.with_suffix("").as_posix()}:
                        self._files.setdefault(name, []).append(path)
        return self._files
