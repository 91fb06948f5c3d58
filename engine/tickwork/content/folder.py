"""Locating and indexing a game's assets folder."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from tickwork.content.names import composed
from tickwork.core.errors import BadType, BadValue, TickworkError, near_miss

PathLike = str | os.PathLike[str]
Stamp = tuple[int, int, int] | None


class MissingFile(TickworkError, FileNotFoundError):
    """A file or folder that is not there."""


def locate(path: PathLike, *, also: Path | None = None) -> Path:
    """An existing path. A relative one is tried beside the game's source file first."""
    return _first(path, also, Path.cwd())


def bundled(path: Path) -> Path:
    """Where a frozen game keeps a path from its script's folder. Nothing can be above the top."""
    return Path(*("_up" if part == ".." else part for part in Path(os.path.normpath(path)).parts))


def _bundle() -> Path | None:
    """The folder where PyInstaller has put a frozen game's files."""
    folder = getattr(sys, "_MEIPASS", None)
    return Path(folder).resolve() if folder else None


def _first(path: PathLike, *others: Path | None) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise BadType(f"expected a path, not {path!r}")
    bundle, bases = _bundle(), [_caller(), *others]
    if bundle:
        bases.append(Path(sys.executable).parent)
    places = [base / path for base in bases if base]
    if bundle and places[0].is_relative_to(bundle):
        places.insert(0, bundle / bundled(places[0].relative_to(bundle)))
    places = list(dict.fromkeys(places))
    for place in places:
        if os.path.exists(place):  # Path.exists raises for a name that is too long
            return place.resolve()
    parent = places[0].parent
    hint = near_miss(places[0].name, os.listdir(parent)) if os.path.isdir(parent) else ""
    if bundle and places[0].is_relative_to(bundle):
        inside = places[0].relative_to(bundle)
        option = f'--add-data "SOURCE:{(inside.parent if inside.suffix else inside).as_posix()}"'
        raise MissingFile(
            f"{os.fspath(path)!r} was not bundled with the game: freeze it again with {option}, "
            f"where SOURCE is its path in the project{hint}"
        )
    raise MissingFile(f"there is no {' or '.join(map(str, places))}{hint}")


def projects_of(path: Path) -> list[Path]:
    """The `.tiled-project` files in the nearest folder above a path that has any."""
    bundle = _bundle()
    for folder in path.parents:
        named = (p for p in folder.glob("[!.]*.*-*") if p.suffix.lower() == ".tiled-project")
        if found := sorted(filter(os.path.isfile, named)):
            return found
        if folder == bundle:  # what is above that belongs to the player
            break
    return []


def stamp(path: Path) -> Stamp:
    """Something that changes when a file does; None while it is not there."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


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


def walk(
    root: Path, enter: Callable[[Path], bool] = lambda folder: True
) -> Iterator[tuple[Path, Path]]:
    """Each file under a folder that is not hidden, and where it really is.

    Links are followed, except those that lead back to where the walk has been.
    """
    top = root.resolve()
    queue, seen = deque([(root, top, False)]), {top}
    while queue:
        folder, place, linked = queue.popleft()
        try:
            names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
        except OSError:
            continue
        for name in names:
            path, real = folder / name, place / name
            if os.path.isfile(path):
                yield path, real.resolve() if os.path.islink(path) else real
            elif os.path.isdir(path) and enter(path):
                link = (target := real.resolve()) != real  # Windows' junctions are not `islink`
                above = top.is_relative_to(target) or place.is_relative_to(target)
                if not (link and (above or (linked and target in seen))):
                    seen.add(target)
                    queue.append((path, target, linked or link))


class Folder:
    """The files under an assets folder, by stem and by their path from it without the suffix."""

    def __init__(self, root: PathLike | None) -> None:
        # Frozen, the current folder would hide missing assets from their author alone.
        self.root = None if root is None else _first(root, None if _bundle() else Path.cwd())
        if self.root and not self.root.is_dir():
            raise BadValue(f"assets= takes a folder, and {self.root} is a file")
        self._files: dict[str, list[Path]] | None = None

    def files(self) -> Mapping[str, Sequence[Path]]:
        """Every file, under each of its names. Hidden files and folders are left out."""
        if self._files is None:
            named: dict[str, dict[Path, Path]] = {}
            for path, real in walk(self.root) if self.root else ():
                for name in {path.stem, self.full_name(path)}:  # two ways to one file are no rivals
                    named.setdefault(composed(name), {}).setdefault(real, path)
            self._files = {name: sorted(paths.values()) for name, paths in sorted(named.items())}
        return self._files

    def named(self, name: str) -> Sequence[Path]:
        """Every file with this name, of any kind."""
        return self.files().get(composed(name), ())

    def full_name(self, path: Path) -> str:
        """A file's name with its folder: "cave/rock", or at the top "./rock"."""
        inside = path.relative_to(self.root or "")
        return f"{inside.parent.as_posix()}/{inside.stem}"
