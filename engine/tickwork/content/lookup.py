"""Resolving an asset's name to a file in the assets folder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tickwork.content.file_kinds import Kind, kind_of
from tickwork.content.folder import Folder
from tickwork.content.source import BadFile
from tickwork.core.errors import BadValue


def matches(folder: Folder, name: str, kinds: Sequence[Kind]) -> dict[Path, Kind]:
    """Every file of some kinds with this name."""
    found: dict[Path, Kind] = {}
    for path in folder.named(name):
        try:
            if (kind := kind_of(path)) and kind in kinds:
                found[path] = kind
        except BadFile:  # it may be the game's own data, which is not ours to judge
            continue
    return found


def names(folder: Folder, kinds: Sequence[Kind]) -> list[str]:
    """The names of the files of some kinds."""
    plain = (name for name in folder.files() if not name.startswith("./"))
    return [name for name in plain if matches(folder, name, kinds)]


def find(folder: Folder, name: str, kinds: Sequence[Kind]) -> Path | None:
    """The file to read for a name, if any. Two assets of one name are an error."""
    found = matches(folder, name, kinds)
    if not found:
        for path in folder.named(name):
            kind_of(path)  # if it is too broken to tell, that is the better thing to hear
        return None
    parts = {part for path in found for part in _parts(path, found)} if len(found) > 1 else ()
    rivals = [path for path in found if path not in parts]
    if len(rivals) > 1:
        full = [repr(folder.full_name(path)) for path in rivals]
        advice = f"write {' or '.join(full)}" if len(set(full)) == len(full) else "rename one"
        raise BadValue(f"{name!r} could be {' or '.join(map(str, rivals))}; {advice}")
    return rivals[0]


def unknown_files(folder: Folder, name: str) -> list[Path]:
    """The files with this name that no reader takes, such as an editor's own."""
    return [path for path in folder.named(name) if not kind_of(path)]


def _parts(path: Path, found: dict[Path, Kind]) -> list[Path]:
    """The namesakes that are one asset with this file, which is the one to read."""
    if path.suffix.lower() == ".tmx":  # Tiled's own file, and what it exported beside it
        beside = (other for other in found if other.parent == path.parent and other != path)
        return [o for o in beside if found[o] == "tiled" and o.suffix.lower() != ".tmx"]
    if found[path] != "atlas":
        return []
    from tickwork.content.formats.sheets import read_sheet  # most games need no reader

    sheet = read_sheet(path)

    def is_source(other: Path) -> bool:
        if other.parent == path.parent:
            return True
        frames = read_sheet(other).frames  # elsewhere, only its pictures can tell
        return len(frames) == len(sheet.frames) and all(
            a.shape == b.shape and np.array_equal(a[a[..., 3] > 0], b[b[..., 3] > 0])
            for a, b in zip(frames, sheet.frames, strict=True)
        )

    return [
        other
        for other, kind in found.items()
        if (kind == "image" and other.resolve() in sheet.files)
        or (kind == "aseprite" and is_source(other))
    ]
