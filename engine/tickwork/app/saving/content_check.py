"""Checking that a game has all the content that a decoded state names, under its present names."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial

from tickwork.audio.playback import PlaybackState
from tickwork.content.asset_store import AssetStore
from tickwork.content.story import Story
from tickwork.core.errors import TickworkError, near_miss
from tickwork.maps.records import LevelRecord
from tickwork.state import assets_check
from tickwork.state.entities import DecodedEntities
from tickwork.state.loaded import Loaded, LoadedRoom
from tickwork.state.migration import Route
from tickwork.state.schema import Missing, SaveError

Entry = tuple[str, str]
"""A story's entry: "item" or "dialogue", and its name."""


def check_state(loaded: Loaded, route: Route, asset_store: AssetStore, story: Story) -> None:
    """Follow renames into the engine's parts, fill the tilemaps, and raise for what is missing."""
    assets_check.check_background(loaded.parts["background"], asset_store)
    if (cursor := loaded.parts["Cursor"]) and cursor.image:
        cursor = loaded.parts["Cursor"] = replace(cursor, image=route.asset("image", cursor.image))
        if not asset_store.has_sheet(cursor.image):
            problem = f"it needs the cursor {cursor.image!r}, which this game lacks"
            raise Missing(problem, "rename_asset")
    _check_sounds(loaded.parts["Audio"].sounding, route, asset_store)
    assets_check.check_resources(loaded.resources, asset_store)
    for room in loaded.rooms.values():
        assets_check.check_resources(room.resources, asset_store)
        _check_levels(room, route, asset_store)
        check_entities(room.population, asset_store, story)


def check_entities(population: DecodedEntities, asset_store: AssetStore, story: Story) -> None:
    """The same, for the entities of a room or a snapshot."""
    assets_check.attach_maps(population, asset_store)
    assets_check.check_assets(population, asset_store)
    assets_check.check_story(population, story)
    for name in sorted(assets_check.effects_in(population) - {""} - asset_store.effects.keys()):
        from tickwork.render.effects.recipes import BUILT_IN  # most games have no effect

        if name not in BUILT_IN and not asset_store.shader_file(name):
            problem = f"it needs the effect {name!r}, which this game lacks"
            raise Missing(problem, 'rename_asset(..., kind="effect")')


def in_story(held: Iterable[Entry], story: Story) -> list[Entry]:
    """Those that the story has. An inventory may hold any name, so a load checks only these."""
    try:
        return sorted((kind, name) for kind, name in held if name in _names(story, kind))
    except TickworkError:  # a mistake in a story's file is for whatever shows it to report
        return []


def check_entries(entries: Iterable[Entry], route: Route, story: Story) -> None:
    """Raise if the story has lost what `in_story` once gave."""
    for kind, saved in entries:
        try:
            known = list(_names(story, kind))
        except TickworkError as error:
            raise Missing(f"it needs the story, which cannot be read: {error}") from None
        if (name := route.name(kind, saved)) is not None and name not in known:
            problem = f"it holds the {kind} {name!r}, which the story no longer has"
            raise Missing(problem + near_miss(name, known), f"rename_{kind}")


def check_rooms(then: Iterable[str], loaded: Loaded, route: Route, now: Collection[str]) -> None:
    """Raise if the game seems to have renamed a room, whose saved copy its code would pass by."""
    named = set(filter(None, (route.name("room", name) for name in then)))
    saved = {*loaded.rooms, *loaded.parts.get("removed rooms", ())}
    lost, gained = named.intersection(saved).difference(now), set(now) - named - saved
    if lost and gained:
        old, new = min(lost), ", ".join(map(repr, sorted(gained)))
        raise SaveError(
            f"the game has lost the room {old!r} and gained {new}: say in a migration either "
            f"rename_room({old!r}, NEW_NAME) or, if it is gone, rename_room({old!r}, None)"
        )


def _names(story: Story, kind: str) -> Iterable[str]:
    return story.items if kind == "item" else story.dialogues


def _check_sounds(sounding: PlaybackState, route: Route, asset_store: AssetStore) -> None:
    for voice in sounding.voices:
        voice.room = voice.room and route.room(voice.room)
    try:
        for sounds in sounding.voices, sounding.tracks:
            for sound in sounds:
                sound.name = route.asset("sound", sound.name)
                asset_store.sound(sound.name)
    except TickworkError as error:
        raise Missing(f"it needs a sound that this game lacks: {error}", "rename_asset") from None


def _check_levels(room: LoadedRoom, route: Route, asset_store: AssetStore) -> None:
    records: list[LevelRecord] = room.parts.get("levels") or []
    present = set(room.population.ids.tolist()) if records else set()
    for record in records:
        record.rename_layers(partial(route.layer, record.map, record.level))
        record.map, record.level = route.level(record.map, record.level)
        layers = [entity for _, entity in record.members()[0]]
        if not layers or not present.isdisjoint(layers):  # or else nothing asks for it again
            try:
                record.level = _level_name(record, asset_store)
            except TickworkError as error:
                problem = f"it needs a level that this game lacks: {error}"
                raise Missing(problem, assets_check.MAP_STEPS) from None


def _level_name(record: LevelRecord, asset_store: AssetStore) -> str:
    """A Tiled level is named after its file, which may have been moved or renamed."""
    from tickwork.maps.layout import find  # most games have no map

    if world := asset_store.world(record.map):
        name = record.level if record.level in world.levels else record.level.rpartition("/")[2]
        return find(asset_store, record.map, name).name
    first = find(asset_store, record.map, None)
    return find(asset_store, record.map, record.level).name if first.level.world else first.name
