"""Checking that the game has every asset that a save refers to."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from tickwork.components import (
    Actor,
    Animation,
    Choices,
    Cutscene,
    Effect,
    Emitter,
    ScreenEffect,
    Sound,
    Sprite,
    Terrain,
    TextBox,
    Tilemap,
)
from tickwork.components.graphics.text import Marked
from tickwork.components.story.cutscene import steps_ahead
from tickwork.components.values.colour import rgba
from tickwork.components.values.markup import parse
from tickwork.content.asset_store import AssetStore
from tickwork.content.story import Story, labels_of, line_of
from tickwork.core.errors import BadValue, TickworkError, suggest
from tickwork.ecs.interning import code_of, text_of
from tickwork.ecs.naming import is_built_in
from tickwork.state.entities import DecodedEntities
from tickwork.state.schema import Missing, SaveError

MAP_STEPS = 'rename_level, rename_layer or rename_asset(..., kind="map")'


def check_background(background: object, asset_store: AssetStore) -> None:
    """Raise if the background is neither a colour nor an image that is there."""
    try:
        if isinstance(background, str) and not asset_store.has_sheet(background):
            rgba("the background", background)
    except TickworkError:
        problem = f"it needs the background {background!r}, which this game lacks"
        raise Missing(problem, "rename_asset") from None


def attach_maps(population: DecodedEntities, asset_store: AssetStore) -> None:
    """Fill each tilemap that came from an editor, from its map as that now is."""
    try:
        for tilemap in population.plain.get(Tilemap, ()):
            if tilemap.source is not None:
                from tickwork.content.map_layers import attach  # most games have no map

                attach(tilemap, asset_store)
    except TickworkError as error:
        raise Missing(f"it needs a map that this game lacks: {error}", MAP_STEPS) from None


def check_assets(population: DecodedEntities, asset_store: AssetStore) -> None:
    """Raise for an image, frame, animation, font or sound that is not there."""
    try:
        for cls, components in population.plain.items():
            _check_fields(cls, components, asset_store)
            if issubclass(cls, Marked):
                _check_icons(components, asset_store)
        _check_icons(_boxes_ahead(population), asset_store)
        for terrain in population.plain.get(Terrain, ()):
            asset_store.surface(terrain.image)
        if (emitters := population.packed.get(Emitter)) is not None:
            for image in filter(None, map(text_of, np.unique(emitters["image"]).tolist())):
                asset_store.sheet(image)
        if (sounds := population.packed.get(Sound)) is not None:
            for code in np.unique(sounds["name"]).tolist():
                asset_store.sound(text_of(code))
        if Sprite in population.packed:
            _check_sprites(population, asset_store)
    except TickworkError as error:
        raise Missing(f"it needs an asset that this game lacks: {error}", "rename_asset") from None


def check_resources(resources: Iterable[Any], asset_store: AssetStore) -> None:
    """The same for resources, such as a theme."""
    try:
        for resource in resources:
            _check_fields(type(resource), [resource], asset_store)
    except TickworkError as error:
        raise Missing(f"it needs an asset that this game lacks: {error}", "rename_asset") from None


def _check_fields(cls: type, values: Iterable[Any], asset_store: AssetStore) -> None:
    loaders = {"font": asset_store.font, "image": asset_store.sheet, "sound": asset_store.sound}
    for field, kind in getattr(cls, "_assets", {}).items() if is_built_in(cls) else ():
        if load := loaders.get(kind):
            for names in dict.fromkeys(filter(None, (getattr(each, field) for each in values))):
                for name in (names,) if isinstance(names, str) else names:
                    load(name)


def _check_icons(marked: Iterable[Any], asset_store: AssetStore) -> None:
    for text in dict.fromkeys(each.text for each in marked if each.markup):
        try:
            spans = parse(text)
        except BadValue:  # a label's value may yet complete a tag
            continue
        for _, span in spans:
            if span.icon and "{" not in span.icon[0]:
                asset_store.sheet(span.icon[0])


def _boxes_ahead(population: DecodedEntities) -> list[TextBox]:
    steps = (step for scene in population.plain.get(Cutscene, ()) for step in steps_ahead(scene))
    return [step.values["box"] for step in steps if step.kind == "say"]


def effects_in(population: DecodedEntities) -> set[str]:
    """The names of the effects that its entities have."""
    held = (population.packed[cls] for cls in (Effect, ScreenEffect) if cls in population.packed)
    return {text_of(code) for effects in held for code in np.unique(effects["name"]).tolist()}


def check_story(population: DecodedEntities, story: Story) -> None:
    """Raise for an entry that is being shown, or that a cutscene has still to show."""
    boxes = [*population.plain.get(TextBox, ()), *_boxes_ahead(population)]
    try:
        for box in boxes:
            line_of(story, box)
        for choices in population.plain.get(Choices, ()):
            labels_of(story, choices)
    except TickworkError as error:
        problem = f"it needs a story entry that this game lacks: {error}"
        raise Missing(problem, "rename_item or rename_dialogue") from None


def _check_sprites(population: DecodedEntities, asset_store: AssetStore) -> None:
    sprites = population.packed[Sprite]
    image, settled = sprites["image"].astype(np.int64), np.ones(len(sprites), np.bool_)
    if (animations := population.packed.get(Animation)) is not None:
        owners = population.members[Sprite], population.members[Animation]
        _, of_sprite, of_animation = np.intersect1d(*owners, return_indices=True)
        playing = animations["playing"][of_animation]
        of_sprite, of_animation = of_sprite[playing], of_animation[playing]
        settled[of_sprite] = False  # the next tick chooses their frames again
        costumes = np.full(len(population.ids), code_of(""), np.int64)
        if (actors := population.packed.get(Actor)) is not None:
            costumes[population.members[Actor]] = actors["costume"]
        pairs = image[of_sprite] << 32 | animations["name"][of_animation]
        worn = costumes[owners[0][of_sprite]]
        looks = [
            (p, c) for c in np.unique(worn).tolist() for p in np.unique(pairs[worn == c]).tolist()
        ]
        for pair, costume in looks:
            sheet = text_of(pair >> 32)
            name = asset_store.sheet(sheet).in_costume(text_of(pair & 0xFFFFFFFF), text_of(costume))
            if name not in (known := asset_store.sheet(sheet).animations):
                raise SaveError(f"{sheet!r} has no animation {name!r}{suggest(name, known)}")
    for pair in np.unique(image << 32 | sprites["frame"].clip(0) * settled).tolist():
        sheet, frame = text_of(pair >> 32), pair & 0xFFFFFFFF
        if frame >= len(asset_store.sheet(sheet).frames):
            raise SaveError(f"{sheet!r} has no frame {frame}")
