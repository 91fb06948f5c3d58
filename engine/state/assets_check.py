"""Checking that the game has every asset that a save refers to."""

import numpy as np

from tickwork.components import Animation, Emitter, Sprite, Terrain, Text, Tilemap
from tickwork.components.colour import rgb
from tickwork.content.library import Library
from tickwork.content.map_layers import attach
from tickwork.ecs.errors import TickworkError, suggest
from tickwork.ecs.interning import text_of
from tickwork.state.entities import Population
from tickwork.state.schema import SaveError


def check_background(background: object, library: Library) -> None:
    """Raise if the background is neither a colour nor an image that is there."""
    try:
        if isinstance(background, str) and not library.has_sheet(background):
            rgb("the background", background)
    except TickworkError:
        raise SaveError(f"it needs the background {background!r}, which this game lacks") from None


def attach_maps(population: Population, library: Library) -> None:
    """Fill each tilemap that came from an editor, from its map as that now is."""
    try:
        for tilemap in population.plain.get(Tilemap, ()):
            if tilemap.source is not None:
                attach(tilemap, library)
    except TickworkError as error:
        raise SaveError(f"it needs a map that this game lacks: {error}") from None


def check_assets(population: Population, library: Library) -> None:
    """Raise for an image, frame, animation or font that is not there."""
    try:
        for font in {text.font for text in population.plain.get(Text, ()) if text.font}:
            library.font(font, 16)
        for terrain in population.plain.get(Terrain, ()):
            library.surface(terrain.image)
        for tilemap in population.plain.get(Tilemap, ()):
            if tilemap.sheet is not None:
                library.sheet(tilemap.sheet)
        if (emitters := population.packed.get(Emitter)) is not None:
            for image in filter(None, map(text_of, np.unique(emitters["image"]).tolist())):
                library.sheet(image)
        if Sprite in population.packed:
            _check_sprites(population, library)
    except TickworkError as error:
        raise SaveError(f"it needs an asset that this game lacks: {error}") from None


def _check_sprites(population: Population, library: Library) -> None:
    sprites = population.packed[Sprite]
    image, settled = sprites["image"].astype(np.int64), np.ones(len(sprites), np.bool_)
    if (animations := population.packed.get(Animation)) is not None:
        owners = population.members[Sprite], population.members[Animation]
        _, of_sprite, of_animation = np.intersect1d(*owners, return_indices=True)
        playing = animations["playing"][of_animation]
        of_sprite, of_animation = of_sprite[playing], of_animation[playing]
        settled[of_sprite] = False  # the next tick chooses their frames again
        for pair in np.unique(image[of_sprite] << 32 | animations["name"][of_animation]).tolist():
            sheet, name = text_of(pair >> 32), text_of(pair & 0xFFFFFFFF)
            if name not in (known := library.sheet(sheet).animations):
                raise SaveError(f"{sheet!r} has no animation {name!r}{suggest(name, known)}")
    for pair in np.unique(image << 32 | sprites["frame"].clip(0) * settled).tolist():
        sheet, frame = text_of(pair >> 32), pair & 0xFFFFFFFF
        if frame >= len(library.sheet(sheet).frames):
            raise SaveError(f"{sheet!r} has no frame {frame}")
