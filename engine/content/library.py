"""The engine's side of `Assets`: what has been registered, found or loaded."""

import io
from pathlib import Path

import pygame

from tickwork.content.folder import Folder, PathLike, locate
from tickwork.content.formats.model import TileLayer
from tickwork.content.map_art import MapArt
from tickwork.content.sheet import Figure, Sheet, adopt
from tickwork.ecs.errors import BadValue, NotFound, suggest

IMAGES = frozenset({".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".tga", ".qoi", ".svg"})
MAPS = frozenset({".tmx", ".tmj", ".ldtk", ".json"})
FONTS = frozenset({".ttf", ".otf"})


class Library:
    """Class data by name. Files in the folder load when they are first asked for."""

    def __init__(self, folder: PathLike | None) -> None:
        self.folder = Folder(folder)
        self.revision = 0
        """Rises when a name comes to mean something else, so that caches start again."""
        self._sheets: dict[str, Sheet] = {}
        self._maps: dict[str, MapArt] = {}
        self._font_files: dict[str, bytes] = {}
        self._fonts: dict[tuple[str | None, int], pygame.font.Font] = {}

    def has_sheet(self, name: str) -> bool:
        """Whether there is an image of this name."""
        return name in self._sheets or bool(self.folder.matches(name, IMAGES))

    def sheet(self, name: str) -> Sheet:
        """The image of this name."""
        if sheet := self._sheets.get(name):
            return sheet
        if figure := Figure.named(name):
            return Sheet([figure])
        owner, mark, part = name.partition("#")
        if mark and (owner in self._maps or self.folder.matches(owner, MAPS)):
            return self.map(owner).sheet(part)
        if path := self.folder.find(name, IMAGES):
            sheet = self._sheets[name] = Sheet([self.image(path)])
            return sheet
        raise self.missing("image", name, [*self._sheets, *self.folder.names(IMAGES)])

    def surface(self, name: str) -> pygame.Surface:
        """The pixels of an image, or of a sheet's first frame."""
        picture = self.sheet(name).frames[0]
        if isinstance(picture, Figure):
            raise BadValue(f"{name!r} is a plain shape, not an image; see game.assets")
        return picture

    def put_sheet(self, name: str, sheet: Sheet) -> None:
        """Register or replace an image."""
        self.revision += name in self._sheets
        self._sheets[name] = sheet

    def map(self, name: str) -> MapArt:
        """The map of this name."""
        if name not in self._maps:
            path = self.folder.find(name, MAPS)
            if path is None:
                raise self.missing("map", name, [*self._maps, *self.folder.names(MAPS)])
            self.put_map(name, path)
        return self._maps[name]

    def put_map(self, name: str, source: PathLike) -> None:
        """Register or replace a map."""
        from tickwork.content.formats.maps import (
            read_map,
        )  # only a game with maps needs the readers

        if "#" in name:
            raise BadValue(f"a map's name cannot have a # in it, as {name!r} does")
        art = MapArt(name, read_map(locate(source, also=self.folder.root)), self.image)
        self.revision += name in self._maps
        self._maps[name] = art

    def tile_layer(self, source: str) -> tuple[MapArt, TileLayer]:
        """The map and the layer that `Tilemap.source` names."""
        owner, _, part = source.partition("#")
        return self.map(owner), self.map(owner).tile_layer(part)

    def image(self, source: pygame.Surface | PathLike) -> pygame.Surface:
        """A copy of a surface, or the picture in a file."""
        if isinstance(source, pygame.Surface):
            return adopt("an image", source)
        path = locate(source, also=self.folder.root)
        try:
            return adopt(str(path), pygame.image.load(path))
        except (pygame.error, OSError) as error:
            raise BadValue(f"{path} cannot be read as an image: {error}") from None

    def font(self, name: str | None, size: int) -> pygame.font.Font:
        """A font at a size; None is pygame's own."""
        if not pygame.font.get_init():
            pygame.font.init()
            self._fonts.clear()  # whoever shut the module down freed them
        font = self._fonts.get((name, size))
        if font is None:
            if name is not None and name not in self._font_files:
                path = self.folder.find(name, FONTS)
                if path is None:
                    raise self.missing("font", name, [*self._font_files, *self.folder.names(FONTS)])
                self.put_font(name, path)
            if len(self._fonts) > 64:
                self._fonts.clear()
            # By its name rather than None, which would shrink it to 11/16 of the size asked for.
            file = io.BytesIO(self._font_files[name]) if name else pygame.font.get_default_font()
            font = self._fonts[name, size] = pygame.font.Font(file, size)
        return font

    def put_font(self, name: str, source: PathLike) -> None:
        """Register or replace a font."""
        path = locate(source, also=self.folder.root)
        pygame.font.init()
        try:
            data = path.read_bytes()
            pygame.font.Font(io.BytesIO(data), 12).render("a", True, "white")
        except (pygame.error, OSError, ValueError) as error:
            raise BadValue(f"{path} cannot be read as a font: {error}") from None
        self.revision += name in self._font_files
        self._font_files[name] = data
        self._fonts.clear()

    def missing(self, kind: str, name: str, known: list[str]) -> NotFound:
        """The error for an unknown name."""
        hint = suggest(Path(name).stem, known)
        if Path(name).suffix:
            hint = f" (use an asset's name, not a path){hint}"
        where = f" in {self.folder.root}" if self.folder.root else ""
        return NotFound(f"there is no {kind} {name!r}{where}{hint or '; see game.assets'}")
