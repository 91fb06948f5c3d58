"""Reading an asset from its files, and remembering how, so that it can be read again.

Each format's reader is imported when first needed, so that a game without such files starts sooner.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import pygame

from tickwork.content.clip import Clip
from tickwork.content.file_kinds import (
    MAPS,
    SHEETS,
    WORLDS,
    Kind,
    kind_of,
)
from tickwork.content.folder import Stamp
from tickwork.content.fonts.face import Font
from tickwork.content.glsl import Glsl
from tickwork.content.sheet import Sheet
from tickwork.content.sheet_edits import Edit
from tickwork.content.source import Source
from tickwork.core.errors import BadValue, TickworkError

if TYPE_CHECKING:
    from tickwork.content.data import Data
    from tickwork.content.formats.model import Picture, WorldFile
    from tickwork.content.map_art import MapArt

Asset: TypeAlias = "Sheet | MapArt | WorldFile | Clip | Glsl | Data | Font"
Reading = tuple[Asset, Sequence[Path]]
"""An asset, and the files that it was read from."""


@dataclass
class Origin:
    """How to read an asset again, and how its files stood when it was read."""

    read: Callable[[], Reading]
    files: tuple[Path, ...]
    stamps: dict[Path, Stamp]
    edits: tuple[Edit, ...] = ()
    """What the game has added to a sheet."""

    def read_again(self) -> Reading:
        """The asset as its files now have it."""
        asset, files = self.read()
        for edit in self.edits:
            assert isinstance(asset, Sheet)
            asset = edit(asset)
        return asset, files


def load_picture(path: Path, cut: Callable[[pygame.Surface], Sheet] | None) -> Reading:
    kind = kind_of(path)
    if kind in (*MAPS, *WORLDS, "tileset"):
        what = "a tileset" if kind == "tileset" else "a map, for assets.add_map"
        raise BadValue(f"{path} is not an image or a sheet: it is {what}")
    if cut is None and (kind in SHEETS or path.suffix.lower() == ".json"):
        from tickwork.content.formats.sheets import read_sheet, to_sheet

        file = read_sheet(path)
        return to_sheet(file), file.files
    if cut and kind in SHEETS:
        return _cut_again(path, kind, cut), [path]
    image = load_image(path, source := Source())
    return cut(image) if cut else Sheet([image]), source.files


def _cut_again(path: Path, kind: Kind | None, cut: Callable[[pygame.Surface], Sheet]) -> Sheet:
    """Cut up a file that is a sheet already, which makes sense for one frame with a grid on it."""
    from tickwork.content.formats.sheets import read_sheet, to_sheet

    first, *others = to_sheet(read_sheet(path)).frames
    if others or kind != "aseprite":
        raise BadValue(
            f"{path} has its own frames and animations, so it needs no add_sheet: put it in the "
            "assets folder, or call assets.add(name, path)"
        )
    assert isinstance(first, pygame.Surface)
    return cut(first)


def load_image(path: Path, source: Source) -> pygame.Surface:
    from tickwork.content.formats.pictures import read_picture

    return read_picture(path, source)


def load_map(name: str, path: Path) -> Reading:
    from tickwork.content.formats.maps import read_map
    from tickwork.content.formats.pictures import read_picture
    from tickwork.content.map_art import MapArt

    file, source = read_map(path), Source()

    def load(picture: "Picture") -> pygame.Surface:
        try:  # one source, so the limit is on all of them together
            return read_picture(picture.file, source, key=picture.key)
        except TickworkError as error:
            raise type(error)(f"{error} (referred to by {path})") from None

    return MapArt(name, file, load), file.files


def load_world(path: Path) -> Reading:
    from tickwork.content.formats.tiled.world import read_world

    world = read_world(path)
    return world, world.files


def load_font(paths: Mapping[tuple[bool, bool], Path], index: int) -> Reading:
    from tickwork.content.fonts.outline import read_font

    return read_font(paths, index), list(paths.values())
