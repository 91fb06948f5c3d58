"""`Assets`: where a game registers its art."""

import math
import os
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypeVar, overload

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.components.graphics.text import Text
from tickwork.content.asset_store import AssetStore
from tickwork.content.directions import Directions
from tickwork.content.effects import CustomEffect, EffectFunction
from tickwork.content.folder import PathLike
from tickwork.content.glsl import parse
from tickwork.content.sheet import Frames, cut
from tickwork.content.sheet_edits import with_animation, with_events
from tickwork.core import checks
from tickwork.core.errors import BadType
from tickwork.ecs.resources import provided

T = TypeVar("T")


@provided()
class Assets:
    """Art by name. `Game(assets=folder)` finds whatever is not registered, by file stem.

    A relative path is tried beside the game's source file, in the assets folder, and in the
    current directory. Registering a name again replaces it.
    """

    def __init__(self, asset_store: AssetStore) -> None:
        self._asset_store = asset_store

    def add(self, name: str, image: pygame.Surface | PathLike) -> None:
        """Register a copy of a surface, an image file, an Aseprite file or a JSON sheet."""
        name = checks.text("an asset's name", name)
        self._asset_store.registering().put_picture(name, image)

    def add_sheet(
        self,
        name: str,
        image: pygame.Surface | PathLike,
        *,
        cell: tuple[int, int],
        animations: Mapping[str, Frames] | None = None,
        directions: Directions = 1,
    ) -> None:
        """Register a grid of frames, each `cell` pixels, numbered from 0 along the rows.

        With `directions`, `Facing` chooses the row. It is a count of rows, counter-clockwise from
        the right, or each row's way: a name such as "down" or "up_left", or degrees clockwise.
        """
        name = checks.text("an asset's name", name)
        self._asset_store.registering().put_picture(
            name, image, lambda whole: cut(name, whole, cell, animations or {}, directions)
        )

    def add_animation(self, image: str, name: str, frames: Frames) -> None:
        """Give a sheet from any file one more animation, or replace one."""
        image = checks.text("an asset's name", image)
        edit = partial(with_animation, image, name, frames)
        self._asset_store.registering().edit_sheet(image, edit)

    def add_events(
        self, image: str, animation: str, events: Mapping[int, str | Sequence[str]]
    ) -> None:
        """Add events to an animation that a sheet has, by place in its run: `{2: "hit"}`."""
        image = checks.text("an asset's name", image)
        edit = partial(with_events, image, checks.text("an animation's name", animation), events)
        self._asset_store.registering().edit_sheet(image, edit)

    def add_map(self, name: str, path: PathLike) -> None:
        """Register a Tiled map or world, or an LDtk project, for `Maps.spawn(name)`."""
        self._asset_store.registering().put_map(checks.text("an asset's name", name), path)

    def add_font(
        self,
        name: str,
        path: PathLike,
        *,
        index: int = 0,
        bold: PathLike | None = None,
        italic: PathLike | None = None,
        bold_italic: PathLike | None = None,
    ) -> None:
        """Register a TrueType or OpenType file, for `Text(font=name)`.

        `index` chooses one font of a `.ttc` collection. The other files are for markup; without
        them, the regular letters are thickened or slanted.
        """
        name, index = (
            checks.text("an asset's name", name),
            checks.whole("index", index, low=0, high=0xFFFF),
        )
        others = {(True, False): bold, (False, True): italic, (True, True): bold_italic}
        files = {(False, False): path} | {k: v for k, v in others.items() if v is not None}
        self._asset_store.registering().put_font(name, files, index)

    def add_bitmap_font(
        self,
        name: str,
        image: pygame.Surface | PathLike,
        *,
        cell: tuple[int, int],
        characters: str,
        proportional: bool = False,
        spacing: int | None = None,
        baseline: int | None = None,
    ) -> None:
        """Register a grid of letters, each `cell` pixels, which are `characters` along the rows.

        A `proportional` letter is only as wide as its pixels. `spacing` pixels follow each: by
        default 1 if proportional, or else 0. `baseline` is how far down a cell the letters stand,
        by default at the foot of the H.
        """
        from tickwork.content.fonts.bitmap import grid_font

        name = checks.text("an asset's name", name)
        make = partial(
            grid_font,
            name,
            characters=checks.text("characters", characters),
            proportional=checks.flag("proportional", proportional),
            spacing=spacing and checks.whole("spacing", spacing, low=-256, high=256),
            baseline=baseline and checks.whole("baseline", baseline, low=0),
        )
        self._asset_store.registering().put_bitmap_font(
            name, image, lambda whole: make(cut(name, whole, cell, {}).frames)
        )

    def add_sound(self, name: str, sound: PathLike | NDArray[Any]) -> None:
        """Register a WAV, Ogg, FLAC or MP3 file, or a copy of an array, as a sound or as music.

        An array has 44,100 samples a second, or as many rows of left and right. They are floats,
        which are clipped to -1 and 1, or int16.
        """
        if not isinstance(sound, str | os.PathLike | np.ndarray):
            raise BadType(f"a sound is a path or a NumPy array, not a {type(sound).__name__}")
        self._asset_store.registering().put_sound(checks.text("an asset's name", name), sound)

    def add_effect(
        self,
        name: str,
        function: EffectFunction | None = None,
        *,
        shader: PathLike | None = None,
        uniforms: type | None = None,
        textures: Mapping[str, str] | None = None,
        margin: int = 0,
        period: float | None = None,
    ) -> None:
        """Register an effect for `Effect` and `ScreenEffect`, in NumPy, GLSL or both.

        `function(pixels, amount, phase)` gets a copy of RGBA bytes, of shape (height, width, 4),
        and returns that shape. `phase` goes from 0 to 1 every `period` seconds, or stays 0. Results
        are kept, so they must depend on the arguments alone.

        `shader` is GLSL or its file, by default `name.frag` among the assets. `uniforms` is a
        component type whose fields set the shader's uniforms, and reach the function by keyword.
        `textures` names the image for a sampler that is not called as its image is.

        Either may draw on `margin` more pixels on each side of a sprite's frame.
        """
        from tickwork.content.uniforms import Uniforms

        name = checks.text("an effect's name", name)
        if function is not None and not callable(function):
            raise BadType(
                f"the effect {name!r} must be a function, not {function!r}; GLSL goes in shader="
            )
        if not isinstance(textures, Mapping | None):
            raise BadType(f"textures= takes the names of images by sampler, not {textures!r}")
        written = None
        if shader is None:
            shader = self._asset_store.shader_file(name)
        elif isinstance(shader, str) and ("{" in shader or "\n" in shader):
            written, shader = parse(shader, f"the shader of the effect {name!r}"), None
        if function is None and shader is None and written is None:
            raise BadType(f"the effect {name!r} needs a function, a shader= or a file {name}.frag")
        effect = CustomEffect(
            function,
            written,
            None if uniforms is None else Uniforms(uniforms),
            {key: checks.text("a texture's image", v) for key, v in (textures or {}).items()},
            checks.whole("margin", margin, low=0, high=256),
            None if period is None else checks.number("period", period, low=0.001, high=3600),
        )
        self._asset_store.registering().put_effect(name, effect, shader)

    def add_data(self, name: str, path: PathLike) -> None:
        """Register a TOML or JSON file, for `assets.data(name)`."""
        self._asset_store.registering().put_data(checks.text("an asset's name", name), path)

    @overload
    def data(self, name: str, kind: type[T], *, key: str | None = None, default: T = ...) -> T: ...
    @overload
    def data(
        self, name: str, kind: Any = Any, *, key: str | None = None, default: Any = ...
    ) -> Any: ...
    def data(
        self, name: str, kind: Any = Any, *, key: str | None = None, default: Any = ...
    ) -> Any:
        """A new copy of what is in one of the game's own TOML or JSON files.

        `kind` is a type to check it against and make it into, such as a dataclass or
        `dict[str, Enemy]`. `key` takes just one entry, or `default` if the file lacks that.
        """
        if key is None and default is not ...:
            raise BadType("default= is for an entry that the file lacks, so it needs key=")
        data = self._asset_store.data(checks.text("an asset's name", name))
        if key is not None:
            key = checks.text("a key", key)
            if default is not ... and not data.has(key):
                return default
        return data.get(kind, key)

    def size(self, name: str) -> tuple[int, int]:
        """The width and height of an image, or of a sheet's first frame, in pixels."""
        name = checks.text("an asset's name", name)
        return self._asset_store.sheet(name).frames[0].get_size()

    def measure(self, text: Text) -> tuple[int, int]:
        """The width of a `Text`'s longest line and the height of all its lines, in pixels.

        It needs no window, and is the same on every machine. An outline or a shadow adds nothing.
        """
        from tickwork.content.text.layout import lay_out
        from tickwork.content.text.model import style_of

        if not isinstance(text, Text):
            raise BadType(f"measure takes a Text, such as Text('Play', size=20), not {text!r}")
        layout = lay_out(self._asset_store, text.text, style_of(text))
        return math.ceil(layout.width - 1e-9), math.ceil(layout.height)
