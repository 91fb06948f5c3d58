"""`Assets`: where a game registers its art."""

from collections.abc import Mapping

import pygame

from tickwork.content.folder import PathLike
from tickwork.content.library import Library
from tickwork.content.sheet import Frames, cut
from tickwork.ecs import checks


class Assets:
    """Art by name. `Game(assets=folder)` finds whatever is not registered, by file stem.

    A relative path is tried beside the game's source file, in the assets folder, and in the
    current directory. Registering a name again replaces it.
    """

    def __init__(self, library: Library) -> None:
        self._library = library

    def add(self, name: str, image: pygame.Surface | PathLike) -> None:
        """Register a copy of a surface, an image file, an Aseprite file or a JSON sheet."""
        name = checks.text("an asset's name", name)
        self._library.put_picture(name, image)

    def add_sheet(
        self,
        name: str,
        image: pygame.Surface | PathLike,
        *,
        cell: tuple[int, int],
        animations: Mapping[str, Frames] | None = None,
    ) -> None:
        """Register a grid of frames, each `cell` pixels, numbered from 0 along the rows."""
        name = checks.text("an asset's name", name)
        self._library.put_picture(
            name, image, lambda whole: cut(name, whole, cell, animations or {})
        )

    def add_map(self, name: str, path: PathLike) -> None:
        """Register a Tiled map or an LDtk project, for `Maps.spawn(name)`."""
        self._library.put_map(checks.text("an asset's name", name), path)

    def add_font(self, name: str, path: PathLike) -> None:
        """Register a TrueType or OpenType file, for `Text(font=name)`."""
        self._library.put_font(checks.text("an asset's name", name), path)

    def add_sound(self, name: str, path: PathLike) -> None:
        """Register a WAV, Ogg, FLAC or MP3 file, as a sound or as music."""
        self._library.put_sound(checks.text("an asset's name", name), path)

    def size(self, name: str) -> tuple[int, int]:
        """The width and height of an image, or of a sheet's first frame, in pixels."""
        name = checks.text("an asset's name", name)
        return self._library.sheet(name).frames[0].get_size()
