"""`AssetStore`: the cache of registered and loaded assets behind `Assets`."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.content import lookup
from tickwork.content.clip import Clip
from tickwork.content.effects import CustomEffect
from tickwork.content.file_kinds import (
    FONTS,
    MAPS,
    PICTURES,
    SHADERS,
    SOUNDS,
    WORLDS,
    Kind,
    by_suffix,
)
from tickwork.content.folder import Folder, PathLike, locate, stamp
from tickwork.content.fonts.face import Font
from tickwork.content.glsl import Glsl, read_shader
from tickwork.content.loaders import (
    Asset,
    Origin,
    Reading,
    load_font,
    load_image,
    load_map,
    load_picture,
    load_world,
)
from tickwork.content.primitive import Primitive
from tickwork.content.sheet import Sheet, adopt
from tickwork.content.sheet_edits import Edit, of_slice
from tickwork.content.source import Source
from tickwork.core.errors import BadValue, NotFound, suggest
from tickwork.core.lru import Lru

if TYPE_CHECKING:
    from tickwork.content.data import Data
    from tickwork.content.formats.model import TileLayer, WorldFile
    from tickwork.content.map_art import MapArt


class AssetStore:
    """Class data by name. Files in the folder load when they are first asked for."""

    def __init__(self, folder: PathLike | None) -> None:
        self.folder = Folder(folder)
        self.revision = 0
        """Rises when a name comes to mean something else, so that caches start again."""
        self.origins: dict[tuple[type, str], Origin] = {}
        """Of each asset that came from a file, by its type and name."""
        self.effects: dict[str, CustomEffect] = {}
        self.undrawn: set[str] = set()
        """The effects of which software has said that it cannot draw them."""
        self.compile_shader: Callable[[str, CustomEffect], object] | None = None
        """Set by a back end that can, so that a wrong shader never replaces a good one."""
        self.layouts: Lru[Any] = Lru(30_000, lambda layout: len(layout.text) + 8)
        """Texts that were laid out lately."""
        self.lacking: set[object] = set()
        """The lists of fonts of which a warning has said that they lack a character."""
        self._sheets: dict[str, Sheet] = {}
        self._slices: dict[tuple[str, str], tuple[Sheet, Sheet]] = {}
        """Each "image#slice", after the sheet that it was cut from."""
        self._maps: dict[str, MapArt] = {}
        """A map of a Tiled world is "WORLD:KEY"."""
        self._worlds: dict[str, WorldFile] = {}
        self._sounds: dict[str, Clip] = {}
        self._data: dict[str, Data] = {}
        self._fonts: dict[str, Font] = {}
        self._settled = False
        self._built: AssetStore | None = None

    @property
    def built(self) -> "AssetStore":
        """The assets that a new run of the game has: without what was registered in play."""
        return self._built or self

    def settle(self) -> None:
        """Note that the game is built."""
        self._settled = True

    def registering(self) -> "AssetStore":
        """This store, for the game to add to."""
        if self._settled and not self._built:
            built = copy.copy(self)
            vars(built).update({k: v.copy() for k, v in vars(self).items() if type(v) is dict})
            self._built = built
        return self

    def has_sheet(self, name: str) -> bool:
        """Whether there is an image of this name."""
        return name in self._sheets or bool(lookup.matches(self.folder, name, PICTURES))

    def sheet(self, name: str) -> Sheet:
        """The image of this name."""
        if sheet := self._sheets.get(name):
            return sheet
        if figure := Primitive.named(name):
            return Sheet([figure])
        owner, mark, part = name.partition("#")
        if (owner, part) in self._slices and owner not in self._maps:  # the tests below read files
            return self._slice(owner, part)
        if mark and (self._has_map(owner) or self._member(owner)):
            return self.map(owner).sheet(part)
        if mark and self.has_sheet(owner) and not self.has_sheet(name):
            return self._slice(owner, part)
        self.put_picture(name, self._find("image", name, PICTURES, self._sheets))
        return self._sheets[name]

    def _slice(self, image: str, name: str) -> Sheet:
        whole = self.sheet(image)
        if (known := self._slices.get((image, name))) is None or known[0] is not whole:
            known = self._slices[image, name] = whole, of_slice(image, whole, name)
        return known[1]

    def edit_sheet(self, name: str, edit: Edit) -> None:
        """Change a sheet, now and whenever its file is read again."""
        sheet = self.sheet(name)
        if name not in self._sheets:
            raise BadValue(f"{name!r} is a shape, or part of another asset, so it cannot change")
        self.put(name, edit(sheet))
        if origin := self.origins.get((Sheet, name)):
            self.origins[Sheet, name] = replace(origin, edits=(*origin.edits, edit))

    def sheets_since(self, count: int) -> list[tuple[str, Sheet]]:
        """The images that were registered or loaded after the first `count`, with their names."""
        return list(self._sheets.items())[count:] if len(self._sheets) > count else []

    def surface(self, name: str) -> pygame.Surface:
        """The pixels of an image, or of a sheet's first frame."""
        picture = self.sheet(name).frames[0]
        if isinstance(picture, Primitive):
            raise BadValue(f"{name!r} is a plain shape, not an image; see game.assets")
        return picture

    def put_sheet(self, name: str, sheet: Sheet) -> None:
        """Register or replace an image that has no file."""
        self.origins.pop((Sheet, name), None)
        self.put(name, sheet)

    def put_picture(
        self,
        name: str,
        source: pygame.Surface | PathLike,
        cut: Callable[[pygame.Surface], Sheet] | None = None,
    ) -> None:
        """Register or replace an image or a sheet. `cut` makes the frames from one picture."""
        if isinstance(source, pygame.Surface):
            image = adopt("an image", source)
            self.put_sheet(name, cut(image) if cut else Sheet([image]))
        else:
            self._load(name, partial(load_picture, locate(source, also=self.folder.root), cut))

    def map(self, name: str) -> "MapArt":
        """The map of this name."""
        if name not in self._maps:
            member = None if self._has_map(name) else self._member(name)
            known = *self._maps, *self._worlds
            self.put_map(name, member or self._find("map", name, MAPS, known))
        return self._maps[name]

    def world(self, name: str) -> "WorldFile | None":
        """The Tiled world of this name. In the folder, a map of the same name comes first."""
        fresh = name not in self._worlds and name not in self._maps
        if fresh and lookup.matches(self.folder, name, WORLDS) and not self._has_map(name):
            self.put_map(name, self._find("map", name, WORLDS, ()))
        return self._worlds.get(name)

    def _has_map(self, name: str) -> bool:
        return name in self._maps or bool(lookup.matches(self.folder, name, MAPS))

    def _member(self, name: str) -> Path | None:
        owner, mark, key = name.rpartition(":")
        levels = world.levels if mark and (world := self.world(owner)) else {}
        moved = levels.get(key.rpartition("/")[2])  # to another folder, since a save named it
        found = next((each for each in levels.values() if each.key == key), moved)
        return found.file if found else None

    def put_map(self, name: str, source: PathLike) -> None:
        """Register or replace a map or a world."""
        if "#" in name:
            raise BadValue(f"a map's name cannot have a # in it, as {name!r} does")
        path = locate(source, also=self.folder.root)
        is_world = by_suffix(path) in WORLDS
        self._load(name, partial(load_world, path) if is_world else partial(load_map, name, path))

    def tile_layer(self, source: str) -> tuple["MapArt", "TileLayer"]:
        """The map and the layer that `Tilemap.source` names."""
        owner, _, part = source.partition("#")
        return self.map(owner), self.map(owner).tile_layer(part)

    def image(self, source: pygame.Surface | PathLike) -> pygame.Surface:
        """A copy of a surface, or the picture in a file: of an Aseprite file, its first frame."""
        if isinstance(source, pygame.Surface):
            return adopt("an image", source)
        return load_image(locate(source, also=self.folder.root), Source())

    def font(self, name: str) -> Font:
        """The font of this name."""
        if name not in self._fonts:
            self.put_font(name, {(False, False): self._find("font", name, FONTS, self._fonts)})
        return self._fonts[name]

    def font_names(self) -> list[str]:
        """Those that are registered, and those in the folder."""
        return [*self._fonts, *lookup.names(self.folder, FONTS)]

    def put_font(
        self, name: str, sources: Mapping[tuple[bool, bool], PathLike], index: int = 0
    ) -> None:
        """Register or replace a font, given its files by whether each is bold and is italic."""
        paths = {key: locate(each, also=self.folder.root) for key, each in sources.items()}
        self._load(name, partial(load_font, paths, index))

    def put_bitmap_font(
        self, name: str, source: pygame.Surface | PathLike, cut: Callable[[pygame.Surface], Font]
    ) -> None:
        """Register or replace a font that `cut` makes from a picture."""
        if isinstance(source, pygame.Surface):
            self.put(name, cut(adopt("an image", source)))
            self.origins.pop((Font, name), None)
            return
        path = locate(source, also=self.folder.root)
        self._load(name, lambda: (cut(load_image(path, Source())), [path]))

    def sound(self, name: str) -> Clip:
        """The sound or music of this name."""
        if name not in self._sounds:
            self.put_sound(name, self._find("sound", name, SOUNDS, self._sounds))
        return self._sounds[name]

    def put_sound(self, name: str, source: PathLike | NDArray[Any]) -> None:
        """Register or replace a sound."""
        if isinstance(source, np.ndarray):
            self.put(name, Clip(source))
            self.origins.pop((Clip, name), None)
            return
        path = locate(source, also=self.folder.root)
        self._load(name, lambda: (Clip(path), [path]))

    def data(self, name: str) -> "Data":
        """The game's own TOML or JSON file of this name."""
        if name not in self._data:
            from tickwork.content.data import find_data

            self.put_data(name, find_data(self.folder, name, self._data))
        return self._data[name]

    def put_data(self, name: str, source: PathLike) -> None:
        """Register or replace a data file."""
        from tickwork.content.data import Data

        path = locate(source, also=self.folder.root)
        self._load(name, lambda: (Data(path), [path]))

    def effect(self, name: str) -> CustomEffect | None:
        """The game's own effect of this name, if it has one."""
        if name not in self.effects and (path := self.shader_file(name)):
            self.put_effect(name, CustomEffect(), path)
        return self.effects.get(name)

    def effect_names(self) -> list[str]:
        """Those that are registered, and those in the folder."""
        return [*self.effects, *lookup.names(self.folder, SHADERS)]

    def shader_file(self, name: str) -> Path | None:
        """The shader of this name in the folder."""
        if "shader" in map(by_suffix, self.folder.named(name)):  # it is asked in every frame
            return lookup.find(self.folder, name, SHADERS)
        return None

    def put_effect(self, name: str, effect: CustomEffect, shader: PathLike | None = None) -> None:
        """Register or replace an effect, with its shader from a file if one is given."""
        path = None if shader is None else locate(shader, also=self.folder.root)
        effect = effect._replace(shader=read_shader(path)) if path else effect
        effect.check_textures()
        self._put_checked(name, effect)
        self.origins.pop((Glsl, name), None)
        if path:
            origin = Origin(lambda: (read_shader(path), [path]), (path,), {path: stamp(path)})
            self.origins[Glsl, name] = origin

    def _put_checked(self, name: str, effect: CustomEffect) -> None:
        effect.check()
        if self.compile_shader and name in self.effects and effect.shader:
            self.compile_shader(name, effect)
        self.effects[name] = effect

    def put(self, name: str, asset: Asset) -> None:
        """Make a name mean something that has been read."""
        if isinstance(asset, Sheet):
            self.revision += name in self._sheets
            self._sheets[name] = asset
        elif isinstance(asset, Clip):
            self._sounds[name] = asset
        elif isinstance(asset, Font):
            self.revision += name in self._fonts
            self._fonts[name] = asset
        elif isinstance(asset, Glsl):
            self._put_checked(name, self.effects[name]._replace(shader=asset))
        else:
            from tickwork.content.data import Data
            from tickwork.content.formats.model import WorldFile

            if isinstance(asset, Data):
                self._data[name] = asset
                return
            self.revision += name in self._maps or name in self._worlds
            if isinstance(asset, WorldFile):
                for each in asset.levels.values():
                    key = f"{name}:{each.key}"
                    if key in self._maps and self._maps[key].file.files[0] != each.file:
                        self.put_map(key, each.file)
                self._worlds[name] = asset
                self._maps.pop(name, None)
            else:
                self._maps[name] = asset
                self._worlds.pop(name, None)

    def _load(self, name: str, read: Callable[[], Reading]) -> None:
        asset, files = read()
        self.origins[type(asset), name] = Origin(
            read, tuple(files), {path: stamp(path) for path in files}
        )
        self.put(name, asset)

    def _find(self, what: str, name: str, kinds: Sequence[Kind], known: Iterable[str]) -> Path:
        if path := lookup.find(self.folder, name, kinds):
            return path
        alike = MAPS + WORLDS if kinds is MAPS else kinds
        hint = suggest(Path(name).stem, [*known, *lookup.names(self.folder, alike)])
        if Path(name).suffix:
            hint = f" (use an asset's name, not a path){hint}"
        if strange := lookup.unknown_files(self.folder, name):
            hint += f"; {strange[0].name} is of a type that is not read, so export it as another"
        where = f" in {self.folder.root}" if self.folder.root else ""
        if kinds is FONTS:
            hint += "; system fonts are not looked up, so give a file to game.assets.add_font"
        raise NotFound(f"there is no {what} {name!r}{where}{hint or '; see game.assets'}")
